"""One numbering for all edges: relations between synsets, then between senses, then links.

An edge that is followed backwards has the number `~edge`.
"""

from bisect import bisect_right
from typing import Literal

import msgspec

from kb.model import LINK_TYPES
from kb.store.reader import Edges, Store

#: Along relations, against them, or either way.
Direction = Literal["out", "in", "both"]
#: Stands for every relation, but for no link.
ALL = "all"
#: Links, as relations that a walk can follow into another lexicon.
LINK_NAMES = tuple(f"{kind}_match" for kind in LINK_TYPES)


class Edge(msgspec.Struct, omit_defaults=True):
    """`source` has `target` as its `relation`, whichever way it was followed."""

    source: str
    relation: str
    target: str
    borrowed: bool
    #: The source that states the relation or, if it is borrowed, that lent it.
    stated_by: str
    #: Set for a relation between senses.
    source_lemma: str | None = None
    target_lemma: str | None = None


def tables(store: Store) -> tuple[Edges, Edges, Edges]:
    return store.relations, store.sense_relations, store.links


def numbered_edge(store: Store, number: int) -> Edge:
    number = max(number, ~number)
    for table in tables(store):
        if number < len(table.target):
            break
        number -= len(table.target)
    return stored_edge(store, table, number)


def stored_edge(store: Store, table: Edges, number: int) -> Edge:
    ends = bisect_right(table.start, number) - 1, table.target[number]
    lemmas = []
    if table is store.sense_relations:
        lemmas = [store.sense(sense).lemma for sense in ends]
        ends = store.sense_synset[ends[0]], store.sense_synset[ends[1]]
    name = (LINK_NAMES if table is store.links else store.relation_names)[table.type[number]]
    stated_by = store.sources[table.source[number]].name
    return Edge(store.id(ends[0]), name, store.id(ends[1]), bool(table.borrowed[number]), stated_by, *lemmas)
