"""Find where a hierarchy runs in a circle."""

from collections.abc import Iterable, Iterator

import networkx as nx


def cycles(edges: Iterable[tuple[str, str]]) -> Iterator[list[str]]:
    """One closed path for each tangle of cycles, which may hold too many to list.

    >>> list(cycles([("a", "b"), ("b", "a"), ("b", "c"), ("d", "d")]))
    [['a', 'b', 'a'], ['d', 'd']]
    """
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_edges_from(edges)
    for tangle in sorted(nx.strongly_connected_components(graph), key=min):
        path, node = dict[str, int](), min(tangle)
        if len(tangle) > 1 or graph.has_edge(node, node):
            while node not in path:
                path[node] = len(path)
                node = min(after for after in graph[node] if after in tangle)
            yield [*list(path)[path[node] :], node]
