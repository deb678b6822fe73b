"""The graph of a chosen set of relations, and breadth-first search in it."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kb.relations import expand
from kb.store.reader import Store

#: Above this many synsets in a level, numpy's cost per call is less than Python's cost per edge.
_WIDE_LEVEL = 150


class Adjacency:
    """The edges of some relations, as compressed sparse rows."""

    def __init__(self, store: Store, relations: tuple[str, ...], borrowed: bool) -> None:
        names = expand(relations, store.relation_names)
        wanted = np.array([name in names for name in store.relation_names], bool)
        chosen = wanted[np.asarray(store.relations.type)]
        if not borrowed:
            chosen &= np.asarray(store.relations.borrowed) == 0
        #: For each edge, its number in `store.relations`.
        self.edge = np.flatnonzero(chosen).astype(np.int32).data
        self.target = np.asarray(store.relations.target)[chosen].data
        self.start = np.searchsorted(self.edge, store.relations.start).astype(np.int32).data

    def levels(self, origin: int, depth: int | None = None) -> list[list[int]]:
        """The synsets one step from `origin`, two steps, and so on. Each comes once, and `origin` never."""
        start, target = self.start, self.target
        levels: list[list[int]] = []
        seen, level = {origin}, [origin]
        while len(levels) != depth:
            if len(level) > _WIDE_LEVEL:
                return self._wide_levels(levels, list(seen), depth)
            found = []
            for row in level:
                for edge in range(start[row], start[row + 1]):
                    if (reached := target[edge]) not in seen:
                        seen.add(reached)
                        found.append(reached)
            if not found:
                break
            levels.append(level := found)
        return levels

    def _wide_levels(self, levels: list[list[int]], visited: list[int], depth: int | None) -> list[list[int]]:
        start, target = np.asarray(self.start), np.asarray(self.target)
        seen = np.zeros(len(start), bool)
        seen[visited] = True
        first_place = np.empty(len(start), np.intp)
        level = np.array(levels[-1])
        while len(levels) != depth:
            found = target[ranges(start[level], start[level + 1])]
            found = found[~seen[found]]
            # Of repeated assignments the last wins, so going backwards leaves each synset's first place.
            places = np.arange(len(found))
            first_place[found[::-1]] = places[::-1]
            level = found[first_place[found] == places]
            if not len(level):
                break
            seen[level] = True
            levels.append(level.tolist())
        return levels


def ranges(starts: NDArray[np.integer], ends: NDArray[np.integer]) -> NDArray[np.intp]:
    """Several ranges, end to end.

    >>> ranges(np.array([5, 0]), np.array([7, 1])).tolist()
    [5, 6, 0]
    """
    sizes = ends - starts
    offsets: NDArray[np.intp] = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    return offsets + np.arange(len(offsets))


def adjacencies(store: Store) -> Callable[[tuple[str, ...], bool], Adjacency]:
    """For `store.derived`: gives the adjacency of some relations, and keeps the latest few."""
    return lru_cache(16)(lambda relations, borrowed: Adjacency(store, relations, borrowed))
