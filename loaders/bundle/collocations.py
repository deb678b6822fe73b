"""Compute data/senses/collocations.npz from SemCor and WordNet's examples.

It is a log-linear model of a word's sense, given its neighbours and its frequency, fitted by AdaGrad.
Build again afterwards, and then fit the weights.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from kb.graph.arrays import Floats, Ints, Mask, ranges
from kb.model import WORDNET
from kb.resources import data_path
from kb.store.reader import Store
from kb.wsd.document import prepare
from kb.wsd.packed import BITS, FOLDER, pack_collocations
from kb.wsd.passage import passages
from kb.wsd.results import Target
from kb.wsd.signals.collocations import Cues, units
from loaders.bundle.defaults import FILE, default_store, example_sentences
from loaders.evaluation.gold_senses import GoldDocument, join_tokens, right_candidates
from loaders.evaluation.semcor import read_semcor

RATE, EPOCHS, BATCH = 0.03, 2, 64


class Instances(NamedTuple):
    #: By target.
    cues: Ints
    size: Ints
    #: By candidate.
    units: Ints
    right: Mask
    prior: Floats


@click.command(help=__doc__)
@click.argument("semcor", type=FILE)
def main(semcor: Path) -> None:
    instances = collect(default_store(), semcor)
    pack_collocations(data_path(FOLDER), fit(instances))
    click.echo(f"{len(instances.size):,} tagged words")


def collect(store: Store, semcor: Path) -> Instances:
    sentences = example_sentences(store, WORDNET)
    # Mixed, so that each document has every part of speech.
    examples = (join_tokens("examples", sentences[first::100]) for first in range(100))
    # WordNet gives rare senses about as many examples as common ones.
    found = [*_instances(store, read_semcor(semcor), 0.7), *_instances(store, examples, 0.15)]
    return Instances(*map(np.concatenate, zip(*found, strict=True)))


def _instances(store: Store, documents: Iterable[GoldDocument], trust: float) -> Iterator[Instances]:
    """`trust` is the weight of a sense's frequency."""
    for number, gold in enumerate(documents):
        targets = gold.targets
        # Every other document teaches parts of speech too, unless only its verbs are tagged.
        if number % 2 and any(target.pos != "v" for target in targets):
            targets = [Target(target.start, target.end) for target in targets]
        for passage in passages(prepare(store, gold.text, "en", targets=targets)):
            right = right_candidates(passage, gold)
            useful = np.logical_or.reduceat(right, passage.first) & (passage.size > 1)
            # WordNet's counts come from SemCor, so the occurrence itself is taken out of them.
            others = np.maximum(np.asarray(store.sense_count)[passage.sense] - right, 0)
            kept = useful[passage.owner]
            yield Instances(
                Cues(passage).hashes[useful].astype(np.int32),
                passage.size[useful],
                units(passage)[kept].astype(np.int32),
                right[kept],
                trust * np.log(others[kept] + 0.7),
            )


def fit(instances: Instances) -> Floats:
    weights, squares = np.zeros(1 << BITS, np.float32), np.ones(1 << BITS, np.float32)
    starts, shuffle = np.r_[0, np.cumsum(instances.size)], np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(shuffle.permutation(len(instances.size)), -(-len(starts) // BATCH)):
            size, candidates = instances.size[batch], ranges(starts[batch], starts[batch + 1])
            owner = np.repeat(np.arange(len(batch)), size)
            cues = instances.cues[batch[owner]]
            cells = (instances.units[candidates, :, None] ^ cues[:, None, :]).reshape(len(owner), -1)
            odds = np.exp(weights.take(cells).sum(axis=1) + instances.prior[candidates])
            right = odds * instances.right[candidates]
            error = odds / np.bincount(owner, odds)[owner] - right / np.bincount(owner, right)[owner]
            # Leaving out slight errors keeps most of the table at zero.
            wrong = abs(error) > 0.02
            gradient = np.repeat(error[wrong].astype(np.float32), cells.shape[1])
            cells = cells[wrong].ravel()
            np.add.at(squares, cells, gradient**2)
            np.add.at(weights, cells, -RATE * gradient / np.sqrt(squares.take(cells)))
    return weights


if __name__ == "__main__":
    main()
