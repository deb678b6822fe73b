"""Fit the weights in data/senses/weights.json, and print their cross-validated accuracy.

WordNet's are fitted on ENGLISH, the Persian wordnet's on the senses that translations in PARALLEL imply, and
those of added lexicons on PERSIAN, for which VAZHEH_KB must hold FarsNet. ENGLISH and PERSIAN are
NAME.data.xml files with NAME.gold.key.txt beside them.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

import click
import numpy as np
from scipy.optimize import minimize

from kb.graph.arrays import Floats, Mask
from kb.graph.transfer import linked
from kb.model import PERSIAN_WORDNET, WORDNET
from kb.resources import data_path
from kb.store.reader import Store
from kb.wsd import combined
from kb.wsd.document import prepare
from kb.wsd.passage import passages
from kb.wsd.results import Target
from kb.wsd.signal import Scene, Signal
from loaders import build
from loaders.bundle.defaults import FILE
from loaders.corpus.pieces import read_pairs
from loaders.evaluation.gold_senses import GoldDocument, keys_beside, read_gold, right_candidates

FOLDS = 6
#: How strongly the weights of standardised features are held to where they start.
RIDGE = 30
#: Signals that say much the same would otherwise cancel, and turn each other's evidence into nonsense.
LEAST = 0.1


@click.command(help=__doc__)
@click.argument("english", type=FILE)
@click.argument("persian", type=FILE)
@click.argument("parallel", type=FILE, nargs=-1, required=True)
@click.option("--method", type=click.Choice(list(combined.COMBINATIONS)), default="default")
@click.option("--pairs", default=2000, help="How many pairs to take from each parallel file.")
def main(english: Path, persian: Path, parallel: tuple[Path, ...], method: str, pairs: int) -> None:
    store = click.get_current_context().with_resource(build()).store
    signals, path = combined.COMBINATIONS[method](), data_path(combined.WEIGHTS)
    fitted: dict[str, dict[str, float]] = {}
    start: dict[str, float] = {}
    for name, lexicon, documents in (
        (WORDNET, WORDNET, read_gold(english, keys_beside(english))),
        (PERSIAN_WORDNET, PERSIAN_WORDNET, [d for file in parallel for d in _implied(store, file, pairs)]),
        (combined.ADDED, "farsnet", read_gold(persian, keys_beside(persian))),
    ):
        sample = Sample(store, lexicon, documents, signals, combined.fitted_weights(method, name))
        weights = sample.fit(start, np.ones(len(sample.fold), bool)).round(3)
        fitted[name] = dict(zip(sample.names, weights.tolist(), strict=True))
        click.echo(f"{name}: {sample.cross_validate(start)}")
        start |= fitted[name]
    path.write_text(json.dumps(json.loads(path.read_text()) | {method: fitted}, indent=2) + "\n")


class Sample:
    """The features of the ambiguous targets of some documents, in each way that a user may ask."""

    WAYS = ("document", "sentence", "document without lemmas")

    def __init__(
        self,
        store: Store,
        lexicon: str,
        documents: Sequence[GoldDocument],
        signals: Mapping[str, Signal],
        current: combined.Weights,
    ) -> None:
        parts = []
        for number, whole in enumerate(documents):
            bare = whole._replace(targets=[Target(target.start, target.end) for target in whole.targets])
            for way, gold in (0, whole), *((1, sentence) for sentence in whole.sentences()), (2, bare):
                for passage in passages(prepare(store, gold.text, None, lexicon, gold.targets)):
                    measured = combined.measure_all(Scene(passage), signals, current)
                    named = {f"{s}.{f}": v for s, (m, _) in measured.items() for f, v in m.features.items()}
                    values = np.column_stack(
                        [v - passage.total(v) / passage.size[passage.owner] for v in named.values()]
                    )
                    right = right_candidates(passage, gold)
                    useful = np.logical_or.reduceat(right, passage.first) & (passage.size > 1)
                    size, kept = passage.size[useful], useful[passage.owner]
                    parts.append((values[kept], right[kept], size, size * 0 + number % FOLDS, size * 0 + way))
        values, self._right, size, self.fold, self._way = map(np.concatenate, zip(*parts, strict=True))
        varies = values.std(axis=0) > 1e-6
        self.names = [name for name, kept in zip(named, varies, strict=True) if kept]
        self._values, self._spread = values[:, varies], values[:, varies].std(axis=0)
        self._first, self._owner = np.cumsum(size) - size, np.repeat(np.arange(len(size)), size)

    def fit(self, start: combined.Weights, targets: Mask) -> Floats:
        """Maximise the likelihood of the right senses of some targets."""
        centre = np.array([start.get(name, 0) for name in self.names]) * self._spread
        values, owner = self._values / self._spread, self._owner

        def loss(weights: Floats) -> tuple[float, Floats]:
            odds = values @ weights
            odds = np.exp(odds - np.maximum.reduceat(odds, self._first)[owner]) + 1e-30
            total, right = np.bincount(owner, odds), np.bincount(owner, odds * self._right)
            error = (odds / total[owner] - odds * self._right / right[owner]) * targets[owner]
            pull = RIDGE * (weights - centre)
            return np.log(total / right) @ targets + pull @ (weights - centre) / 2, error @ values + pull

        found = minimize(
            loss, centre, jac=True, method="L-BFGS-B", bounds=[(x, None) for x in LEAST * self._spread]
        )
        return np.asarray(found.x / self._spread)

    def cross_validate(self, start: combined.Weights) -> str:
        """Accuracy on ambiguous targets, with weights that were fitted on other documents."""
        correct = np.zeros(len(self.fold), bool)
        for fold in np.unique(self.fold):
            odds = self._values @ self.fit(start, self.fold != fold)
            best = np.lexsort((-odds, self._owner))[self._first]
            correct |= self._right[best] & (self.fold == fold)
        return "; ".join(
            f"by {name} {correct[way].mean():.1%} of {way.sum():,} "
            f"(first sense {self._right[self._first][way].mean():.1%})"
            for number, name in enumerate(self.WAYS)
            if (way := self._way == number).any()
        )


def _implied(store: Store, path: Path, limit: int) -> Iterator[GoldDocument]:
    """Persian text whose words are tagged with the senses that a word of its translation can have too.

    The English is not tagged first, or the fit would only learn to copy the English frequencies.
    """
    pairs = list(read_pairs(path))
    pairs = pairs[:: -(-len(pairs) // limit)]
    for _, group in groupby(enumerate(pairs), lambda item: (item[1].doc, item[0] // 20)):
        gold = GoldDocument(path.name, "", [], [])
        for _, pair in group:
            senses = {s for term in prepare(store, pair.en, "en").words for s in term.readings[0].senses}
            rows = {link.row for sense in senses for link in linked(store, store.sense_synset[sense])}
            for term in prepare(store, pair.fa, "fa").words:
                found = [s for r in term.readings for s in r.senses if store.sense_synset[s] in rows]
                if found and not term.parts:
                    offset = len(gold.text)
                    gold.targets.append(Target(offset + term.start, offset + term.end, term.lemma, term.pos))
                    gold.keys.append([store.id(store.sense_synset[sense]) for sense in found])
            gold = gold._replace(text=f"{gold.text}{pair.fa}\n")
        yield gold


if __name__ == "__main__":
    main()
