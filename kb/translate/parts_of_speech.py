"""Correct the analysis's parts of speech by the shape of the whole text. It looks only at neighbours."""

from itertools import pairwise

from kb.store.reader import Store
from kb.text.analysis import Term
from kb.text.analyzer import Analyzer
from kb.text.choice import ALSO_PRONOUNS, VERBAL, Option
from kb.text.function_words import word_class
from kb.text.normalize import fold
from kb.text.parse import commonness, senses_under
from kb.translate.government import frame

#: A text of at most this many words, with no function word but these, is taken for a noun phrase.
BARE_WORDS = 5
_IN_BARE_PHRASE = ("of", "and", "و")
_OPEN_OBJECTS = ("the", "a", "an", "my", "your", "his", "its", "our", "their")
_FAR_COMMONER = 3
_DEGREES = ("بسیار", "خیلی")
_NEED_A_VERB = ("do", "does", "did", "will", "would", "can", "could", "should")
_PLURAL_AS_THEY_STAND = ("people", "police", "data", "staff", "media", "men", "cattle")

#: By a term's offset, the parts of speech that its place allows.
Allowed = dict[int, str]


def read_as_noun_phrase(store: Store, lang: str, text: str, terms: list[Term]) -> Allowed:
    """Terms and headings have no verb. For any other text, this gives nothing."""
    if (
        not 1 < len(terms) <= BARE_WORDS
        or text.rstrip().endswith((".", "!", "?", "؟"))
        or any(term.stop and fold(term.text) not in _IN_BARE_PHRASE for term in terms)
    ):
        return {}
    last = _options(store, terms[-1])[:1]
    if lang == "en" and not (last and last[0].tag == "past"):
        heads = [fold(following.text) == "of" for following in terms[1:]] + [True]
        # A participle is a modifier, whatever else it may be.
        modifiers = ("nav" if term.text.endswith("ed") else "nar" for term in terms)
        parts = ["n" if is_head else other for is_head, other in zip(heads, modifiers, strict=True)]
    elif lang == "fa" and (terms[-1].pos != "v" or (last and last[0].pos != "v")):
        parts = ["a"] * terms[0].text.endswith("ترین") + ["n", *["na"] * len(terms)]
    else:
        return {}
    return {term.start: confine(store, term, own) for term, own in zip(terms, parts, strict=False)}


def read_as_headword(store: Store, term: Term) -> None:
    """A Persian word on its own is the lemma that it spells, if there is one: مرد is "man" before "died"."""
    own = (option for option in _options(store, term) if option.readings[0].key == fold(term.text))
    if not term.stop and (option := next(own, None)) and fold(term.lemma) != fold(term.text):
        term.lemma, term.pos, term.readings = option.lemma, option.pos, option.readings


def read_as_english_sentence(store: Store, text: str, terms: list[Term]) -> Allowed:
    """A noun phrase goes on until a verb that agrees with it, and a sentence has a verb."""
    allowed: Allowed = {}
    has_verb = False
    for before, term, following in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        is_plain = not term.stop and term.text.isalpha() and not term.text.endswith(("ed", "ing"))
        may_be_noun = is_plain and any(option.pos == "n" for option in _options(store, term))
        if before and may_be_noun and before.end + 1 == term.start:
            follows_subject = not has_verb and (before.pos in "nu" or before.text.endswith("ing"))
            if follows_subject and _takes_object(store, term, following):
                allowed[term.start] = confine(store, term, "v")
            elif _is_compound(store, before, term):
                allowed |= {x.start: confine(store, x, "n") for x in (before, term)}
            elif _needs_noun(before, term, has_verb):
                allowed[term.start] = confine(store, term, "nar")
        elif may_be_noun and not before and _takes_object(store, term, following):
            allowed[term.start] = confine(store, term, "v")
        elif may_be_noun and before and _is_listed(text, before, term, following):
            allowed[term.start] = confine(store, term, "n")
        elif (
            following
            and fold(term.text) == "please"
            and not (before and (is_verb(before) or before.text == "to"))
        ):
            allowed[term.start] = confine(store, term, "r")
            confine(store, following, "v")
        opens_clause = word_class(fold(term.text)) in ("conjunction", "subject") or term.text == "that"
        has_verb = _is_finite(term) or (has_verb and not opens_clause)
    for noun, word, term in zip(terms, terms[1:], terms[2:], strict=False):
        # After "access", "to" is the noun's preposition and no infinitive's.
        if (noun.pos, word.text, term.pos) == ("n", "to", "v") and "to" in frame("en", noun.lemma).object:
            allowed[term.start] = confine(store, term, "na")
    if verb := _missed_verb(store, text, terms):
        allowed[verb.start] = confine(store, verb, "v")
    return allowed


