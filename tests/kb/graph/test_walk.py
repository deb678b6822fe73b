"""Closures, walks and shortest paths, against networkx on random graphs and on WordNet."""

import random
from itertools import pairwise

import networkx as nx
import pytest

from kb import BadInput, Gone, LimitExceeded
from kb.graph.adjacency import Adjacency
from kb.graph.upward import Upward
from kb.relations import INVERSE, UPWARD
from tests.support import DOG, ENTITY

RELATIONS = ("hypernym", "mero_part", "also", "similar")


def ids(synsets):
    return [synset.id for synset in synsets]


def random_statements(rng, size, edges):
    nodes = [f"xx-{number}" for number in range(size)]
    return nodes + [f"{rng.choice(nodes)} {rng.choice(RELATIONS)} {rng.choice(nodes)}" for _ in range(edges)]


def oracle(statements, relations, direction):
    """Made from the statements alone, so it shares nothing with the store."""
    graph = nx.DiGraph()
    graph.add_nodes_from(statement for statement in statements if " " not in statement)
    for first, kind, second in (statement.split() for statement in statements if " " in statement):
        if kind in relations:
            graph.add_edge(first, second)
        if INVERSE.get(kind) in relations:
            graph.add_edge(second, first)
    if direction == "both":
        return graph.to_undirected(as_view=True)
    return graph if direction == "out" else graph.reverse(copy=False)


@pytest.mark.parametrize("direction", ["out", "in", "both"])
@pytest.mark.parametrize(("size", "edges"), [(12, 25), (40, 60), (700, 3500)])
def test_walks_and_paths_agree_with_networkx_on_graphs_with_cycles(tiny, size, edges, direction):
    rng = random.Random(size)
    statements = random_statements(rng, size, edges)
    lexicon = tiny(*statements)
    for _ in range(10):
        relations = rng.sample([*RELATIONS, "hyponym"], rng.randint(1, 4))
        graph, depth = oracle(statements, relations, direction), rng.choice([None, 0, 1, 3])
        start, goal = rng.choices(statements[:size], k=2)
        distances = nx.single_source_shortest_path_length(graph, start, depth)
        walk = lexicon.walk(start, *relations, depth=depth, direction=direction)
        assert {node.id: node.depth for node in walk.nodes} == distances
        assert (
            ids(lexicon.closure(start, *relations, depth=depth, direction=direction)) == ids(walk.nodes)[1:]
        )

        path = lexicon.shortest_path(start, goal, *relations, direction=direction)
        assert path.length == nx.single_source_shortest_path_length(graph, start).get(goal)
        for (here, there), edge in zip(pairwise(ids(path.nodes)), path.edges, strict=True):
            assert graph.has_edge(here, there)
            assert (edge.source, edge.target) == ((there, here) if edge.source != here else (here, there))
            stated = f"{edge.source} {edge.relation} {edge.target}"
            assert (
                stated in statements or f"{edge.target} {INVERSE[edge.relation]} {edge.source}" in statements
            )


def test_paths_among_dead_ends_are_shortest(tiny):
    rng = random.Random(3)
    nodes = [f"xx-{number}" for number in range(30)]
    statements = [f"{node} hypernym {rng.choice(nodes[:at])}" for at, node in enumerate(nodes) if at % 9]
    statements = [*nodes, *statements, "xx-29 hypernym xx-7", "xx-18 hypernym xx-27"]
    lexicon = tiny(*statements)
    for direction in "out", "both":
        for start, lengths in nx.shortest_path_length(oracle(statements, ["hypernym"], direction)):
            for goal in nodes:
                path = lexicon.shortest_path(start, goal, "hypernym", direction=direction)
                assert path.length == lengths.get(goal)


@pytest.mark.parametrize("borrowed", [True, False])
def test_upward_steps_are_those_of_the_adjacency(mini, borrowed):
    for relations in UPWARD, UPWARD[:1]:
        plain, indexed = Upward(mini.store, relations, borrowed), Adjacency(mini.store, relations, borrowed)
        for row in mini.store.rows():
            assert list(plain.leaving(row)) == list(indexed.leaving(row))
            assert plain.levels(row, 3) == indexed.levels(row, 3)


@pytest.mark.parametrize("borrowed", [True, False])
def test_the_networkx_view_is_the_graph_that_add_edge_makes(mini, borrowed):
    chosen = ids(random.Random(2).sample(mini.all_synsets(), 200))
    view, plain = mini.to_networkx(chosen + chosen[:5], borrowed=borrowed), nx.MultiDiGraph()
    plain.add_nodes_from((id, view.nodes[id]) for id in chosen)
    for id in chosen:
        for edge in mini.walk(id, "all", "exact_match", "close_match", depth=1, borrowed=borrowed).edges:
            if edge.target in plain and not edge.source_lemma:
                fields = {"relation": edge.relation, "source": edge.stated_by, "borrowed": edge.borrowed}
                plain.add_edge(id, edge.target, edge.relation, **fields)
    assert plain.size() > 50
    assert nx.utils.graphs_equal(view, plain)
    assert nx.utils.graphs_equal(view.reverse(copy=False).copy(), plain.reverse())
    view.remove_edges_from(list(view.edges))
    assert not view.in_edges


