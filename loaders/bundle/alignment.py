"""Find which word translates which, in pairs of sentences and in pairs of terms."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kb.model import POS_CODES
from kb.store.reader import Store
from kb.text.analysis import Term, analyze, analyze_words
from kb.text.normalize import fold
from kb.text.tokens import tokenize
from kb.translate.derivation import relational_adjectives
from kb.translate.equivalents import Equivalents
from kb.translate.inflection import is_plural_of
from kb.translate.options import MIN_UNLISTED, key_in_terms
from kb.translate.parallel import HEAD, MODIFIER
from kb.translate.parts_of_speech import read_as_noun_phrase
from kb.translate.units import is_content, neighbours, verb_form
from loaders.evaluation.parallel import Pair

#: Two words that no lexicon links are taken for a translation if their Dice coefficient reaches this.
_MIN_DICE = 0.4
_NEGATION = re.compile(r"(?i)\b(?:not|never|no|cannot)\b|n['’]t\b")
OTHER = {"en": "fa", "fa": "en"}


class Side(NamedTuple):
    """One sentence of a pair."""

    terms: list[Term]
    #: The folded lemmas that it may hold, each with the number of its term.
    held: dict[str, int]
    doc: str
    is_negative: bool


class Link(NamedTuple):
    """One occurrence of what a `Rendering` counts."""

    lang: str
    key: str
    origin: str
    pos: str
    #: Empty for a word that was left unaligned.
    lemma: str
    #: Whether it needs no repetition to be believed.
    sure: bool
    beside: list[str]
    #: Empty for a sentence or term that stands alone.
    doc: str = ""


def read_sides(store: Store, pairs: Iterable[Pair]) -> list[dict[str, Side]]:
    return [
        {"en": _read_side(store, x.en, "en", x.doc), "fa": _read_side(store, x.fa, "fa", x.doc)}
        for x in pairs
    ]


def _read_side(store: Store, text: str, lang: str, doc: str) -> Side:
    terms = [term for term in analyze(store, text, lang).tokens if is_content(term, lang)]
    held: dict[str, int] = {}
    for at, term in enumerate(terms):
        # The parts of a compound verb say nothing by themselves.
        is_split = " " in term.text and term.pos != "v"
        words = analyze_words(store, term.text, tokenize(term.text)) if is_split else []
        for word in term, *words:
            if not word.stop:
                held |= dict.fromkeys(_keys(word), at)
    is_negative = bool(_NEGATION.search(text)) if lang == "en" else any(_is_denied(text, x) for x in terms)
    return Side(terms, held, doc, is_negative)


def _is_denied(text: str, term: Term) -> bool:
    return term.pos == "v" and bool((form := verb_form(text, term)) and form.negative)


def align(store: Store, pairs: Sequence[dict[str, Side]], lang: str, origin: str) -> Iterator[list[Link]]:
    """For each pair, a link for each term in `lang`: one to one, the lexicon's pairs first, then by Dice."""
    sides = [(pair[lang], pair[OTHER[lang]]) for pair in pairs]
    keys = [{fold(term.lemma) for term in source.terms} for source, _ in sides]
    sources = Counter(key for sentence in keys for key in sentence)
    targets = Counter(key for _, target in sides for key in target.held)
    both = Counter(
        (x, y) for own, (_, other) in zip(keys, sides, strict=True) for x in own for y in other.held
    )
    for source, target in sides:
        offers = []
        for at, term in enumerate(source.terms):
            key, listed = fold(term.lemma), _listed(store, term, lang, term.pos)
            # A name or a phrase often meets only a part of its translation, or its bearer's title.
            is_plain = term.text == term.text.lower() and (lang == "fa" or " " not in term.text)
            for other, place in target.held.items():
                dice = 2 * both[key, other] / (sources[key] + targets[other])
                if other not in listed and (dice < _MIN_DICE or both[key, other] < MIN_UNLISTED):
                    continue
                is_whole = other == fold(target.terms[place].lemma)
                kinds = {term.pos, target.terms[place].pos}
                is_alike = len(kinds) == 1 or ("v" not in kinds and not kinds.isdisjoint("ur"))
                # Or قبول نکرد, "refused", would make "refuse" a translation of قبول کردن.
                is_alike &= "v" not in kinds or source.is_negative == target.is_negative
                if other in listed:
                    offers.append((True, dice + is_whole, at, place, listed[other]))
                elif is_plain and is_whole and is_alike:
                    offers.append((False, dice, at, place, target.terms[place].lemma))
        links = [
            Link(lang, fold(term.lemma), origin, term.pos, "", False, beside, source.doc)
            for term, beside in zip(source.terms, neighbours(source.terms), strict=True)
        ]
        taken = set()
        for is_listed, _, at, place, lemma in sorted(offers, reverse=True):
            # The lexicon may link several words to the parts of one term, and a word may be repeated.
            if not links[at].lemma and (is_listed or place not in taken):
                links[at] = links[at]._replace(lemma=lemma, sure=is_listed)
                taken.add(place)
        yield links