def _missed_verb(store: Store, text: str, terms: list[Term]) -> Term | None:
    """The word that follows a subject and may be its verb, where "does" or a full stop asks for one."""
    helper = next((at for at, term in enumerate(terms) if fold(term.text) in _NEED_A_VERB), None)
    if helper is not None and not any(term.pos == "v" and not term.stop for term in terms):
        for before, term in pairwise(terms[helper + 1 :]):
            is_subject = (
                before.pos in "nu" or word_class(fold(before.text)) == "subject" or before.text == "not"
            )
            if is_subject and not term.stop and any(x.tag == "v" for x in _options(store, term)):
                return term
    elif not any(map(_is_finite, terms)) and terms and text.startswith(".", terms[-1].end):
        for before, term in pairwise(terms[:-1]):
            agrees = term.text.endswith(("ed", "s")) or before.text.endswith("s")
            is_subject = before.pos in "nuv" or fold(before.text) in ("this", "that")
            if is_subject and agrees and any(x.pos == "v" for x in _options(store, term)):
                return term
    return None


def read_as_persian_sentence(store: Store, text: str, terms: list[Term]) -> Allowed:
    """An adjective is no whole subject or object, and a relative clause has a verb of its own."""
    allowed: Allowed = {}
    for before, term, following in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        sides = before.pos if before else "c", following.pos if following else "p"
        is_alone = sides in (("c", "p"), ("p", "p"), ("p", "v")) and len(terms) > 1
        if term.pos in "an" and not term.stop and (is_alone or (following and following.text == "را")):
            allowed[term.start] = confine(store, term, "n")
        elif term.text in _DEGREES and sides[1] == "a":
            allowed[term.start] = confine(store, term, "r")
        elif (
            sides[0] == "n" and following and following.lemma == "بودن" and _is_adjective_with_i(store, term)
        ):
            allowed[term.start] = confine(store, term, "a")
    verbs = sum(map(is_verb, terms))
    relative = next((at for at, term in enumerate(terms) if at and term.text == "که"), len(terms))
    if verbs == 1 and not any(map(is_verb, terms[:relative])):
        for term in terms[relative + 1 : -1]:
            if not term.stop and any(option.tag == "finite" for option in _options(store, term)):
                return allowed | {term.start: confine(store, term, "v")}
    return allowed


def _is_adjective_with_i(store: Store, term: Term) -> bool:
    """In پسر خوبی است, the ی is "a", and makes no noun of the adjective. In علت مرگ بیماری است, it does."""
    if term.pos != "n" or not term.readings or not term.text.endswith(("ی", "ي")):
        return False
    adjectives = senses_under(store, fold(term.text)[:-1], "a")
    return commonness(store, adjectives) > _FAR_COMMONER * commonness(store, term.readings[0].senses)


def _is_listed(text: str, before: Term, term: Term, following: Term | None) -> bool:
    """Whether a word stands by itself after a noun and its comma, as in "fever, cough and fatigue"."""
    ends = following and (following.text in ("and", "or") or text.startswith(",", term.end))
    return before.pos == "n" and text.startswith(",", before.end) and bool(ends)


def _takes_object(store: Store, term: Term, following: Term | None) -> bool:
    """Whether a word that may be a verb stands right before "the" or the like, as no noun does."""
    return (
        following is not None
        and following.start == term.end + 1
        and fold(following.text) in _OPEN_OBJECTS
        and any(option.pos == "v" for option in _options(store, term))
    )


def _is_compound(store: Store, first: Term, second: Term) -> bool:
    """Whether two words are a noun that was split because it has no equivalent as a whole."""
    return not first.stop and bool(senses_under(store, fold(f"{first.text} {second.lemma}"), "n"))


def _needs_noun(before: Term, term: Term, has_verb: bool) -> bool:
    key = fold(before.text)
    if before.stop:
        return word_class(key) in ("determiner", "possessive") and key not in ALSO_PRONOUNS
    if before.pos == "a" or before.text.endswith("ing"):
        return term.pos == "n"
    # "The chess match" cannot be a subject and its verb, and "he plays tennis matches" has its verb.
    is_base = fold(term.text) == fold(term.lemma)
    return (
        before.pos == "n"
        and fold(before.lemma) == key
        and (key.endswith("ss") or not key.endswith("s"))
        and ((is_base and key not in _PLURAL_AS_THEY_STAND) or (has_verb and term.text.endswith("s")))
    )


def _is_finite(term: Term) -> bool:
    return is_verb(term) and not (term.text.endswith("ing") and term.text.lower() != term.lemma)


def is_verb(term: Term) -> bool:
    return term.pos == "v" or (term.stop and word_class(fold(term.text)) in VERBAL)


def _options(store: Store, term: Term) -> list[Option]:
    return store.derived(Analyzer).vocabulary.words[term.text].options or []


def confine(store: Store, term: Term, parts: str) -> str:
    """Give a term its likeliest reading with one of these parts of speech, if it has none of them now."""
    other = next((option for option in _options(store, term) if option.pos in parts), None)
    if other and term.pos not in parts and not term.stop:
        term.lemma, term.pos, term.readings = other.lemma, other.pos, other.readings
    return parts
