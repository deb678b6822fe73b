"""The store's graph as numpy arrays, and operations on compressed sparse rows."""

from collections.abc import Container, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.model import LINK_TYPES, POS_CODES, WORDNET
from kb.store.reader import Edges, Store

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def ranges(starts: Ints, ends: Ints) -> NDArray[np.intp]:
    """Several ranges, end to end.

    >>> ranges(np.array([5, 0]), np.array([7, 1])).tolist()
    [5, 6, 0]
    """
    sizes = ends - starts
    offsets: NDArray[np.intp] = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    return offsets + np.arange(len(offsets))


def owners(start: ArrayLike) -> Ints:
    """The row of each entry.

    >>> owners([0, 2, 2, 3]).tolist()
    [0, 0, 2]
    """
    sizes = np.diff(start)
    return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)


def common_entries(start: Ints, values: Ints, first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """What pairs of sorted rows share: for each shared value, the pair and the value's two entries.

    >>> start, values = np.array([0, 2, 4]), np.array([1, 5, 0, 5])
    >>> [found.tolist() for found in common_entries(start, values, np.array([0]), np.array([1]))]
    [[0], [1], [3]]
    """
    pairs = np.arange(len(first)) << 32

    def keyed(rows: Ints) -> tuple[Ints, Ints]:
        begin, end = start[rows], start[rows + 1]
        entries = ranges(begin, end)
        return entries, np.repeat(pairs, end - begin) | values[entries]

    (mine, my_keys), (theirs, their_keys) = keyed(first), keyed(second)
    # A stable sort merges two sorted runs in linear time.
    keys = np.concatenate([my_keys, their_keys])
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    hits = np.flatnonzero(keys[1:] == keys[:-1])
    return keys[hits] >> 32, mine[order[hits]], theirs[order[hits + 1] - len(mine)]


def of_types(edges: Edges, types: Sequence[str], wanted: Container[str], borrowed: bool = True) -> Mask:
    """Which edges have a wanted type. `types` names their codes."""
    chosen: Mask = np.array([name in wanted for name in types], bool)[np.asarray(edges.type)]
    return chosen if borrowed else chosen & (np.asarray(edges.borrowed) == 0)


def in_wordnet(store: Store) -> Mask:
    """By row."""
    named = np.array([lexicon.name == WORDNET for lexicon in store.lexicons], bool)
    inside: Mask = named[np.asarray(store.synset_lexicon)]
    return inside


def parts_of_speech(store: Store) -> Ints:
    """By row, as places in `POS_CODES`."""
    codes = np.full(len(store), -1, np.int8)
    codes[np.asarray(store.sense_synset)] = store.sense_pos
    for gap in np.flatnonzero(codes < 0).tolist():
        codes[gap] = POS_CODES.index(store.record(gap).pos)
    return codes


def placement(store: Store) -> tuple[Ints, Ints, Ints]:
    """How the other lexicons join WordNet: each row's stand-in, and the two ends of the remaining links.

    A synset with one exact link has that WordNet synset as its stand-in; any other stands for itself, and
    keeps its exact links or, failing those, its close ones. Links that lend nothing are left out.
    """
    origin, target = owners(store.links.start), np.asarray(store.links.target)
    wordnet, pos = in_wordnet(store), parts_of_speech(store)
    inward = ~wordnet[origin] & wordnet[target] & (pos[origin] == pos[target])
    exact = inward & of_types(store.links, LINK_TYPES, ["exact"])
    exact_links = np.bincount(origin[exact], minlength=len(store))[origin]
    stand_in, only = np.arange(len(store), dtype=np.int32), exact & (exact_links == 1)
    stand_in[origin[only]] = target[only]
    close = inward & of_types(store.links, LINK_TYPES, ["close"])
    kept = (exact & ~only) | (close & (exact_links == 0))
    return stand_in, origin[kept], target[kept]
