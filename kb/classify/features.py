"""Turn an occurrence into named features. A context never reaches beyond its own text.

A word of the context is named by itself. Any other feature is `kind:value`, and no word has a colon.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from kb.classify.records import Occurrence, Settings
from kb.graph.hierarchy import Hierarchies
from kb.store.reader import Store
from kb.text.analysis import analyze_words
from kb.text.analyzer import Analyzer
from kb.text.function_words import word_class
from kb.text.normalize import fold, normalize, strip_vowels
from kb.text.tokens import Token, tokenize
from kb.text.vocabulary import Memo

Features = dict[str, float]

#: How far collocations and parts of speech reach on each side.
REACH = 3
#: Only this much text is read for each word of a context, so a long text costs no more than a short one.
_CHARACTERS_PER_WORD = 40
_REMEMBERED_WORDS = 30_000
#: What a hypernym counts for beside a word, how many levels are taken, and the depth above which
#: hypernyms are too general to tell anything.
_HYPERNYM, _HYPERNYM_STEPS, _HYPERNYM_DEPTH = 0.3, 6, 3
_EDGE = "∅"


class _Word(NamedTuple):
    spelling: str
    stem: str
    is_function_word: bool


class _Lexis:
    """What the features need to know about each word, worked out once."""

    def __init__(self, store: Store) -> None:
        self._store, self._analyzer = store, store.derived(Analyzer)
        self.words = Memo(self._word, _REMEMBERED_WORDS)
        self.hypernyms = Memo(self._hypernyms, _REMEMBERED_WORDS // 2)

    def _word(self, text: str) -> _Word:
        key = fold(text) or text
        return _Word(key, fold(self._analyzer.lemma(text)) or key, bool(word_class(key)))

    def _hypernyms(self, stem: str) -> tuple[str, ...]:
        """Those of the word's first sense, in WordNet's hierarchy, so that synonyms meet too."""
        store, hierarchy = self._store, self._store.derived(Hierarchies).joined
        form = store.forms.get(stem)
        if form is None or not (senses := store.senses_of(form)):
            return ()
        node = hierarchy.node[store.sense_synset[senses[0]]]
        return tuple(
            f"hypernym:{store.id(hierarchy.row[above])}"
            for at in range(hierarchy.start[node], hierarchy.start[node + 1])
            if hierarchy.steps[at] <= _HYPERNYM_STEPS
            and (hierarchy.min_depth[above := hierarchy.ancestor[at]] >= _HYPERNYM_DEPTH or above == node)
        )


class Extractor:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings, self._lexis = store, settings, store.derived(_Lexis)
        self._half = settings.context // 2
        self._span = _CHARACTERS_PER_WORD * max(self._half, REACH)

    @cached_property
    def _dropped(self) -> frozenset[str]:
        listed = self._settings.stop_words
        return frozenset() if isinstance(listed, bool) else frozenset(map(fold, listed))

    def __call__(self, target: Occurrence) -> Features:
        settings, known = self._settings, self._lexis.words
        left = target.text[max(target.start - self._span, 0) : target.start]
        word, right = (
            target.text[target.start : target.end],
            target.text[target.end : target.end + self._span],
        )
        before, after = tokenize(left), tokenize(right)
        sides = [self._content([known[token[0]] for token in tokens]) for tokens in (before[::-1], after)]

        features: Features = {}
        for item in sides[0] + sides[1]:
            name = item.stem if settings.stem else item.spelling
            features[name] = features.get(name, 0) + 1
        if settings.collocations:
            features |= dict.fromkeys(self._collocations(left, before, word, right, after, sides), 1)
        if settings.pos:
            features |= dict.fromkeys(self._parts_of_speech(left, before, word, right, after), 1)
        if settings.hypernyms:
            self._add_hypernyms(features, sides)
        return features

    def _content(self, words: list[_Word]) -> list[_Word]:
        """One side's context, the nearest word first."""
        if self._settings.stop_words is True:
            words = [word for word in words if not word.is_function_word]
        elif dropped := self._dropped:
            words = [word for word in words if word.spelling not in dropped]
        return words[: self._half]

    def _collocations(
        self,
        left: str,
        before: list[Token],
        word: str,
        right: str,
        after: list[Token],
        sides: list[list[_Word]],
    ) -> Iterator[str]:
        """Function words and punctuation count here, whatever the stop words."""
        a, b, c = self._neighbours(left, before[: -REACH - 1 : -1], len(left))
        x, y, z = self._neighbours(right, after[:REACH], 0)
        yield f"form:{normalize(word).lower()}"
        yield from (f"-1:{a}", f"-2:{b}", f"-3:{c}", f"+1:{x}", f"+2:{y}", f"+3:{z}")
        yield from (f"phrase:{b} {a} _", f"phrase:{a} _ {x}", f"phrase:_ {x} {y}")
        for name, side in zip(("before", "after"), sides, strict=True):
            yield from (f"{name}:{item.stem}" for item in side[:1])
            yield from (f"near:{item.stem}" for item in side[:REACH])

    def _neighbours(self, text: str, tokens: list[Token], at: int) -> list[str]:
        """The words and punctuation marks that lead away from the offset `at`."""
        found: list[str] = []
        for token in tokens:
            gap = text[at : token.start] if at <= token.start else text[token.end : at][::-1]
            found += gap.strip()[:1], self._lexis.words[token.text].spelling
            at = token.end if at <= token.start else token.start
        return [*filter(None, found), *[_EDGE] * REACH][:REACH]

    def _parts_of_speech(
        self, left: str, before: list[Token], word: str, right: str, after: list[Token]
    ) -> Iterator[str]:
        before, shift = before[-REACH:], len(left) + len(word)
        tokens = [
            *before,
            Token(strip_vowels(word), len(left), shift),
            *(Token(text, start + shift, end + shift) for text, start, end in after[:REACH]),
        ]
        terms = analyze_words(self._store, left + word + right, tokens)
        tags = [word_class(self._lexis.words[term.text].spelling) or term.pos for term in terms]
        tags = [*[_EDGE] * (REACH - len(before)), *tags, *[_EDGE] * REACH]
        yield from (f"pos{step:+}:{tags[REACH + step]}" for step in range(-2, 3))
        yield f"pos:{tags[REACH - 2]} {tags[REACH - 1]} _"
        yield f"pos:{tags[REACH - 1]} _ {tags[REACH + 1]}"
        yield f"pos:_ {tags[REACH + 1]} {tags[REACH + 2]}"

    def _add_hypernyms(self, features: Features, sides: list[list[_Word]]) -> None:
        hypernyms = self._lexis.hypernyms
        for side in sides:
            for item in side:
                for name in hypernyms[item.stem]:
                    features[name] = features.get(name, 0) + _HYPERNYM


def readable(store: Store, feature: str) -> tuple[str, str]:
    """A feature's kind and its value, for a person to read."""
    kind, colon, value = feature.partition(":")
    if kind == "hypernym" and colon and (row := store.row(value)) is not None:
        return kind, next(iter(store.lemmas(row)), value)
    if not colon and (form := store.forms.get(feature)) is not None:
        lemmas = (store.sense(sense).lemma for sense in store.senses_of(form)[:1])
        return "word", next((lemma for lemma in lemmas if fold(lemma) == feature), feature)
    return (kind, value) if colon else ("word", feature)
