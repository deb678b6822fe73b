import random

import networkx as nx
import pytest

from kb import BadInput, LimitExceeded
from tests.support import DOG, ENTITY


def ids(synsets):
    return [synset.id for synset in synsets]


@pytest.mark.parametrize("seed", range(5))
def test_depths_roots_leaves_and_paths_agree_with_networkx(tiny, seed):
    rng, nodes = random.Random(seed), [f"xx-{number}" for number in range(25)]
    graph = nx.DiGraph(rng.choices(nodes, k=2) for _ in range(35))
    lexicon = tiny(*(f"{child} hypernym {parent}" for child, parent in graph.edges))
    parts = nx.condensation(graph)
    part_of, tops = parts.graph["mapping"], {part for part in parts if not parts.out_degree(part)}
    roots = {node for node in graph if part_of[node] in tops}
    assert set(ids(lexicon.roots())) == roots
    assert set(ids(lexicon.leaves())) == {node for node in graph if not graph.in_degree(node)}
    for node in graph:
        lengths = [len(path) - 1 for path in nx.all_simple_paths(parts, part_of[node], tops)]
        assert (lexicon.min_depth(node), lexicon.max_depth(node)) == (min(lengths), max(lengths))
        whole = (
            path for path in nx.all_simple_paths(graph, node, roots) if set(graph[path[-1]]) <= set(path)
        )
        assert sorted(ids(path)[::-1] for path in lexicon.hypernym_paths(node)) == sorted(whole)


def test_persian_has_a_hierarchy_only_by_borrowing(mini):
    assert ids(mini.roots("fa", "noun")) == ["fa-00001740-n"]
    ancestry = mini.ancestry("fa-02084071-n")
    assert (ancestry.roots, ancestry.borrowed) == (["fa-00001740-n"], True)
    alone = mini.ancestry("fa-02084071-n", borrowed=False)
    assert (alone.max_depth, alone.roots, alone.borrowed) == (0, ["fa-02084071-n"], False)
    assert (mini.ancestry(DOG).roots, mini.ancestry(DOG).borrowed) == ([ENTITY], False)


def test_common_hypernyms_are_in_the_shared_lexicon_or_else_in_wordnet(mini):
    assert ids(mini.lowest_common_hypernyms("سگ", "گربه")) == ["fa-02075296-n"]
    assert ids(mini.lowest_common_hypernyms("سگ", "wn30-02121620-n")) == ["wn30-02075296-n"]
    assert mini.lowest_common_hypernyms("dog", "quickly") == []


def test_too_many_paths_are_refused(tiny):
    ladder = [f"xx-{n}{low} hypernym xx-{n + 1}{high}" for n in range(60) for low in "ab" for high in "ab"]
    lexicon = tiny(*ladder, max_paths=100)
    assert len(lexicon.hypernym_paths("xx-54a")) == 64
    with pytest.raises(LimitExceeded, match="max_paths"):
        lexicon.hypernym_paths("xx-0a")


def test_a_very_deep_hierarchy_builds_and_walks_but_is_not_measured(tiny):
    lexicon = tiny(*(f"xx-{n} hypernym xx-{n + 1}" for n in range(2000)))
    assert lexicon.max_depth("xx-0") == len(lexicon.hypernym_paths("xx-0")[0]) - 1 == 2000
    assert lexicon.similarity("xx-1750", "xx-2000", "path") == 1 / 251
    with pytest.raises(BadInput, match="xx-0 has more than 255 hypernyms"):
        lexicon.similarity("xx-0", "xx-1999")
    with pytest.raises(BadInput, match="xx-0 has more than 255 hypernyms"):
        lexicon.similarities([("xx-1999", "xx-0")])
