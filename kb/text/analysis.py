"""Analyse running text: sentences, and tokens with their lemmas and likely parts of speech."""

from collections.abc import Sequence

import msgspec

from kb.model import POS_CODES
from kb.store.reader import Store
from kb.text.analyzer import Analyzer, Reading
from kb.text.function_words import function_words
from kb.text.normalize import fold, guess_lang, normalize
from kb.text.sentences import split_sentences
from kb.text.tokens import Token, tokenize


class Term(msgspec.Struct, gc=False):
    """A word or a multiword lemma. Terms never overlap."""

    text: str
    start: int
    end: int
    lemma: str
    #: The likely part of speech; `x` for a function word or a number, `u` for an unknown word.
    pos: str
    stop: bool
    #: Every lemma that it may be a form of, the likeliest first. They are shared: do not change them.
    readings: list[Reading]
    #: Where the parts of a compound or phrasal verb are apart, the offsets of each; `start` and `end`
    #: are those of the first. Otherwise empty.
    parts: tuple[tuple[int, int], ...] = ()


class Sentence(msgspec.Struct, gc=False):
    start: int
    end: int
    tokens: list[Term]


class Analysis(msgspec.Struct, gc=False):
    lang: str
    sentences: list[Sentence]

    @property
    def tokens(self) -> list[Term]:
        return [token for sentence in self.sentences for token in sentence.tokens]


def analyze(store: Store, text: str, lang: str | None = None) -> Analysis:
    """Offsets count the code points of `text` as it is. Punctuation is no token."""
    lang = lang or guess_lang(text)
    store.select_lexicons(lang)
    sentences = split_sentences(text, tokenize(text))
    return Analysis(
        lang, [Sentence(start, end, _terms(store, text, tokens)) for start, end, tokens in sentences]
    )


def _terms(store: Store, text: str, tokens: Sequence[Token]) -> list[Term]:
    longest = {}
    for span in store.derived(Analyzer).spans([token.text for token in tokens]):
        gaps = (text[tokens[at].end : tokens[at + 1].start] for at in range(span.first, span.last))
        if not any(gap.strip() for gap in gaps):
            longest[span.first] = span
    terms, at = [], 0
    while at < len(tokens):
        _, last, readings = longest[at]
        start, end = tokens[at].start, tokens[last].end
        word = text[start:end]
        stop = fold(word) in function_words(guess_lang(word))
        if readings and not stop:
            sense = readings[0].senses[0]
            lemma, pos = store.sense(sense).lemma, POS_CODES[store.sense_pos[sense]]
        else:
            lemma, pos = normalize(word).lower(), "x" if stop else "u"
        terms.append(Term(word, start, end, lemma, pos, stop, readings))
        at = last + 1
    return terms
