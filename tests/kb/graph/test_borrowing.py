"""Borrowed relations, and the extended gloss and transfer that show them."""

import random

import networkx as nx
import pytest

from kb import BadInput
from tests.support import DOG

CHAIN = ["wn30-dog hypernym wn30-canine", "wn30-canine hypernym wn30-animal", "wn30-dog mero_part wn30-tail"]


def borrowed_edges(lexicon):
    edges = lexicon.to_networkx().edges(keys=True, data="borrowed")
    return {f"{origin} {relation} {target}" for origin, target, relation, borrowed in edges if borrowed}


def test_relations_are_borrowed_with_their_inverses_past_missing_hypernyms(tiny):
    links = ["xx-sag exact wn30-dog", "xx-janvar close wn30-animal", "xx-dom exact wn30-tail"]
    assert borrowed_edges(tiny(*CHAIN, *links)) == {
        "xx-sag hypernym xx-janvar",
        "xx-janvar hyponym xx-sag",
        "xx-sag mero_part xx-dom",
        "xx-dom holo_part xx-sag",
    }


@pytest.mark.parametrize(
    "statements",
    [
        ["xx-sag inferred wn30-dog"],
        ["xx-sag.v exact wn30-dog"],
        ["xx-sag exact wn30-dog", "xx-sag instance_hypernym xx-own"],
        ["xx-janvar exact wn30-dog"],
        ["xx-sag exact wn30-dog", "xx-janvar hypernym xx-sag"],
    ],
    ids=["inferred", "across parts of speech", "has its own", "loop", "cycle"],
)
def test_nothing_is_borrowed(tiny, statements):
    assert borrowed_edges(tiny(*CHAIN, "xx-janvar exact wn30-animal", *statements)) == set()


@pytest.mark.parametrize("seed", range(5))
def test_many_to_many_links_make_no_cycle(tiny, seed):
    rng = random.Random(seed)
    tree = [f"wn30-{n} hypernym wn30-{rng.randrange(n)}" for n in range(1, 20)]
    lexicon = tiny(*tree, *(f"xx-{rng.randrange(10)} exact wn30-{rng.randrange(20)}" for _ in range(25)))
    upward = [edge.split()[::2] for edge in borrowed_edges(lexicon) if "hypernym" in edge]
    assert upward
    assert nx.is_directed_acyclic_graph(nx.DiGraph(upward))


def test_an_extended_gloss_groups_every_kind_of_neighbour(tiny):
    more = [
        "wn30-lassie instance_hypernym wn30-dog",
        "wn30-pack mero_member wn30-dog",
        "wn30-dog also wn30-x",
    ]
    gloss = tiny(*CHAIN, *more, definitions={"wn30-dog": "barks", "wn30-tail": "wags"}).extended_gloss(
        "wn30-dog"
    )
    groups = gloss.hypernym, gloss.hyponym, gloss.meronym, gloss.holonym
    assert [[item.lemmas[0] for item in group] for group in groups] == [
        ["canine"],
        ["lassie"],
        ["tail"],
        ["pack"],
    ]
    assert (gloss.gloss, gloss.meronym[0].definition) == ("barks", "wags")


def test_a_persian_extended_gloss_is_borrowed(mini):
    assert {(item.lang, item.borrowed) for item in mini.extended_gloss("fa-02084071-n").hypernym} == {
        ("fa", True)
    }
    assert mini.extended_gloss("fa-02084071-n", borrowed=False).hypernym == []


def test_transfer_goes_through_wordnet_by_the_weakest_link(tiny):
    lexicon = tiny(*CHAIN, "yy-hund close wn30-dog", "zz-chien exact wn30-dog", "xx-sag exact wn30-dog")
    assert [(found.id, found.link, found.via) for found in lexicon.transfer("xx-sag").equivalents] == [
        ("wn30-dog", "exact", None),
        ("zz-chien", "exact", "wn30-dog"),
        ("yy-hund", "close", "wn30-dog"),
    ]
    assert [found.id for found in lexicon.transfer("xx-sag", "yy").equivalents] == ["yy-hund"]


def test_transfer_to_a_language(mini):
    assert mini.transfer(DOG, "fa").equivalents[0].lemmas[0] == "سگ"
    with pytest.raises(BadInput, match="Choose from: en, fa, wn30"):
        mini.transfer(DOG, "de")