@pytest.mark.parametrize("borrowed", [True, False])
def test_closures_agree_with_the_networkx_view(mini, borrowed):
    view = mini.to_networkx(borrowed=borrowed)
    for relation in "hypernym", "hyponym", "exact_match":
        graph = nx.subgraph_view(view, filter_edge=lambda _a, _b, key, wanted=relation: key == wanted)
        for start in random.Random(1).sample(list(view), 40):
            assert set(ids(mini.closure(start, relation, borrowed=borrowed))) == nx.descendants(graph, start)


def test_the_networkx_view_says_what_is_borrowed(mini):
    view = mini.to_networkx([DOG, "wn30-02083346-n", "fa-02084071-n", "fa-02083346-n"])
    assert len(view) == 4
    assert view.nodes[DOG]["lemmas"][0] == "dog"
    assert view[DOG]["wn30-02083346-n"]["hypernym"]["borrowed"] is False
    edge = view["fa-02084071-n"]["fa-02083346-n"]["hypernym"]
    assert (edge["borrowed"], edge["source"]) == (True, "wn30")
    assert set(mini.to_networkx(lexicon="fa")) == set(ids(mini.all_synsets("fa")))


def test_pages_add_up_to_the_whole_walk(mini):
    whole, nodes, edges, cursor = mini.walk(ENTITY, "hyponym"), [], [], None
    while cursor or not nodes:
        page = mini.walk(ENTITY, "hyponym", limit=17, cursor=cursor)
        nodes, edges, cursor = nodes + page.nodes, edges + page.edges, page.next
    assert len(nodes) > 100
    assert (nodes, edges) == (whole.nodes, whole.edges)


def test_a_cursor_belongs_to_one_walk_and_one_generation(tiny):
    old, new = (tiny("xx-a hypernym xx-b") for _ in range(2))
    cursor = old.walk("xx-a", limit=1).next
    with pytest.raises(BadInput, match="not from this request"):
        old.walk("xx-a", cursor=cursor, direction="in")
    with pytest.raises(Gone):
        new.walk("xx-a", cursor=cursor)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"depth": -1}, BadInput),
        ({"limit": 0}, BadInput),
        ({"limit": 10**9}, LimitExceeded),
        ({"direction": "up"}, BadInput),
    ],
)
def test_bad_options_are_refused(mini, options, error):
    for method in mini.walk, mini.neighbourhood:
        with pytest.raises(error):
            method(DOG, **options)


def test_the_cycle_through_restrain_ends(lexicon):
    restrain = lexicon.synsets("restrain", pos="v")[0]
    below = ids(lexicon.closure(restrain, "hyponym"))
    assert "wn30-02423762-v" in set(below) & set(ids(lexicon.closure(restrain, "hypernym")))
    assert len(below) == len(set(below))
    assert restrain.id not in below
    assert lexicon.min_depth(restrain) == lexicon.max_depth("wn30-02423762-v") > 0
    assert lexicon.hypernym_paths(restrain)[0][-1] == restrain
    for measure in "path", "wup", "lch", "res", "lin", "jcn", "lesk", "vector", "ppr":
        assert lexicon.similarity(restrain, below[0], measure) > 0


def test_the_topic_domain_closure_of_computer_ends(lexicon):
    computer = lexicon.synsets("computer")[0]
    assert [synset.lemmas[0] for synset in lexicon.closure(computer, "domain_topic")] == ["computer science"]


def test_relations_between_senses_join_their_synsets(mini):
    edge = mini.walk(mini.synsets("hot")[0], "antonym").edges[0]
    assert (edge.source_lemma, edge.relation, edge.target_lemma) == ("hot", "antonym", "cold")


def test_persian_senses_borrow_antonyms(mini):
    steps = mini.sense_relations("گرم", "antonym").relations
    assert ("سرد", True) in {(step.target.lemma, step.borrowed) for step in steps}
    assert mini.sense_relations("گرم", "antonym", borrowed=False).relations == []


def test_a_walk_and_sparql_find_a_persian_antonym(mini):
    warm = mini.synsets("گرم")[0]
    (cold,) = mini.closure(warm, "antonym")
    assert "سرد" in cold.lemmas
    assert mini.closure(warm, "antonym", borrowed=False) == []
    query = f"ASK {{ id:{warm.id} wn:antonym id:{cold.id} }}"
    assert [mini.sparql(query, borrowed=x).json()["boolean"] for x in (True, False)] == [True, False]


def test_a_walk_between_senses_ends(mini):
    steps = mini.sense_relations("hot%3:00:01::", "antonym", depth=None).relations
    assert [(step.target.lemma, step.depth) for step in steps] == [("cold", 1), ("hot", 2)]


def test_paths_cross_lexicons_by_links_that_are_not_inferred(tiny):
    lexicon = tiny(
        *("wn30-dog also wn30-bone", "wn30-bone also wn30-cat"),
        *("xx-sag exact wn30-dog", "xx-gorbe close wn30-cat", "xx-chiz inferred wn30-cat"),
    )
    across = lexicon.shortest_path("gorbe", "dog", borrowed=False)
    assert [edge.relation for edge in across.edges] == ["close_match", "also", "also"]
    assert across.edges[1].target == "wn30-cat"
    within = lexicon.shortest_path("sag", "gorbe")
    assert (within.length, within.borrowed) == (4, True)
    assert lexicon.shortest_path("sag", "gorbe", borrowed=False).length is None
    assert lexicon.shortest_path("chiz", "cat").length is None
