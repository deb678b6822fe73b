"""Personalised PageRank over relations and glosses (Agirre and Soroa 2009).

    walker = store.derived(random_walks)("joined")
    ranks = walker.pagerank(seeds)      # a sparse row of ranks for each sparse row of seed weights

Columns are rows of the store. In the joined view, seed the stand-ins that `arrays.placement` gives.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from scipy.sparse import csr_array

from kb.graph.arrays import owners
from kb.graph.gloss_matrix import GlossMatrix, Matrix
from kb.graph.hierarchy import View
from kb.graph.neighbours import neighbours
from kb.store.reader import Store

DAMPING = 0.85
#: A mention in a gloss, whose sense is a guess, weighs this much beside a relation.
MENTION = 0.25


class RandomWalk:
    def __init__(self, store: Store, view: View) -> None:
        graph = csr_array(neighbours(store, view, store.relation_names) + _mentions(store) * MENTION)
        self._degree = np.diff(graph.indptr)
        graph.data /= np.repeat(graph.sum(axis=1), self._degree)
        #: Row by row, the probability of each next step.
        self.transition: Matrix = graph

    def pagerank(self, seeds: Matrix, tolerance: float = 1e-5) -> Matrix:
        """Spread each row's mass, except from synsets that would give a neighbour less than `tolerance`.

        That keeps the work independent of the size of the graph. Ranks are never above the exact ones.
        """
        moving = seeds.copy()
        visits = moving.copy()
        while True:
            moving.data[moving.data < tolerance * self._degree[moving.indices]] = 0
            moving.eliminate_zeros()
            if not moving.nnz:
                return csr_array(visits * np.float32(1 - DAMPING))
            moving.data *= DAMPING
            moving = csr_array(moving @ self.transition)
            visits = csr_array(visits + moving)


def random_walks(store: Store) -> Callable[[View], RandomWalk]:
    """For `store.derived`."""
    return cache(partial(RandomWalk, store))


def _mentions(store: Store) -> Matrix:
    """Joins each synset, both ways, to its lexicon's first sense of each lemma in its gloss."""
    definitions, lexicon_of = store.derived(GlossMatrix).definitions, np.asarray(store.synset_lexicon)
    lemma, synset = owners(store.form_start), np.asarray(store.sense_synset)[np.asarray(store.form_senses)]
    origin, target = owners(definitions.indptr), np.empty(definitions.nnz, np.int32)
    for number, lexicon in enumerate(store.lexicons):
        own = np.flatnonzero(lexicon_of[synset] == number)
        lemmas, firsts = np.unique(lemma[own], return_index=True)
        first_sense = np.full(len(store.forms), -1, np.int32)
        first_sense[lemmas] = synset[own[firsts]]
        entries = slice(definitions.indptr[lexicon.rows.start], definitions.indptr[lexicon.rows.stop])
        target[entries] = first_sense[definitions.indices[entries]]
    kept = (target >= 0) & (target != origin)
    mentions = csr_array((np.ones(kept.sum(), np.float32), (origin[kept], target[kept])), (len(store),) * 2)
    return csr_array(mentions + mentions.T).sign()
