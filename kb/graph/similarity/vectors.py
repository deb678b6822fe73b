"""The three measures of relatedness. Each is the cosine of two sparse vectors, one for each synset."""

from collections.abc import Callable, Container
from functools import cache, cached_property, partial

import numpy as np
from scipy.sparse import csr_array, vstack

from kb.graph.arrays import Floats, Ints, Mask, in_wordnet, of_types, owners
from kb.graph.gloss import GROUPS
from kb.graph.gloss_matrix import GlossMatrix, Matrix, unit_rows
from kb.graph.hierarchy import Hierarchy
from kb.graph.neighbours import neighbours
from kb.graph.pagerank import random_walks
from kb.store.reader import Store

#: Those of the extended gloss, and those that take their place for adjectives and adverbs.
GLOSS_RELATIONS = {*sum(GROUPS.values(), ()), "similar", "also", "attribute", "pertainym"}
#: Synsets on each side of a tile of pairs. Their vectors are all that is held at a time.
_TILE = {"lesk": 20_000, "vector": 500, "ppr": 150}
#: Entries that are gathered at a time.
_GATHERED = 1 << 20


class Vectors:
    """The vectors of one view."""

    def __init__(self, store: Store, tree: Hierarchy) -> None:
        self._store, self._tree, self._glosses = store, tree, store.derived(GlossMatrix)
        self._stand_in: Ints = np.asarray(tree.row)[np.asarray(tree.node)]

    @cached_property
    def _neighbours(self) -> Matrix:
        return neighbours(self._store, self._tree.view, GLOSS_RELATIONS)

    def _seeds(self, rows: Ints) -> Matrix:
        places = np.arange(len(rows), dtype=np.int32), rows.astype(np.int32)
        return csr_array((np.ones(len(rows), np.float32), places), shape=(len(rows), len(self._store)))

    def lesk(self, rows: Ints) -> Matrix:
        """The lemmas of the extended gloss (Banerjee and Pedersen 2003), weighted by their rarity.

        The neighbours together weigh as much as the synset, or hundreds of hyponyms would drown it.
        """
        glosses = self._glosses.definitions
        around = csr_array(self._neighbours[rows] @ glosses)
        return unit_rows(csr_array(unit_rows(glosses[rows]) + unit_rows(around)))

    def vector(self, rows: Ints) -> Matrix:
        """The sum of the associates of those lemmas (Patwardhan and Pedersen 2006)."""
        return unit_rows(csr_array(self.lesk(rows) @ self._glosses.associates))

    def ppr(self, rows: Ints) -> Matrix:
        """The square roots of the ranks, without which only the seed and its neighbours count."""
        walk = self._store.derived(random_walks)(self._tree.view)
        return unit_rows(walk.pagerank(self._seeds(rows)).sqrt())

    def _of(self, measure: str, rows: Ints) -> Matrix:
        make: Callable[[Ints], Matrix] = getattr(self, measure)
        blocks = [make(rows[at : at + 128]) for at in range(0, len(rows), 128)]
        return blocks[0] if len(blocks) == 1 else csr_array(vstack(blocks))

    def scores(self, measure: str, first: Ints, second: Ints, permit: Callable[[int], None]) -> Floats:
        """The score of each pair of rows. `permit` is first told how many vectors that will take."""
        first, second = self._stand_in[first], self._stand_in[second]
        across, down = (np.unique(side, return_inverse=True)[1] // _TILE[measure] for side in (first, second))
        tile = across * (down.max() + 1) + down
        made = np.sort(np.r_[tile, tile] * len(self._store) + np.r_[first, second])
        permit(int(np.count_nonzero(np.diff(made))) + 1)
        scores, order = np.empty(len(first)), np.argsort(tile, kind="stable")
        for pairs in np.split(order, np.flatnonzero(np.diff(tile[order])) + 1):
            scores[pairs] = self._cosines(measure, first[pairs], second[pairs])
        # Single precision leaves noise after the sixth place.
        return np.where(first == second, 1, np.minimum(scores, 1).round(6))

    def _cosines(self, measure: str, first: Ints, second: Ints) -> Floats:
        (mine, my_place), (theirs, their_place) = (np.unique(x, return_inverse=True) for x in (first, second))
        rows = np.union1d(mine, theirs)
        vectors = csr_array(self._of(measure, rows).astype(np.float64))
        left, right = vectors[np.searchsorted(rows, mine)], vectors[np.searchsorted(rows, theirs)]
        if len(first) > len(rows) and len(mine) * len(theirs) <= 20 * len(first):
            table: Floats = (left @ right.T).toarray()[my_place, their_place]
            return table
        parts = np.array_split(np.arange(len(first)), len(first) * vectors.nnz // len(rows) // _GATHERED + 1)
        return np.concatenate([(left[my_place[p]] * right[their_place[p]]).sum(axis=1) for p in parts])

    def affinity(self, measure: str, rows: Ints) -> Floats:
        """For every synset, a cheap figure that is high where its score with one of `rows` is."""
        query: Floats = self._of(measure, self._stand_in[rows]).sum(axis=0)
        if measure != "ppr":
            glosses = self._glosses.definitions
            lemmas = self._glosses.associates @ query if measure == "vector" else query
            own = glosses @ lemmas / np.sqrt(np.maximum(glosses.power(2).sum(axis=1), 1e-9))
            query = own + self._neighbours @ own / np.sqrt(np.maximum(np.diff(self._neighbours.indptr), 1))
        figures: Floats = query[self._stand_in]
        return figures

    def borrowed(self, measure: str) -> Mask:
        """By row: whether its vector draws on a borrowed relation or a link."""
        return self._borrowing_lexicons if measure == "ppr" else self._borrowers

    @cached_property
    def _borrowers(self) -> Mask:
        return self._borrowing(GLOSS_RELATIONS)

    @cached_property
    def _borrowing_lexicons(self) -> Mask:
        """A random walk can reach any edge of its lexicon."""
        lexicon = np.asarray(self._store.synset_lexicon)
        return np.isin(lexicon, np.unique(lexicon[self._borrowing(self._store.relation_names)]))

    def _borrowing(self, relations: Container[str]) -> Mask:
        store, edges, found = self._store, self._store.relations, np.zeros(len(self._store), bool)
        if self._tree.view == "borrowing":
            lent = of_types(edges, store.relation_names, relations) & (np.asarray(edges.borrowed) != 0)
            found[owners(edges.start)[lent]] = True
        elif self._tree.view == "joined":
            wordnet = in_wordnet(store)
            found |= ~wordnet & (
                wordnet[self._stand_in] | (neighbours(store, "joined", relations) @ wordnet > 0)
            )
        return found


def vectors(store: Store) -> Callable[[Hierarchy], Vectors]:
    """For `store.derived`."""
    return cache(partial(Vectors, store))
