"""Find the sentences that have a lemma or a phrase, and its place in each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import contains

import numpy as np
from numpy.typing import NDArray

from kb.errors import BadInput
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
    if not words:
        raise BadInput(f"{text!r} has no word to look for")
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
    return reduce(among, sorted((np.asarray(counts.places.of(counts.row(x))[0]) for x in indexed), key=len))


def among(some: NDArray[np.int32], others: NDArray[np.int32]) -> NDArray[np.int32]:
    """The intersection of sorted numbers, which is quick if the first are few."""
    return some[others.take(others.searchsorted(some), mode="clip") == some] if len(others) else others


def matches(store: Store, text: str, phrases: Sequence[Sequence[str]]) -> Iterator[tuple[int, int]]:
    """For each phrase of folded lemmas in turn, the offsets of each run of words that are forms of them."""
    analyzer, tokens = store.derived(Analyzer), tokenize(text)
    words = [token.text for token in tokens]
    forms = [keys_of(analyzer.vocabulary, word) or [fold(word)] for word in words]
    places: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for first, last, readings in analyzer.spans(words):
        for key in forms[first] if first == last else {reading.key for reading in readings}:
            places[key].append((first, last))
    for key, *rest in phrases:
        for first, last in places.get(key, ()):
            following = forms[last + 1 : last + 1 + len(rest)]
            if len(following) == len(rest) and all(map(contains, following, rest)):
                yield tokens[first].start, tokens[last + len(rest)].end
