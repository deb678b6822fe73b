import networkx as nx
import pytest

from kb.errors import SourceError
from kb.model import Link, Relation
from loaders.formats import read_source
from tests.wordnets import write


def read(graph, tmp_path):
    nx.write_graphml(graph, tmp_path / "zoo.graphml")
    return read_source(tmp_path / "zoo.graphml")


def lemmas(source):
    return {
        x.id: (x.pos, [sense.lemma for sense in x.senses]) for part in source.lexicons for x in part.synsets
    }


def test_a_graph_from_networkx(tmp_path):
    graph = nx.MultiDiGraph()
    graph.add_node(1, Label="سگ، كلب", POS="Noun", gloss="جانور", domain="farm")
    graph.add_node(2, Label="['dog', \"man's friend\"]", POS="n")
    graph.add_edge("hunting_dog.n.01", 2, type="Hypernym")
    graph.add_edge(1, 2, type="exactMatch")
    graph.add_edge(2, 1)
    source = read(graph, tmp_path)
    assert lemmas(source) == {
        "zoo-fa-1": ("n", ["سگ", "کلب"]),
        "zoo-en-2": ("n", ["dog", "man's friend"]),
        "zoo-en-hunting_dog.n.01": ("n", ["hunting dog"]),
    }
    assert source.lexicons[0].synsets[0].notes == (("domain", "farm"),)
    assert source.relations == [Relation("zoo-en-hunting_dog.n.01", "hypernym", "zoo-en-2")]
    assert source.links == [Link("zoo-fa-1", "zoo-en-2")]
    assert [skipped.reason for skipped in source.skipped] == ["the edge names no relation"]


def test_labels_in_yed_graphics_and_key_defaults(tmp_path):
    text = """<graphml xmlns:y="urn:y"><key id="g" for="node" yfiles.type="nodegraphics"/>
    <key id="r" for="edge" attr.name="relation"><default>antonym</default></key>
    <graph edgedefault="undirected">
    <node id="a"><data key="g"><y:ShapeNode><y:NodeLabel>hot</y:NodeLabel></y:ShapeNode></data></node>
    <node id="cold"/><edge source="a" target="cold"/></graph></graphml>"""
    source = read_source(write(tmp_path / "g.graphml", text))
    assert lemmas(source) == {"g-a": ("u", ["hot"]), "g-cold": ("u", ["cold"])}
    assert source.relations == [Relation("g-a", "antonym", "g-cold")]


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (nx.Graph([("dog", "animal", {"relation": "hypernym"})]), "no direction"),
        (nx.DiGraph([("dog", "animal")]), "no edge names its relation"),
        (nx.DiGraph(), "no nodes"),
    ],
)
def test_an_ambiguous_graph_is_refused(graph, cause, tmp_path):
    with pytest.raises(SourceError, match=cause):
        read(graph, tmp_path)


def test_a_graph_of_nltks_synsets_keeps_or_reports_every_attribute(tmp_path):
    graph = nx.DiGraph()
    graph.add_node("Synset('dog.n.01')", lemmas="dog", label="Rex", gloss="a pet", description="barks")
    graph.add_edge("Synset('dog.n.01')", "Synset('canine.n.02')", **{"Edge Label": "hypernyms", "weight": 1})
    source = read(graph, tmp_path)
    assert lemmas(source) == {"zoo-dog.n.01": ("n", ["dog"]), "zoo-canine.n.02": ("n", ["canine"])}
    assert source.relations == [Relation("zoo-dog.n.01", "hypernym", "zoo-canine.n.02")]
    assert dict(source.lexicons[0].synsets[0].notes) == {"label": "Rex", "description": "barks"}
    assert source.notes == (("not kept", "the weight of edges (1)"),)
