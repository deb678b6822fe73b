"""An analysis as users get it, with lemmas and synset ids in place of the store's row numbers."""

import msgspec

from kb.model import POS_CODES
from kb.store.reader import Store
from kb.text.analysis import Term, analyze


class LemmaReading(msgspec.Struct):
    lemma: str
    pos: str
    #: Best first.
    synsets: list[str]


class Offsets(msgspec.Struct):
    text: str
    start: int
    end: int


class AnalyzedToken(Offsets):
    #: The number of its sentence, from 0.
    sentence: int
    lemma: str
    pos: str
    stop: bool
    #: Both parts of a compound or phrasal verb that stand apart; otherwise empty.
    parts: list[Offsets]
    #: The likeliest first. Empty for a word that no lexicon has.
    readings: list[LemmaReading]


class AnalyzedText(msgspec.Struct):
    lang: str
    sentences: list[Offsets]
    tokens: list[AnalyzedToken]


def report(store: Store, text: str, lang: str | None = None) -> AnalyzedText:
    analysis = analyze(store, text, lang)
    described: dict[int, list[LemmaReading]] = {}
    tokens = []
    for number, sentence in enumerate(analysis.sentences):
        for term in sentence.tokens:
            # The occurrences of a word share one list of readings.
            if (shared := id(term.readings)) not in described:
                described[shared] = _readings(store, term)
            parts = [Offsets(text[start:end], start, end) for start, end in term.parts]
            place = term.text, term.start, term.end, number
            tokens.append(AnalyzedToken(*place, term.lemma, term.pos, term.stop, parts, described[shared]))
    sentences = [Offsets(text[s.start : s.end], s.start, s.end) for s in analysis.sentences]
    return AnalyzedText(analysis.lang, sentences, tokens)


def _readings(store: Store, term: Term) -> list[LemmaReading]:
    synsets: dict[tuple[str, str], list[str]] = {}
    for sense in dict.fromkeys(sense for reading in term.readings for sense in reading.senses):
        word = store.sense(sense).lemma, POS_CODES[store.sense_pos[sense]]
        synsets.setdefault(word, []).append(store.id(store.sense_synset[sense]))
    readings = [LemmaReading(*word, ids) for word, ids in synsets.items()]
    return sorted(readings, key=lambda reading: (reading.lemma, reading.pos) != (term.lemma, term.pos))
