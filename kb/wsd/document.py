"""A text made ready for tagging: its terms, and which of them are asked about."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from kb.errors import BadInput
from kb.model import POS_CODES, pos_code
from kb.store.reader import Store, StoredLexicon
from kb.text.analysis import Analysis, Term, analyze
from kb.text.analyzer import Analyzer, Reading
from kb.text.normalize import fold, guess_lang, normalize, strip_vowels
from kb.text.tokens import tokenize
from kb.wsd.results import Target


class Document(NamedTuple):
    store: Store
    text: str
    lexicon: StoredLexicon
    #: The start and end of each sentence.
    sentences: list[tuple[int, int]]
    #: What the reply has a token for, in its order. Those that are no stop words get senses.
    asked: list[Term]
    #: The content words, asked about or not, in the order of the text.
    words: list[Term]
    #: For each of the words, its place in `asked`, or -1.
    places: list[int]


def choose_lexicon(store: Store, text: str, lang: str | None, name: str | None) -> StoredLexicon:
    """The named lexicon, or the first one of the language, which is the bundled one."""
    if name:
        lexicon = store.lexicons[store.lexicon_named(name)]
        if lang and lang != lexicon.lang:
            raise BadInput(f"The lexicon {name} is of the language {lexicon.lang}, not {lang[:50]!r}")
        return lexicon
    return store.lexicons[min(store.select_lexicons(lang or guess_lang(text)))]


def prepare(
    store: Store,
    text: str,
    lang: str | None = None,
    lexicon: str | None = None,
    targets: Sequence[Target] | None = None,
) -> Document:
    chosen = choose_lexicon(store, text, lang, lexicon)
    analysis = analyze(store, text, chosen.lang)
    terms = analysis.tokens
    if targets is None:
        return all_words(store, text, chosen, analysis, _split_foreign_phrases(store, chosen, terms))

    spans = {(term.start, term.end): term for term in terms}
    asked = [_target_term(store, text, number, target, spans) for number, target in enumerate(targets)]
    # A target takes the place of the terms that lie within it.
    starts = [term.start for term in terms]
    ends = [term.end for term in terms]
    covered = {at for t in asked for at in range(bisect_left(starts, t.start), bisect_right(ends, t.end))}
    context = [(term, -1) for at, term in enumerate(terms) if _is_content(term) and at not in covered]
    words = context + [(term, place) for place, term in enumerate(asked) if term.readings]
    words.sort(key=lambda word: word[0].start)
    sentences = [(s.start, s.end) for s in analysis.sentences] or [(0, len(text))] * bool(asked)
    return Document(store, text, chosen, sentences, asked, [w for w, _ in words], [p for _, p in words])


def all_words(
    store: Store, text: str, lexicon: StoredLexicon, analysis: Analysis, terms: list[Term]
) -> Document:
    places = [place for place, term in enumerate(terms) if _is_content(term)]
    sentences = [(sentence.start, sentence.end) for sentence in analysis.sentences]
    return Document(store, text, lexicon, sentences, terms, [terms[place] for place in places], places)


def _is_content(term: Term) -> bool:
    return not term.stop and bool(term.readings)


def _split_foreign_phrases(store: Store, lexicon: StoredLexicon, terms: list[Term]) -> list[Term]:
    """A phrase that only another lexicon lists would hide its words from this one."""
    split, rows = [], lexicon.rows
    for term in terms:
        if (
            " " not in term.text
            or not term.readings
            or any(store.sense_synset[s] in rows for reading in term.readings for s in reading.senses)
        ):
            split.append(term)
            continue
        for token in tokenize(term.text):
            for word in analyze(store, token.text).tokens:
                word.start, word.end = (term.start + token.start + at for at in (word.start, word.end))
                split.append(word)
    return split


def _target_term(
    store: Store, text: str, number: int, target: Target, spans: dict[tuple[int, int], Term]
) -> Term:
    start, end = target.start, target.end
    if not 0 <= start < end <= len(text):
        raise BadInput(
            f"Target {number + 1} runs from {start} to {end}, which is no span of the text. "
            f"Offsets count code points, from 0 to {len(text):,}, and the end comes after the start."
        )
    word, analysed = text[start:end], spans.get((start, end))
    if target.lemma:
        lemma = normalize(target.lemma.encode(errors="replace").decode().replace("_", " "))
        readings = store.derived(Analyzer).readings(lemma)
        if readings and readings[0].key == fold(lemma):
            readings = readings[:1]
    elif analysed:
        lemma, readings = analysed.lemma, analysed.readings
    else:
        readings = store.derived(Analyzer).readings(word.strip())
        lemma = store.sense(readings[0].senses[0]).lemma if readings else normalize(word)
    pos = analysed.pos if analysed else "u"
    if target.pos:
        code = POS_CODES.index(pos := pos_code(target.pos))
        readings = [Reading(r.key, [s for s in r.senses if store.sense_pos[s] == code]) for r in readings]
    parts = analysed.parts if analysed and lemma == analysed.lemma else ()
    return Term(word, start, end, lemma, pos, False, [r for r in readings if r.senses], parts)


def as_pronounced(store: Store, lexicon: StoredLexicon, term: Term) -> list[Reading]:
    """The readings of a term. Vowel marks that tell its homographs apart leave only those that they fit."""
    if term.text.isascii() or strip_vowels(term.text) == term.text:
        return term.readings
    voweled, (key, senses) = normalize(term.text), term.readings[0]
    fitting = [
        sense
        for sense in senses
        if store.sense(sense).pronunciation == voweled and store.sense_synset[sense] in lexicon.rows
    ]
    return [Reading(key, fitting)] if fitting else term.readings
