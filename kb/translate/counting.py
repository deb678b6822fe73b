"""Count the lemmas of a corpus, and the pairs of them within a window."""

from array import array
from collections.abc import Iterable

import numpy as np

from kb.text.analyzer import Analyzer
from kb.text.tokens import tokenize
from kb.translate.counts import WINDOW, Tally


def count(analyzer: Analyzer, lines: Iterable[str], min_pair_count: int = 1) -> Tally:
    """Count lines of text. No pair reaches across lines.

    A word counts for each lemma that it may be a form of, and a multiword lemma counts beside its words.
    """
    numbers: dict[str, int] = {}
    occurrences = array("q")
    tokens = position = 0
    for line in lines:
        words = [token.text for token in tokenize(line)]
        for first, last, readings in analyzer.spans(words):
            for key in dict.fromkeys(reading.key for reading in readings):
                occurrences.extend((position + first, position + last, numbers.setdefault(key, len(numbers))))
        tokens += len(words)
        position += len(words) + WINDOW

    lemmas = sorted(numbers)
    starts, ends, found = np.frombuffer(occurrences, np.int64).reshape(-1, 3).T
    found = np.argsort([numbers[lemma] for lemma in lemmas])[found]
    at, stop = np.searchsorted(starts, ends, "right"), np.searchsorted(starts, ends + WINDOW, "right")
    codes, leading = [np.empty(0, np.int64)], found * len(lemmas)
    while (open_ := at < stop).any():
        at, stop, leading = at[open_], stop[open_], leading[open_]
        codes.append(leading + found[at])
        at += 1
    pairs, together = np.unique(np.concatenate(codes), return_counts=True)
    kept = together >= min_pair_count
    first_words, second_words = np.divmod(pairs[kept], max(len(lemmas), 1))
    return Tally(
        tokens, lemmas, np.bincount(found, minlength=len(lemmas)), first_words, second_words, together[kept]
    )
