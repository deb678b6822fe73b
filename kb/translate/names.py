"""Tell people's names from the common words that they are spelt as: Mr. Brown has no colour."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kb.corpus.mixture import Mixture
from kb.store.reader import Store
from kb.text.analysis import Term
from kb.text.function_words import word_class
from kb.text.normalize import fold
from kb.text.parse import Reading, senses_under
from kb.translate.draft import Setting
from kb.translate.inflection import is_countable
from kb.translate.parts_of_speech import confine, is_verb

#: Each with the lemma that has its equivalents.
_SHORT_TITLES = {"Mr": "Mr", "Mrs": "Mrs", "Ms": "Mrs", "Dr": "Dr.", "Prof": "professor", "Sen": "senator"}
_TITLES = "President|Minister|Senator|Governor|Chancellor|Mayor|Professor|Doctor|Judge|Captain|King|Queen"
_CAPITALISED = re.compile(r"([A-Z][a-z]+)\b(?:['’]s)?", re.ASCII)
_AND_A_NAME = re.compile(" and [A-Z][a-z]")
#: A title, and the capitalised words after it.
_TITLED = re.compile(
    rf"\b(?:(?:{'|'.join(_SHORT_TITLES)})\.?|{_TITLES})(?P<name>(?: {_CAPITALISED.pattern}){{1,3}})", re.ASCII
)
#: The kinds of nouns that give people their first names.
_LIVING = ("noun.animal", "noun.plant")
#: These open a sentence with no article, and are no names.
_MASSES = ("noun.substance", "noun.food", "noun.object", "noun.phenomenon", "noun.state", "noun.body")
_IN_HEADINGS = ("preposition", "conjunction", "determiner")
#: How often WordNet's tagged text has a common word.
_RARE, _FREQUENT = 8, 50


class _Spelling(NamedTuple):
    """What the lexicon knows of a capitalised word."""

    #: Those of its nouns, the usual first.
    categories: list[str]
    #: Whether somebody is called so, or it is no word at all.
    is_borne: bool
    #: Whether it is rather a proper noun with equivalents of its own, such as Iran or German.
    is_proper: bool
    uses: int

    @property
    def is_first_name(self) -> bool:
        return self.uses < _FREQUENT and (self.is_borne or any(x in _LIVING for x in self.categories))

    @property
    def is_trade(self) -> bool:
        return self.uses < _RARE and self.categories[:1] == ["noun.person"] and not self.is_proper


def _spelling(store: Store, term: Term | None) -> _Spelling | None:
    if not term or term.stop or not (found := _CAPITALISED.fullmatch(term.text)):
        return None
    key = fold(found[1])
    nouns = senses_under(store, key, "n")
    categories = {sense: store.record(store.sense_synset[sense]).category for sense in nouns}
    proper = [sense for sense in nouns if not store.sense(sense).lemma.islower()]
    adjectives = senses_under(store, key, "a")
    is_known = any(store.sense_count[x] for x in proper) or any(
        store.sense(x).lemma.istitle() for x in adjectives
    )
    return _Spelling(
        [*categories.values()],
        not term.readings or (not is_known and any(categories[sense] == "noun.person" for sense in proper)),
        is_known or (len(proper) == len(nouns) and not (nouns and term.pos == "v")),
        sum(store.sense_count[sense] for sense in (*nouns, *adjectives)),
    )


def read_names(setting: Setting, text: str, terms: Sequence[Term]) -> set[int]:
    """Read the names of a sentence as nouns. The result has their offsets."""
    store = setting.store
    names = _after_titles(store, text, terms)
    typed = (word for term in terms for word in term.text.split())
    is_heading = all(not word.islower() or word_class(word) in _IN_HEADINGS for word in typed)
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        if not (word := _spelling(store, term)) or term.start in names or _is_determined(before):
            continue
        last = _spelling(store, after) if after and text[term.end : after.start] == " " else None
        if after and last and word.is_first_name and (last.is_borne or last.is_trade) and term.text.isalpha():
            names |= {term.start, after.start}
        elif is_heading or word.is_proper or last:
            continue
        elif before and text[before.end : term.start] in (" ", ", "):
            if _stands_out(term, word, before) and not (after and after.text[0].isdigit()):
                names.add(term.start)
        elif (after and is_verb(after) and _is_subject(setting, term, word, after)) or (
            word.is_first_name and _AND_A_NAME.match(text, term.end)
        ):
            names.add(term.start)
    for term in terms:
        if term.start in names:
            confine(store, term, "n")
    return names


def _stands_out(term: Term, word: _Spelling, before: Term) -> bool:
    """Whether a capital inside a sentence makes a name. After another, it may only carry on a term."""
    if before.pos == "a" or _is_time(word):
        return False
    if before.text[0].isupper() and not before.stop:
        return before.pos in "vr" and word.is_first_name
    return word.is_first_name or (
        term.pos == "n" and word.uses < _RARE and "noun.artifact" in word.categories
    )


def _is_determined(before: Term | None) -> bool:
    key = fold(before.text) if before else ""
    return word_class(key) in ("determiner", "possessive") and key != "that"


def _is_time(word: _Spelling | None) -> bool:
    return word is not None and word.categories[:1] == ["noun.time"]


def _is_subject(setting: Setting, term: Term, word: _Spelling, verb: Term) -> bool:
    """Whether the first word of a sentence is a name. A common noun that can be counted needs an article."""
    if word.is_trade and not word.is_borne:
        # Contracts and forms leave that out, but they do not tell of the past: Buyer shall pay, Baker said.
        return not (verb.stop or verb.text.endswith("s"))
    kind = word.categories[0]
    if not word.is_first_name or kind in _MASSES or (kind == "noun.animal" and not word.is_borne):
        return False
    english = setting._replace(corpus=Mixture(setting.store, setting.source, None))
    return (word.is_borne and word.uses < _RARE) or is_countable(english, term.text.lower())


def _after_titles(store: Store, text: str, terms: Sequence[Term]) -> set[int]:
    """This also reads each title as a noun."""
    names, end = set[int](), 0
    for before, term in pairwise(terms):
        title = before.text.rpartition(" ")[2]
        if before.start not in names and (titled := _TITLED.match(text, before.end - len(title))):
            end = titled.end()
            confine(store, before, "n")
            if lemma := _SHORT_TITLES.get(before.text):
                before.end, before.pos, before.stop = titled.start("name"), "n", False
                before.text = before.lemma = text[before.start : before.end]
                before.readings = [Reading(fold(lemma), senses_under(store, fold(lemma), "n"))]
        # In "met Dr. Wood Monday", the day is no part of the name.
        is_day = term.text.endswith("day") and _is_time(_spelling(store, term))
        if term.end <= end and term.start == before.end + 1 and not (term.stop or is_day):
            names.add(term.start)
        else:
            end = 0
    return names
