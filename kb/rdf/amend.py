"""Remove triples from a copy of the store, and load others into it."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
import pyoxigraph as ox

from kb import apart
from kb.rdf.classifiers import PARTS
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
    #: For each file of statements, the names under `id:` of the graphs that hold them beside the default one.
    files: dict[str, list[str]]


def amend(amendment: Amendment, _: apart.Progress = lambda _: None) -> None:
    with naming_full_disk():
        database = ox.Store(amendment.folder)
        _remove_examples(database, amendment.examples)
        _remove_statements(database, amendment.statements)
        for path, names in amendment.files.items():
            graphs: list[ox.NamedNode | ox.DefaultGraph] = [ox.NamedNode(ID + name) for name in names]
            with Path(path).open("rb") as file:
                while text := file.read(_BATCH):
                    turtle = HEADER.encode() + text + file.readline()
                    for graph in *graphs, ox.DefaultGraph():
                        database.bulk_load(turtle, ox.RdfFormat.TURTLE, to_graph=graph, lenient=True)
        database.flush()


def amend_apart(amendment: Amendment) -> None:
    """A large load takes hundreds of megabytes, much of which a server's worker would never give back."""
    apart.result(apart.start(__name__, amendment, _KILLED))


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
    apart.serve(Amendment, amend)
