"""What any tagger has to beat."""

from zlib import crc32

import numpy as np

from kb.graph.arrays import Ints
from kb.wsd.passage import Passage
from kb.wsd.results import Evidence
from kb.wsd.scored import Scored


def first_sense(passage: Passage) -> Scored:
    """The lexicon's order, within the likeliest lemma and part of speech first."""
    return _by_place(passage, np.arange(len(passage.sense)), "first-sense", "in the lexicon's order")


def random(passage: Passage) -> Scored:
    """A draw that is seeded by the words, so that it can be repeated."""
    seed = crc32(" ".join(word.text for word in passage.words).encode())
    draws = np.random.default_rng(seed).random(len(passage.sense))
    return _by_place(passage, np.argsort(np.lexsort((draws, passage.owner))), "random", "in a random order")


def _by_place(passage: Passage, order: Ints, name: str, how: str) -> Scored:
    place = order - passage.first[passage.owner] + 1

    def explain(candidates: Ints) -> list[list[Evidence]]:
        return [[Evidence(name, f"Number {n} {how}", 0)] for n in place[candidates].tolist()]

    return Scored(1 / place, explain)
