"""Changing a copy of the triple store."""

import pyoxigraph as ox
import pytest

from kb.rdf import amend
from kb.rdf.vocabulary import ID, literal

LABELS = [f'واژهٔ {number}\n"؛' for number in range(40)]


@pytest.mark.parametrize("change", [amend.amend, amend.amend_apart])
def test_each_graph_gets_every_statement_and_loses_the_removed(tmp_path, monkeypatch, change):
    monkeypatch.setattr(amend, "_BATCH", 301)
    statements, file = [f"id:x rdfs:label {literal(x)}.\n" for x in LABELS], tmp_path / "new.ttl"
    file.write_text("".join(statements), "utf-8")
    folder = str(tmp_path / "store")
    change(amend.Amendment(folder, [], [], {str(file): ["a", "b"]}))
    change(amend.Amendment(folder, [], statements[:3], {}))
    graphs = ox.NamedNode(ID + "a"), ox.NamedNode(ID + "b"), ox.DefaultGraph()
    found = {(quad.object.value, quad.graph_name) for quad in ox.Store.read_only(folder)}
    assert found == {(label, graph) for label in LABELS[3:] for graph in graphs}
