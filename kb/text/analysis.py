"""Analyse running text: sentences, and tokens with their lemmas and likely parts of speech."""

from collections.abc import Sequence

import msgspec

from kb.errors import BadInput, check_choice
from kb.store.reader import Store
from kb.text.analyzer import Analyzer
from kb.text.choice import EDGE, VERBAL, Neighbour, choose, options
from kb.text.multiword import expects_noun, is_meant_in_english, is_meant_in_persian
from kb.text.normalize import guess_lang
from kb.text.parse import Reading
from kb.text.segment import mend
from kb.text.sentences import split_clauses, split_sentences
from kb.text.separable import Unit, separated
from kb.text.tokens import Token, tokenize
from kb.text.vocabulary import Phrases, Vocabulary
from kb.text.word import Word

_FUNCTION_POS = {"preposition": "p", "conjunction": "c"}
_ALSO_NOUNS = ("can", "may", "might", "must", "will")
_EDGE = ("", EDGE)


class Term(msgspec.Struct, gc=False):
    """A word or a multiword lemma. Terms never overlap."""

    text: str
    start: int
    end: int
    lemma: str
    #: The likely part of speech; beyond n, v, a and r, `p` is a preposition, `c` a conjunction, `x` another
    #: function word or a number, and `u` an unknown word.
    pos: str
    stop: bool
    #: Every lemma that it may be a form of, the likeliest first. They are shared: do not change them.
    #: An adjective in ی that the lexicon lacks has those of its noun.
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
    """Offsets count the code points of `text` as it is. Punctuation is no token.

    Each word is read by its own script, so `lang` only names the text's main language.
    """
    languages = sorted({lexicon.lang for lexicon in store.lexicons})
    if lang:
        check_choice("language", lang, languages)
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise BadInput(f"The text is not valid Unicode at offset {error.start}") from None
    vocabulary = store.derived(Analyzer).vocabulary
    sentences = []
    for start, end, tokens in split_sentences(text, tokenize(text)):
        terms = []
        for clause in split_clauses(text, tokens):
            terms += _terms(store, vocabulary, text, *mend(vocabulary, text, clause))
        _discount_capital(store, terms[0])
        sentences.append(Sentence(start, end, terms))
    return Analysis(lang or guess_lang(text), sentences)


def analyze_words(store: Store, text: str, tokens: Sequence[Token]) -> list[Term]:
    """One term for each of the given tokens, read in its context: for text that is tokenised already."""
    vocabulary = store.derived(Analyzer).vocabulary
    terms = []
    for clause in split_clauses(text, tokens):
        words = [vocabulary.words[token.text] for token in clause]
        for unit in _units(store, text, clause, words, {}):
            terms.append(_term(vocabulary, text, clause, unit))
    return terms


def _discount_capital(store: Store, first: Term) -> None:
    """Every sentence opens with a capital, so that does not make Prices or Jobs the plural of a name."""
    if first.lemma[:1].isupper() and first.readings and first.text.isalpha() and first.text != first.lemma:
        first.lemma = store.sense(first.readings[0].senses[0]).lemma


def _terms(
    store: Store, vocabulary: Vocabulary, text: str, tokens: list[Token], words: list[Word]
) -> list[Term]:
    units = _units(store, text, tokens, words, vocabulary.phrases(words))
    terms = [_term(vocabulary, text, tokens, unit) for unit in units]
    taken: set[int] = set()
    absorbed = set()
    for first, second, parses in separated(vocabulary, units):
        head, tail = terms[first], terms[second]
        verbs = [o for o in options(store, f"{head.text} {tail.text}", parses) if o.pos == "v"]
        if verbs and taken.isdisjoint((first, second)):
            head.lemma, head.pos, head.readings = verbs[0].lemma, "v", verbs[0].readings
            head.parts = (head.start, head.end), (tail.start, tail.end)
            taken |= {first, second}
            absorbed.add(second)
    return [term for at, term in enumerate(terms) if at not in absorbed] if absorbed else terms


def _units(
    store: Store,
    text: str,
    tokens: Sequence[Token],
    words: list[Word],
    phrases: Phrases,
) -> list[Unit]:
    """From left to right, the longest lemma that fits, with its likeliest reading."""
    neighbours = []
    for token, word in zip(tokens, words, strict=True):
        if word.options is None:
            word.options = options(store, token.text, word.parses)
        tag = word.options[0].tag if word.options else "n"
        neighbours.append((word.key, word.kind) if word.kind else ("", tag))
    neighbours.append(_EDGE)

    units, before, at = [], _EDGE, 0
    while at < len(words):
        word, last, option = words[at], at, None
        for end, found in reversed(phrases[at]) if at in phrases else ():
            phrase = text[tokens[at].start : tokens[end].end]
            if found.options is None:
                found.options = options(store, phrase, found.parses)
            best = choose(found.options, word.is_persian, before, neighbours[end + 1])
            run, around = words[at : end + 1], (neighbours[end - 1], neighbours[end + 1])
            if (
                is_meant_in_persian(
                    store, best, words[max(at - 2, 0) : at], run, *around, phrases.get(end, [])
                )
                if word.is_persian
                else is_meant_in_english(best, phrase, run, before)
            ):
                last, option = end, best
                break
        if option is None and (choices := word.options):
            if not word.kind:
                option = choices[0]
                if len(choices) > 1:
                    option = choose(choices, word.is_persian, before, neighbours[at + 1])
            elif _is_noun(word, before, neighbours[at + 1]):
                option = next((choice for choice in choices if choice.pos == "n"), None)
            elif word.kind in VERBAL:
                option = next((choice for choice in choices if choice.pos == "v"), None)
        is_stop = bool(word.kind) and at == last and not (option and option.pos == "n")
        units.append(Unit(at, last, word, option, is_stop))
        if not word.kind and word.key[-2:] == "'s":
            before = "", "possessive"
        else:
            before = ("", option.tag) if option and not is_stop else neighbours[at]
        at = last + 1
    return units


def _is_noun(word: Word, before: Neighbour, after: Neighbour) -> bool:
    """Whether what is spelt like a function word is a noun here: a can, in May, در را بست."""
    if word.is_persian:
        return word.kind == "preposition" and after[0] == "را"
    return (
        word.kind == "modal"
        and word.key in _ALSO_NOUNS
        and (expects_noun(before) or before[0] in ("in", "of"))
    )


def _term(vocabulary: Vocabulary, text: str, tokens: Sequence[Token], unit: Unit) -> Term:
    start, end, word, option = tokens[unit.first].start, tokens[unit.last].end, unit.word, unit.option
    typed, stop = text[start:end], unit.is_stop
    if option:
        return Term(typed, start, end, option.lemma, option.pos, stop, option.readings)
    lemma, pos = vocabulary.guesses[typed]
    return Term(
        typed, start, end, lemma, _FUNCTION_POS.get(word.kind, "x") if stop else pos, stop, word.readings
    )
