import msgspec
import networkx as nx

from tests.support import DOG


def test_node_link_json_and_graphml_load_as_the_induced_subgraph(mini):
    around = mini.neighbourhood(DOG, "hypernym", "hyponym", depth=2)
    view = mini.to_networkx(lexicon="wn30")
    view = nx.subgraph_view(view, filter_edge=lambda _a, _b, key: key in ("hypernym", "hyponym"))
    expected = sorted(view.subgraph(nx.single_source_shortest_path_length(view, DOG, 2)).edges)
    assert len(expected) > 8
    for graph in (
        nx.node_link_graph(msgspec.to_builtins(around), edges="edges"),
        nx.parse_graphml(around.to_graphml()),
    ):
        assert sorted(graph.edges(data="relation")) == expected
        assert graph.nodes[DOG]["depth"] == 0


def test_a_limit_keeps_the_nearest_and_says_so(mini):
    whole, part = (mini.neighbourhood(DOG, depth=3, limit=limit) for limit in (1000, 4))
    assert (part.nodes, part.graph.omitted) == (whole.nodes[:4], len(whole.nodes) - 4)
    assert {end for edge in part.edges for end in (edge.source, edge.target)} == {n.id for n in part.nodes}
    assert "more synsets are left out" in part.to_dot()


def test_text_stays_text(tiny):
    lexicon = tiny('xx-a"]; hypernym xx-b', definitions={"xx-b": '<b> & "c" \\ \x01'})
    around = lexicon.neighbourhood("xx-b", "hypernym")
    assert nx.parse_graphml(around.to_graphml()).nodes["xx-b"]["definition"] == '<b> & "c" \\ '
    assert r'tooltip="<b> &amp; \"c\" \\ "' in around.to_dot()
    assert r'  "xx-a\"];" -> "xx-b" [label="hypernym"];' in around.to_dot()
