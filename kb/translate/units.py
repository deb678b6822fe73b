"""Cut a text into the units that get translated, and give each its senses."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kb.model import POS_CODES
from kb.text.analysis import Analysis, Sentence, Term, analyze
from kb.text.function_words import word_class
from kb.text.normalize import fold, guess_lang
from kb.text.parse import senses_under
from kb.text.tokens import split_words
from kb.translate.chunks import kind
from kb.translate.conjugation import Finite, read_verb
from kb.translate.draft import Setting, Unit
from kb.translate.equivalents import Equivalents, category
from kb.translate.glossaries.terminology import Entry
from kb.translate.names import read_names
from kb.translate.parts_of_speech import (
    BARE_WORDS,
    read_as_english_sentence,
    read_as_headword,
    read_as_noun_phrase,
    read_as_persian_sentence,
)
from kb.translate.persian_names import read_persian_names
from kb.translate.recut import recut
from kb.wsd.tagger import sense_scores

#: The probability of a sense from a dictionary that the tagger does not score.
_UNTAGGED = 0.05
#: What is left of a sense that does not fit the word: Stephen Crane for crane, or a verb for a noun.
_MISPLACED = 0.05
_PUNCTUATION = re.compile(r"[^\w\s\u064b-\u0655\u200b-\u200f\u202a-\u202e\u2066-\u2069]")


def find_units(setting: Setting, text: str, tagger: str | None = None) -> list[Unit]:
    """`tagger` names the method that scores the senses."""
    analysis = analyze(setting.store, text, setting.source)
    phrases: dict[int, list[Entry]] = {}
    sentences = [
        Sentence(sentence.start, sentence.end, recut(setting, text, sentence, phrases))
        for sentence in analysis.sentences
    ]
    units = as_units(setting, text, Analysis(analysis.lang, sentences), tagger, phrases)
    # A heading's capitals make no proper nouns.
    is_heading = text.isascii() and text.istitle() and 1 < len(text.split()) <= BARE_WORDS
    if is_heading and not any(unit.name for unit in units):
        units = find_units(setting, text.lower(), tagger)
        for unit in units:
            unit.term.text = text[unit.term.start : unit.term.end]
    return units


def as_units(
    setting: Setting, text: str, analysis: Analysis, tagger: str | None, phrases: dict[int, list[Entry]]
) -> list[Unit]:
    """A unit for each term. `phrases` has the glossaries' entries for terms of several words."""
    terms = analysis.tokens
    is_headword = len(terms) == 1 and setting.source == "fa"
    if is_headword:
        read_as_headword(setting.store, terms[0])
    allowed = read_as_noun_phrase(setting.store, setting.source, text, terms)
    in_term = bool(allowed)
    read_as_sentence = read_as_english_sentence if setting.source == "en" else read_as_persian_sentence
    for sentence in () if in_term else analysis.sentences:
        allowed |= read_as_sentence(setting.store, text, sentence.tokens)
    kept = {start for x in analysis.sentences for start in read_names(setting, text, x.tokens)}
    names = {term.start: term.text for term in terms if term.start in kept}
    if {setting.source, setting.target} == {"en", "fa"}:
        names |= read_persian_names(text, [x for x in terms if guess_lang(x.text) == setting.source])
    allowed |= {x.start: "n" for x, name in pairwise(terms) if name.start in names and x.pos == "n"}
    allowed |= dict.fromkeys(names, "n")
    _open_function_words(terms)
    scores = iter(sense_scores(setting.store, text, analysis, setting.lexicon, tagger))

    units, clause = [], 0
    for number, sentence in enumerate(analysis.sentences):
        clause += 1
        for at, term in enumerate(sentence.tokens):
            clause += bool(at and _is_parted(text, sentence.tokens[at - 1], term))
            senses = _senses(setting, term, [*next(scores)], allowed.get(term.start, ""), is_headword)
            key = fold(term.lemma if term.stop and " " in term.text else term.text)
            unit = Unit(
                term, key, clause, number, term.pos, senses, in_term=in_term, is_alone=len(terms) == 1
            )
            unit.follows_comma = text.endswith((", ", "، "), 0, term.start)
            unit.in_question = text.startswith(("?", "؟"), sentence.tokens[-1].end)
            unit.category = next(filter(None, (category(setting.store, x) for x, _ in senses[:2])), "")
            unit.name, unit.is_singular = names.get(term.start, ""), _is_singular(term)
            if unit.name:
                unit.pos, unit.category = "n", "noun.person"
            elif senses and not unit.is_alone:
                unit.pos = POS_CODES[setting.store.sense_pos[senses[0][0]]]
            if setting.source == "fa" and not in_term and kind(unit) in ("v", "copula"):
                unit.finite = verb_form(text, term)
            if setting.terminology.names:
                unit.entries = phrases.get(term.start) or _entries(setting, unit)
            units.append(unit)
    content = [unit for unit in units if is_content(unit.term, setting.source)]
    for unit, beside in zip(content, neighbours([unit.term for unit in content], in_term), strict=True):
        unit.beside = beside
    return units


