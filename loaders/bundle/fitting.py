"""Fit the weights of the tagger's features to gold data."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from kb.graph.arrays import Floats, Ints, Mask
from kb.store.reader import Store
from kb.wsd import combined
from kb.wsd.document import prepare
from kb.wsd.passage import passages
from kb.wsd.signal import Scene, Signal
from loaders.evaluation.gold_senses import GoldDocument, right_candidates

FOLDS = 6
#: How strongly the weights of standardised features are held to where they start.
RIDGE = 30
#: Signals that say much the same would otherwise cancel, and turn each other's evidence into nonsense.
LEAST = 0.1


class Measured(NamedTuple):
    """The ambiguous targets of a passage."""

    #: How the text was given.
    way: str
    fold: int
    #: By target, its number of candidates.
    size: Ints
    #: By candidate. Each feature is less its mean over the target's candidates.
    features: dict[str, Floats]
    right: Mask


def measure(
    store: Store,
    lexicon: str,
    way: str,
    documents: Iterable[tuple[int, GoldDocument]],
    signals: Mapping[str, Signal],
    current: combined.Weights,
) -> Iterator[Measured]:
    """Documents with one number stay in one fold. Later signals see the odds of the `current` weights."""
    # Classifiers are the user's own, and weigh their verdicts themselves.
    signals = {name: signal for name, signal in signals.items() if name != "classifier"}
    for number, gold in documents:
        for passage in passages(prepare(store, gold.text, None, lexicon, gold.targets)):
            right = right_candidates(passage, gold)
            useful = np.logical_or.reduceat(right, passage.first) & (passage.size > 1)
            if useful.any():
                kept, size = useful[passage.owner], passage.size[passage.owner]
                features: dict[str, Floats] = {
                    f"{signal}.{name}": (values - passage.total(values) / size)[kept]
                    for signal, (found, _) in combined.measure_all(Scene(passage), signals, current).items()
                    for name, values in found.features.items()
                }
                yield Measured(way, number % FOLDS, passage.size[useful], features, right[kept])


class Sample:
    def __init__(self, parts: list[Measured], start: combined.Weights) -> None:
        """A feature that some parts lack does not count in them. The fit is drawn towards `start`."""
        columns = {
            name: np.concatenate([part.features.get(name, part.right * 0.0) for part in parts])
            for name in dict.fromkeys(name for part in parts for name in part.features)
        }
        self._names = [name for name, values in columns.items() if values.std() > 1e-6]
        values = np.column_stack([columns[name] for name in self._names])
        self._spread = values.std(axis=0)
        self._values = values / self._spread
        self._start = np.array([start.get(name, 0) for name in self._names]) * self._spread
        self._right = np.concatenate([part.right for part in parts])
        size, counts = np.concatenate([part.size for part in parts]), [len(part.size) for part in parts]
        self._first, self._owner = np.cumsum(size) - size, np.repeat(np.arange(len(size)), size)
        self._fold = np.repeat([part.fold for part in parts], counts)
        self._way = np.repeat([part.way for part in parts], counts)

    def weights(self) -> dict[str, float]:
        fitted = self._fit(self._fold >= 0) / self._spread
        return dict(zip(self._names, fitted.round(3).tolist(), strict=True))

    def cross_validate(self) -> Iterator[str]:
        """Accuracy in each way, with weights that were fitted on other documents."""
        correct = np.zeros(len(self._fold), bool)
        for fold in np.unique(self._fold):
            odds = self._values @ self._fit(self._fold != fold)
            correct |= self._right[np.lexsort((-odds, self._owner))[self._first]] & (self._fold == fold)
        for way in dict.fromkeys(self._way.tolist()):
            chosen = self._way == way
            first = self._right[self._first][chosen].mean()
            yield f"{way}: {correct[chosen].mean():.1%} of {chosen.sum():,} (first sense {first:.1%})"

    def _fit(self, targets: Mask) -> Floats:
        """Maximise the likelihood of the right senses of some targets."""
        values, owner = self._values, self._owner

        def loss(weights: Floats) -> tuple[float, Floats]:
            odds = values @ weights
            odds = np.exp(odds - np.maximum.reduceat(odds, self._first)[owner]) + 1e-30
            total, right = np.bincount(owner, odds), np.bincount(owner, odds * self._right)
            error = (odds / total[owner] - odds * self._right / right[owner]) * targets[owner]
            away = weights - self._start
            return np.log(total / right) @ targets + RIDGE * away @ away / 2, error @ values + RIDGE * away

        bounds = [(least, None) for least in LEAST * self._spread]
        return np.asarray(minimize(loss, self._start, jac=True, method="L-BFGS-B", bounds=bounds).x)
