"""The six taxonomy measures for arrays of pairs. `pair` has the same ones with their formulas."""

import numpy as np

from kb.graph.arrays import Floats, Ints, Mask
from kb.graph.hierarchy import Hierarchy
from kb.graph.similarity.pair import INFINITE, NOUN

#: Pairs at a time: few enough for their ancestors to stay in the processor's cache.
_CHUNK = 8192


def taxonomy_scores(
    tree: Hierarchy, measure: str, first: Ints, second: Ints, *, related: bool = False
) -> Floats:
    """The score of each pair of rows. With `related`, pairs that meet only at the simulated root get 0."""
    node, scores = np.asarray(tree.node), np.zeros(len(first))
    for at in range(0, len(first), _CHUNK):
        chunk = slice(at, at + _CHUNK)
        pairs = _Pairs(tree, node[first[chunk]], node[second[chunk]])
        kept = pairs.joined if related else slice(None)
        scores[chunk][kept] = getattr(pairs, measure)()[kept]
    return scores


def _common_ancestors(tree: Hierarchy, a: Ints, b: Ints) -> tuple[Ints, Ints, Ints]:
    """What `common_entries` gives, from a merge that goes down from the roots.

    A common ancestor's hypernyms are common too, so the merge ends at the first depth that has none.
    """
    start, ancestor, min_depth = map(np.asarray, (tree.start, tree.ancestor, tree.min_depth))
    ends = start[a + 1] - np.intp(1), start[b + 1] - np.intp(1)
    merging: list[Ints] = [np.arange(len(a)), *ends, start[a], start[b], np.zeros(len(a), np.int32)]
    found = []
    while len(merging[0]):
        pair, mine, theirs, my_last, their_last, deepest = merging
        first, second = ancestor[mine], ancestor[theirs]
        depth, hits = min_depth.take(np.minimum(first, second)), np.flatnonzero(first == second)
        found.append((pair[hits], mine[hits], theirs[hits]))
        deepest[hits] = depth[hits] + 1
        mine -= first >= second
        theirs -= second >= first
        left = np.flatnonzero((depth <= deepest) & (mine >= my_last) & (theirs >= their_last))
        merging = [column[left] for column in merging]
    pair, mine, theirs = map(np.concatenate, zip(*reversed(found), strict=True))
    # A chunk's numbers fit in 16 bits, which are sorted in linear time.
    order = np.argsort(pair.astype(np.uint16), kind="stable")
    return pair[order], mine[order], theirs[order]


class _Pairs:
    def __init__(self, tree: Hierarchy, a: Ints, b: Ints) -> None:
        self.tree, self.a, self.b = tree, a, b
        start, self.ancestor = np.asarray(tree.start), np.asarray(tree.ancestor)
        for nodes in a, b:
            if len(tangled := nodes[start[nodes] == start[nodes + 1]]):
                raise tree.too_tangled(int(tangled[0]))
        self.pair, self.mine, self.theirs = _common_ancestors(tree, a, b)
        #: Where the common ancestors of each pair that has some begin, and those pairs.
        self.heads = np.flatnonzero(np.diff(self.pair, prepend=-1))
        self.joined = self.pair[self.heads]

        (pos_a, pos_b), (forest_a, forest_b) = self._ends(tree.pos), self._ends(tree.forest)
        self.same_pos, self.is_noun = pos_a == pos_b, pos_a == NOUN
        self.same_forest = (forest_a == forest_b) & (forest_a != 0)
        self.shares_root: Mask = self.same_forest & ~(self.same_pos & self.is_noun)

    def _ends(self, column: "memoryview[float]") -> tuple[Floats, Floats]:
        values = np.asarray(column)
        return values[self.a].astype(float), values[self.b].astype(float)

    def _through_root(self) -> Floats:
        return np.where(self.shares_root, np.add(*self._ends(self.tree.to_root)), np.inf)

    def _distance(self) -> Floats:
        distance, steps = self._through_root(), np.asarray(self.tree.steps)
        lengths = steps[self.mine].astype(np.int16) + steps[self.theirs]
        distance[self.joined] = np.minimum.reduceat(lengths, self.heads)
        return distance

    def path(self) -> Floats:
        return 1 / (self._distance() + 1)

    def lch(self) -> Floats:
        height = np.maximum(*self._ends(self.tree.height)) + ~self.is_noun
        return np.where(self.same_pos, np.log(np.maximum(2 * height / (self._distance() + 1), 1)), 0)

    def wup(self) -> Floats:
        tree, a, common = self.tree, self.a, self.ancestor[self.mine]
        min_depth, span = np.asarray(tree.min_depth), np.asarray(tree.span)
        chosen = self.heads.copy()
        own = np.flatnonzero(common == a[self.pair])
        place = np.searchsorted(self.joined, self.pair[own])
        tied = min_depth[common[own]] == min_depth[common[chosen[place]]]
        chosen[place[tied]] = own[tied]

        subsumer = common[chosen]
        real = (min_depth[subsumer] > 0) | (subsumer == a[self.joined]) | ~self.shares_root[self.joined]
        chosen = chosen[real]
        depth = 2.0 * np.asarray(tree.max_depth)[common[chosen]] + 2
        scores = 2 / (2 + self._through_root())
        scores[self.joined[real]] = depth / (depth + span[self.mine[chosen]] + span[self.theirs[chosen]])
        return np.where(a == self.b, 1, scores)

    def res(self) -> Floats:
        scores, information = np.zeros(len(self.a)), np.asarray(self.tree.information)
        scores[self.joined] = np.maximum.reduceat(information[self.ancestor[self.mine]], self.heads)
        return scores

    def lin(self) -> Floats:
        total = np.add(*self._ends(self.tree.information))
        scores = np.divide(2 * self.res(), total, out=np.zeros(len(total)), where=total > 0)
        return np.where(self.a == self.b, 1, np.minimum(scores, 1))

    def jcn(self) -> Floats:
        (first, second), shared = self._ends(self.tree.information), self.res()
        distance = first + second - 2 * shared
        scores = np.divide(1, distance, out=np.full(len(distance), INFINITE), where=distance > 0)
        comparable = (shared > 0) | (self.same_pos & self.same_forest)
        return np.where(self.a == self.b, INFINITE, scores * (comparable & (first > 0) & (second > 0)))
