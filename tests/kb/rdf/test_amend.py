"""Changing a copy of the triple store."""

import pyoxigraph as ox
import pytest

from kb.rdf import amend
from kb.rdf.vocabulary import ID, literal

LABELS = [f'واژهٔ {number}\n"؛' for number in range(40)]


@pytest.mark.parametrize("change", [amend.amend, lambda x: amend._do(x, print)], ids=["apart", "in batches"])
def test_a_graph_gets_every_statement_and_loses_the_removed(tmp_path, monkeypatch, change):
    monkeypatch.setattr(amend, "_BATCH", 301)
    statements, file = [f"id:x rdfs:label {literal(x)}.\n" for x in LABELS], tmp_path / "new.ttl"
    file.write_text("".join(statements), "utf-8")
    folder = str(tmp_path / "store")
    change(amend.Amendment(folder, [], [], {"a": str(file)}))
    change(amend.Amendment(folder, [], statements[:3], {}))
    found = {(quad.object.value, quad.graph_name) for quad in ox.Store.read_only(folder)}
    assert found == {(x, graph) for x in LABELS[3:] for graph in (ox.NamedNode(ID + "a"), ox.DefaultGraph())}