def _is_singular(term: Term) -> bool:
    """Whether an English noun is an owner or an acronym, or can be no form of another word."""
    is_lemma = len(term.readings) == 1 and fold(term.text).rstrip(".") == fold(term.lemma).rstrip(".")
    return is_lemma or term.text.isupper() or term.text.endswith(("'s", "’s"))


def verb_form(text: str, verb: Term) -> Finite | None:
    """The tense and person of a Persian verb; None for an infinitive."""
    start, end = verb.parts[-1] if verb.parts else (verb.start, verb.end)
    return read_verb(list(map(fold, split_words(text[start:end]))), "بودن" if verb.stop else verb.lemma)


def is_content(term: Term, lang: str) -> bool:
    return not term.stop and term.pos != "x" and guess_lang(term.text) == lang


def neighbours(terms: Sequence[Term], in_term: bool = False) -> list[list[str]]:
    """For each content word, the folded lemmas of those before and after it; in a term, of all the others."""
    keys, reach = [fold(term.lemma) for term in terms], BARE_WORDS if in_term else 1
    return [keys[max(0, at - reach) : at] + keys[at + 1 : at + 1 + reach] for at in range(len(keys))]


def _is_parted(text: str, before: Term, term: Term) -> bool:
    """The second part of a verb may lie in the gap."""
    gap = text[before.end : term.start]
    return gap not in (" ", "-", "‐", "‑") and bool(_PUNCTUATION.search(gap))


def _open_function_words(terms: list[Term]) -> None:
    """A word on its own is asked about as a word, and "have" is a verb where no verb follows it."""
    for at, term in enumerate(terms):
        if term.stop and term.readings:
            following = [x for x in terms[at + 1 : at + 4] if x.pos != "r" and fold(x.text) != "not"][:1]
            if len(terms) == 1 or (
                fold(term.text) in ("have", "has", "had")
                and following
                and (following[0].pos in ("n", "a", "x", "u") or following[0].text.endswith((" of", " than")))
                and word_class(fold(following[0].text)) in ("", "determiner", "possessive")
            ):
                term.stop = False


def _senses(
    setting: Setting, term: Term, scored: list[tuple[int, float]], parts: str, is_headword: bool
) -> list[tuple[int, float]]:
    """`parts` are the parts of speech that the word's place allows; empty for all."""
    store = setting.store
    if term.stop or guess_lang(term.text) == setting.target:
        return []
    weights = {sense: max(score, 1e-6) for sense, score in scored}
    if term.text.isascii() and term.text.islower():
        for sense in weights:
            if store.record(store.sense_synset[sense]).category == "noun.person":
                weights[sense] *= 1 if store.sense(sense).lemma.islower() else _MISPLACED
    # A term that is listed as it stands is not the plural of another: منابع آب are no water towers.
    if (is_headword or " " in term.text) and (listed := senses_under(store, fold(term.text))):
        weights = {x: weight * (1 if x in listed else _MISPLACED) for x, weight in weights.items()}
    if parts:
        equivalents = store.derived(Equivalents)
        fitting = {x: weight for x, weight in weights.items() if POS_CODES[store.sense_pos[x]] in parts}
        weights = fitting if any(equivalents.of(sense, setting.targets) for sense in fitting) else weights
    if len(store.lexicons) > 2:
        tagged, in_glossary = store.rows(setting.lexicon), store.derived(Equivalents).in_glossary
        for sense in (sense for reading in term.readings for sense in reading.senses):
            row = store.sense_synset[sense]
            if row not in tagged and not in_glossary[store.synset_lexicon[row]]:
                fits = POS_CODES[store.sense_pos[sense]] in (term.pos, "u")
                weights[sense] = _UNTAGGED * (1 if fits else _MISPLACED)
    total = sum(weights.values())
    return sorted(((sense, weight / total) for sense, weight in weights.items()), key=lambda item: -item[1])


def _entries(setting: Setting, unit: Unit) -> list[Entry]:
    term, is_alone, sense_pos = unit.term, unit.is_alone, setting.store.sense_pos
    keys = [fold(term.text)] * (not term.parts) + [fold(term.lemma)]
    for key, senses in term.readings:
        if is_alone or any(POS_CODES[sense_pos[sense]] == unit.pos for sense in senses):
            keys.append(key)
    if not unit.senses and not term.stop:
        keys += setting.terminology.keys([term.text])
    return setting.terminology.entries("" if is_alone else term.text, keys)
