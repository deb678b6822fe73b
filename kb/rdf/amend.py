"""Remove triples from a copy of the store, and load others into it.

A process of its own does so, because a server's worker would keep the memory that Oxigraph writes with.
"""

from collections.abc import Iterable
from pathlib import Path

import msgspec
import pyoxigraph as ox

from kb import apart
from kb.rdf.classifiers import PARTS
from kb.rdf.dataset import part_name
from kb.rdf.vocabulary import CLASSIFIERS, HEADER, ID, expand, iri
from kb.store.disk import naming_full_disk

#: Bytes of Turtle per load, which bound the memory. After many loads, RocksDB rewrites all the linked tables.
_BATCH = 16_000_000
_PARTS = {ox.NamedNode(expand(name)) for name in PARTS}
_KILLED = "Adding the edits to the graph was cut short, perhaps for lack of memory. Try again."


class Amendment(msgspec.Struct):
    folder: str
    #: What to remove: the ids of examples, and statements in any graph.
    examples: list[str]
    statements: list[str]
    #: By a graph's name under `id:`, the file of the statements that it gains.
    files: dict[str, str]


def amend(amendment: Amendment) -> None:
    apart.result(apart.start(__name__, amendment, _KILLED))


def _do(amendment: Amendment, _: apart.Progress) -> None:
    with naming_full_disk():
        database = ox.Store(amendment.folder)
        _remove_examples(database, amendment.examples)
        _remove_statements(database, amendment.statements)
        for name, path in amendment.files.items():
            _load(database, name, Path(path))
        database.flush()


def _load(database: ox.Store, name: str, path: Path) -> None:
    graphs: list[ox.NamedNode | ox.DefaultGraph] = [ox.NamedNode(ID + name), ox.DefaultGraph()]
    if database.contains_named_graph(own_part := ox.NamedNode(ID + part_name(name))):
        graphs.append(own_part)
    with path.open("rb") as file:
        while text := file.read(_BATCH):
            turtle = HEADER.encode() + text + file.readline()
            for graph in graphs:
                database.bulk_load(turtle, ox.RdfFormat.TURTLE, to_graph=graph, lenient=True)


def _remove_examples(database: ox.Store, ids: Iterable[str]) -> None:
    pending = [ox.NamedNode(iri(id)) for id in ids]
    for node in pending:
        for quad in list(database.quads_for_pattern(node, None, None, ox.NamedNode(ID + CLASSIFIERS))):
            database.remove(quad)
            database.remove(ox.Quad(quad.subject, quad.predicate, quad.object))
            if quad.predicate in _PARTS and isinstance(quad.object, ox.NamedNode):
                pending.append(quad.object)


def _remove_statements(database: ox.Store, statements: Iterable[str]) -> None:
    for quad in ox.parse("".join([HEADER, *statements]), ox.RdfFormat.TURTLE, lenient=True):
        for held in list(database.quads_for_pattern(quad.subject, quad.predicate, quad.object)):
            database.remove(held)


if __name__ == "__main__":
    apart.serve(Amendment, _do)
