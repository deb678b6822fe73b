"""The synsets around one and the edges between them, as node-link JSON, GraphML or DOT."""

import re
from collections.abc import Sequence
from itertools import islice

import msgspec

from kb.graph.edges import Direction, Edge
from kb.graph.paging import check_depth, check_limit
from kb.graph.walk import Node, distinct_edges, nodes, with_depths
from kb.store.reader import Store

#: What XML cannot carry, even escaped.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n", "\r": ""})


class Extent(msgspec.Struct):
    centre: str
    #: How many more synsets were within reach than the limit allowed. The farthest are left out.
    omitted: int


class Neighbourhood(msgspec.Struct):
    """As JSON, this is what `networkx.node_link_graph` and D3 read."""

    graph: Extent
    nodes: list[Node]
    edges: list[Edge]
    directed: bool = True
    multigraph: bool = True

    def to_graphml(self) -> str:
        import networkx as nx

        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        graph.graph.update(_attributes(self.graph))
        for node in self.nodes:
            graph.add_node(node.id, label=_CONTROL.sub("", _label(node)), **_attributes(node, "id"))
        for number, edge in enumerate(self.edges):
            attributes = _attributes(edge, "source", "target")
            graph.add_edge(edge.source, edge.target, f"e{number}", label=attributes["relation"], **attributes)
        lines = nx.generate_graphml(graph)
        return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, ""])

    def to_dot(self) -> str:
        """Borrowed edges are dashed."""
        lines = [f"digraph {_quoted(self.graph.centre)} {{", "  node [shape=box];"]
        if self.graph.omitted:
            lines.append(f'  label="{self.graph.omitted:,} more synsets are left out";')
        for node in self.nodes:
            label, style = _quoted(_label(node)), "" if node.depth else ", style=bold"
            lines.append(f"  {_quoted(node.id)} [label={label}, tooltip={_quoted(node.definition)}{style}];")
        for edge in self.edges:
            label, style = _quoted(edge.relation), ", style=dashed" if edge.borrowed else ""
            lines.append(f"  {_quoted(edge.source)} -> {_quoted(edge.target)} [label={label}{style}];")
        return "\n".join([*lines, "}", ""])


def neighbourhood(
    store: Store,
    row: int,
    relations: Sequence[str],
    depth: int | None,
    limit: int,
    borrowed: bool,
    direction: Direction,
) -> Neighbourhood:
    from kb.graph.adjacency import adjacencies

    check_depth(depth)
    check_limit(limit)
    graph = store.derived(adjacencies)(tuple(relations), borrowed, direction)
    levels = [[row], *graph.levels(row, depth)]
    reached = dict(islice(with_depths(levels), limit))
    inside = (edge for origin in reached for target, edge in graph.leaving(origin) if target in reached)
    extent = Extent(store.id(row), sum(map(len, levels)) - len(reached))
    return Neighbourhood(extent, nodes(store, reached.items()), distinct_edges(store, inside))


def _label(node: Node) -> str:
    return ", ".join(node.lemmas[:3]) or node.paraphrase or node.id


def _attributes(record: msgspec.Struct, *omitted: str) -> dict[str, str | int]:
    """GraphML has no lists and no null."""
    fields = {name: value for name, value in msgspec.to_builtins(record).items() if name not in omitted}
    flat = {name: ", ".join(value) if isinstance(value, list) else value for name, value in fields.items()}
    return {
        name: _CONTROL.sub("", value) if isinstance(value, str) else value for name, value in flat.items()
    }


def _quoted(text: str) -> str:
    return f'"{_CONTROL.sub("", text).translate(_DOT_ESCAPES)}"'
