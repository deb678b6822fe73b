"""Find the sentences that have a lemma or a phrase, and its place in each."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from kb.store.reader import Store
from kb.text.analyzer import Analyzer
from kb.text.normalize import fold
from kb.text.parse import senses_under
from kb.text.tokens import tokenize
from kb.translate.counting import keys_of
from kb.translate.counts import Counts


def keys_for(store: Store, text: str) -> list[str]:
    """What a typed word or phrase is counted under: one folded lemma, or else one for each word."""
    analyzer, words = store.derived(Analyzer), [token.text for token in tokenize(text)]
    whole = [span for span in analyzer.spans(words) if span.first == 0 and 0 < span.last == len(words) - 1]
    if whole:
        return [whole[0].readings[0].key]
    return [keys[0] if (keys := keys_of(analyzer.vocabulary, word)) else fold(word) for word in words]


def lemma_of(store: Store, key: str) -> str | None:
    """How a lexicon spells a folded lemma."""
    senses = senses_under(store, key)
    return store.sense(senses[0]).lemma if senses else None


def sentences_with(counts: Counts, keys: Sequence[str]) -> NDArray[np.int32]:
    """The numbers of the segments that have all these lemmas, in order. Numbers are not indexed."""
    indexed = [key for key in keys if any(map(str.isalpha, key))] or keys
    found, *others = sorted((np.asarray(counts.places.of(counts.row(key))[0]) for key in indexed), key=len)
    for other in others:
        found = found[other.take(other.searchsorted(found), mode="clip") == found] if len(found) else found
    return found


def matches(store: Store, text: str, keys: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The offsets of each run of words that are forms of these lemmas."""
    analyzer, tokens = store.derived(Analyzer), tokenize(text)
    words = [token.text for token in tokens]
    forms = [keys_of(analyzer.vocabulary, word) or [fold(word)] for word in words]
    spans = [
        (at, at + len(keys) - 1)
        for at in range(len(words) - len(keys) + 1)
        if keys[0] in forms[at] and all(key in forms[at + step] for step, key in enumerate(keys))
    ]
    if len(keys) == 1:
        spans += [
            (first, last)
            for first, last, readings in analyzer.spans(words)
            if first < last and any(reading.key == keys[0] for reading in readings)
        ]
    return ((tokens[first].start, tokens[last].end) for first, last in sorted(spans))
