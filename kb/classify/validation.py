"""Cross-validation, and the choice of a method by it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from kb.classify.features import Extractor
from kb.classify.methods import Arrays, fit, judge
from kb.classify.records import Example, Method, Settings
from kb.classify.vectors import Vectors, learn_columns
from kb.graph.arrays import Ints
from kb.store.reader import Store

FOLDS, CHOOSING_FOLDS = 5, 3
#: Scoring stops at this many held-out examples. More would move the accuracy by under a point, and make
#: the time of k-NN grow with the square of their number.
MAX_HELD_OUT = 5000


class Candidate(NamedTuple):
    method: Method
    settings: Settings


class Dataset:
    """The examples of one word as numbers. Rows are places in `examples`."""

    def __init__(self, store: Store, examples: Sequence[Example]) -> None:
        self._store, self.examples = store, examples
        counts = Counter(example.label for example in examples)
        #: The commonest first, so that it wins a tie.
        self.names = sorted(counts, key=lambda label: (-counts[label], label))
        numbers = {label: number for number, label in enumerate(self.names)}
        self.labels = np.array([numbers[example.label] for example in examples])
        texts: dict[str, int] = {}
        self._text = np.array([texts.setdefault(example.text, len(texts)) for example in examples])
        self.rows = np.arange(len(examples))
        self._features: dict[Settings, tuple[list[str], Vectors]] = {}

    def features(self, settings: Settings) -> tuple[list[str], Vectors]:
        key = msgspec.structs.replace(settings, k=0, smoothing=0, tfidf=False)
        if key not in self._features:
            self._features[key] = learn_columns(map(Extractor(self._store, key), self.examples))
        return self._features[key]

    def forget_features(self) -> None:
        self._features.clear()

    def fit(self, candidate: Candidate, rows: Ints) -> Arrays:
        vectors = self.features(candidate.settings)[1].take(rows)
        return fit(*candidate, vectors, self.labels[rows], len(self.names))

    def confusion(self, candidate: Candidate, train: Ints, test: Ints) -> Ints:
        """The rows of `test` by true and predicted label."""
        vectors, size = self.features(candidate.settings)[1].take(test), len(self.names)
        predicted = judge(*candidate, self.fit(candidate, train), vectors).scores.argmax(axis=1)
        return np.bincount(self.labels[test] * size + predicted, minlength=size * size).reshape(size, size)

    def folds(self, rows: Ints, count: int, seed: int = 0) -> Ints:
        """A fold for each row, with the labels spread evenly. Examples from one text stay together."""
        _, first, text = np.unique(self._text[rows], return_index=True, return_inverse=True)
        if len(first) == 1:
            first = text = np.arange(len(rows))
        order = np.lexsort((np.random.default_rng(seed).random(len(first)), self.labels[rows[first]]))
        folds: Ints = (order.argsort() % count)[text]
        return folds

    def splits(self, rows: Ints, count: int, most: int = MAX_HELD_OUT) -> Iterator[tuple[Ints, Ints]]:
        """The rows to train on and to test on, fold by fold, until `most` have been held out."""
        folds = self.folds(rows, count)
        for fold in np.unique(folds):
            test = np.random.default_rng(fold).permutation(rows[folds == fold])[:most]
            if len(test) and (folds != fold).any():
                yield rows[folds != fold], test
            most -= len(test)


def accuracy(confusion: Ints) -> float:
    return round(float(confusion.trace() / max(confusion.sum(), 1)), 4)


def baseline(confusion: Ints) -> float:
    """The share of the most frequent label among the same held-out examples."""
    return round(float(confusion.sum(axis=1).max() / max(confusion.sum(), 1)), 4)


def cross_validate(data: Dataset, rows: Ints, pick: Callable[[Ints], Candidate], folds: int = FOLDS) -> Ints:
    """The confusion matrix. `pick` sees only the rows that are trained on, so no choice is scored on them."""
    confusion = np.zeros((len(data.names),) * 2, int)
    for train, test in data.splits(rows, folds):
        confusion += data.confusion(pick(train), train, test)
    return confusion


def compare(data: Dataset, rows: Ints, candidates: Sequence[Candidate]) -> list[float]:
    """Each candidate's accuracy on the same folds of some rows."""
    return [accuracy(cross_validate(data, rows, lambda _, x=x: x, CHOOSING_FOLDS)) for x in candidates]  # type: ignore[misc]


def choose(data: Dataset, candidates: Sequence[Candidate], rows: Ints) -> Candidate:
    """The most accurate candidate; the first of those that tie."""
    return candidates[int(np.argmax(compare(data, rows, candidates))) if len(candidates) > 1 else 0]