def term_words(store: Store, text: str, lang: str) -> list[Term]:
    """A term's content words, its head first."""
    words = analyze_words(store, text, tokenize(text))
    read_as_noun_phrase(store, lang, text, words)
    is_head_first = lang == "fa" or " of " in text
    return [word for word in (words if is_head_first else words[::-1]) if is_content(word, lang)]


def align_term(store: Store, pair: Pair, lang: str, is_literal: bool) -> Iterator[Link]:
    """The words that the lexicon links. If two words are rendered literally by two, all are linked."""
    source, target = (term_words(store, getattr(pair, x), x) for x in (lang, OTHER[lang]))
    for at, (word, beside) in enumerate(zip(source, neighbours(source, in_term=True), strict=True)):
        # Only a participle stands for a verb here: the عملکرد of "liver function" is no form of عمل کردن.
        listed = _listed(store, word, lang, "nvar" if word.text.endswith(("ed", "ing")) else "nar")
        for noun in list(listed.values()) if at and lang == "en" else ():
            listed |= {fold(adjective): adjective for adjective in relational_adjectives(store, noun)}
        nearest = sorted(range(len(target)), key=lambda place: abs(place - at))
        keys = [key for place in nearest for key in (fold(target[place].text), *_keys(target[place]))]
        lemma = next((listed[key] for key in keys if key in listed), "")
        # An adjective that the lexicon lacks is read as its noun, but it is not that noun.
        is_other = not lemma or (0 < at < len(target) and target[at].text == f"{lemma}ی")
        if is_other and is_literal and len(source) == len(target) == 2:
            lemma = _dictionary_form(store, target[at])
        if lemma:
            yield Link(lang, key_in_terms(word), MODIFIER if at else HEAD, "", lemma, True, beside)


def _dictionary_form(store: Store, word: Term) -> str:
    """The analysis strips endings from a word that it does not know, which may leave another word."""
    is_plural = (
        word.text.isascii()
        or word.text.endswith(("ها", "های"))
        or (is_plural_of(store, word.text, fold(word.lemma)) and not word.text.endswith("ین"))
    )
    return word.lemma if word.pos == "n" and is_plural else word.text


def _keys(word: Term) -> list[str]:
    return [fold(word.lemma), *(reading.key for reading in word.readings[:2])]


def _listed(store: Store, term: Term, lang: str, parts: str) -> dict[str, str]:
    """The equivalents of a term with these parts of speech, by their folded forms."""
    equivalents, lexicons = store.derived(Equivalents), frozenset(store.select_lexicons(OTHER[lang]))
    senses = (
        x for reading in term.readings for x in reading.senses if POS_CODES[store.sense_pos[x]] in parts
    )
    return {x.key: x.lemma for sense in senses for x in equivalents.of(sense, lexicons)}
