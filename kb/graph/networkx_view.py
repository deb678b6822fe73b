"""Synsets and their relations as a networkx graph."""

from collections.abc import Iterable

import networkx as nx

from kb.graph.edges import LINK_NAMES
from kb.store.reader import Store
from kb.synset import summary_fields


def to_networkx(store: Store, rows: Iterable[int], borrowed: bool = True) -> "nx.MultiDiGraph[str]":
    """Nodes are synset ids. Edges are keyed by relation, and links by `exact_match` and the like."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    ids = {}
    for row in rows:
        fields = summary_fields(store, row)
        ids[row] = fields.pop("id")
        graph.add_node(ids[row], **fields)
    for edges, names in (store.relations, store.relation_names), (store.links, LINK_NAMES):
        for row, origin in ids.items():
            for edge in edges.of(row):
                target, is_borrowed = ids.get(edges.target[edge]), bool(edges.borrowed[edge])
                if target and (borrowed or not is_borrowed):
                    name, source = names[edges.type[edge]], store.sources[edges.source[edge]].name
                    graph.add_edge(origin, target, name, relation=name, source=source, borrowed=is_borrowed)
    return graph
