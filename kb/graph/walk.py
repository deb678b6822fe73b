"""Walk from a synset along chosen relations, breadth first, a page at a time."""

import zlib
from collections.abc import Sequence
from itertools import chain, islice

import msgspec

from kb.errors import BadInput, Gone
from kb.graph.adjacency import adjacencies
from kb.store.reader import Store
from kb.synset import SynsetSummary, summary_fields


class Node(SynsetSummary, kw_only=True):
    #: Steps from the start, which is at 0.
    depth: int


class Edge(msgspec.Struct):
    source: str
    relation: str
    target: str
    borrowed: bool
    #: The source that states the relation or, if it is borrowed, that lent it.
    stated_by: str


class Walk(msgspec.Struct):
    nodes: list[Node]
    #: The edges that leave this page's nodes.
    edges: list[Edge]
    #: The cursor of the next page.
    next: str | None


def walk(
    store: Store,
    row: int,
    relations: Sequence[str],
    depth: int | None,
    limit: int,
    cursor: str | None,
    borrowed: bool,
) -> Walk:
    if depth is not None and depth < 0:
        raise BadInput(f"depth must be 0 or more, not {depth}")
    if limit < 1:
        raise BadInput(f"limit must be 1 or more, not {limit}")
    graph = store.derived(adjacencies)(tuple(relations), borrowed)
    request = format(zlib.crc32(repr((store.id(row), sorted(relations), depth, borrowed)).encode()), "x")
    offset = _read_cursor(store, cursor, request) if cursor else 0

    levels = [[row], *graph.levels(row, depth)]
    rows = list(islice(chain.from_iterable(levels), offset, offset + limit))
    depths = islice(
        chain.from_iterable([steps] * len(level) for steps, level in enumerate(levels)), offset, None
    )
    nodes = [
        Node(**summary_fields(store, reached), depth=steps)
        for reached, steps in zip(rows, depths, strict=False)
    ]
    stored = store.relations
    edges = [
        Edge(
            node.id,
            store.relation_names[stored.type[edge]],
            store.id(stored.target[edge]),
            bool(stored.borrowed[edge]),
            store.sources[stored.source[edge]].name,
        )
        for reached, node in zip(rows, nodes, strict=True)
        if node.depth != depth
        for edge in graph.edge[graph.start[reached] : graph.start[reached + 1]]
    ]
    more = offset + limit < sum(map(len, levels))
    return Walk(nodes, edges, f"{store.generation.name}.{request}.{offset + limit}" if more else None)


def _read_cursor(store: Store, cursor: str, request: str) -> int:
    match cursor.split("."):
        case [generation, walked, offset] if walked == request and offset.isdecimal() and len(offset) < 12:
            if generation != store.generation.name:
                raise Gone(
                    "The knowledge base has been rebuilt since this cursor was made. Start the walk again."
                )
            return int(offset)
    raise BadInput(
        "This cursor is not from this walk. Send the `next` of its last page, with the same parameters."
    )
