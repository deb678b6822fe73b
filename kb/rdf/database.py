"""Keep a generation's Oxigraph database: one named graph per source, and their union as the default graph.

The union is stored, because Oxigraph's own union counts a triple once per graph and overrides FROM.
For the union of only some graphs, see dataset.py.
"""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pyoxigraph as ox

from kb.rdf.classifiers import built_in_statements
from kb.rdf.dataset import find_overlaps, is_part, split
from kb.rdf.triples import graph_statements
from kb.rdf.vocabulary import BUILT_IN_CLASSIFIERS, ID, PREFIXES
from kb.store.reader import Store

PART = "triples"

HEADER = "".join(f"@prefix {prefix}: <{namespace}>.\n" for prefix, namespace in PREFIXES.items())
#: Statements per bulk load, which bounds the memory that a build takes.
_CHUNK = 80_000
#: Up to this size, mending a changed graph is quicker than loading everything anew.
_MAX_MENDED_BYTES = 40_000_000


class _Graph(msgspec.Struct):
    digest: str
    size: int


def database_folder(generation: Path) -> Path:
    return generation / PART / "oxigraph"


def open_database(generation: Path) -> ox.Store:
    return ox.Store.read_only(str(database_folder(generation)))


def write_database(store: Store, folder: Path, previous: Path | None) -> None:
    """Write the database. What is unchanged since `previous` is shared with it."""
    statements = graph_statements(store)
    statements |= split(statements, find_overlaps(statements))
    statements[BUILT_IN_CLASSIFIERS] = built_in_statements(store)
    chunks = {name: _chunks(statements.pop(name)) for name in list(statements)}
    graphs = {name: _describe(parts) for name, parts in chunks.items()}

    old: dict[str, _Graph] = {}
    if previous:
        old = msgspec.json.decode((previous / "graphs.json").read_bytes(), type=dict[str, _Graph])
    changed = [name for name in old if old[name] != graphs.get(name)]
    sizes = [graph.size for name in changed for graph in (old[name], graphs.get(name)) if graph]
    if previous and max(sizes, default=0) <= _MAX_MENDED_BYTES:
        open_database(previous.parent).backup(folder / "oxigraph")
    else:
        old, changed = {}, []

    database = ox.Store(folder / "oxigraph")
    for name in changed:
        _mend(database, ox.NamedNode(ID + name), chunks.get(name, []))
    with ThreadPoolExecutor(2) as pool:
        loads = [
            pool.submit(database.bulk_load, chunk, ox.RdfFormat.TURTLE, to_graph=graph, lenient=True)
            for name in chunks
            if name not in old
            for chunk in chunks[name]
            for graph in _targets(ox.NamedNode(ID + name))
        ]
        try:
            for load in loads:
                load.result()
        finally:
            pool.shutdown(cancel_futures=True)
    database.flush()
    if not old:
        database.optimize()
    (folder / "graphs.json").write_bytes(msgspec.json.encode(graphs))


def _targets(graph: ox.NamedNode) -> list[ox.NamedNode | ox.DefaultGraph]:
    return [graph] if is_part(graph.value) else [graph, ox.DefaultGraph()]


def _chunks(statements: list[str]) -> list[bytes]:
    return [
        (HEADER + "".join(statements[at : at + _CHUNK])).encode() for at in range(0, len(statements), _CHUNK)
    ]


def _describe(chunks: list[bytes]) -> _Graph:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return _Graph(digest.hexdigest(), sum(map(len, chunks)))


def _mend(database: ox.Store, graph: ox.NamedNode, chunks: list[bytes]) -> None:
    """Make a graph hold exactly these triples, and keep the default graph the union."""
    wanted = {quad.triple for chunk in chunks for quad in ox.parse(chunk, ox.RdfFormat.TURTLE, lenient=True)}
    held = {quad.triple for quad in database.quads_for_pattern(None, None, None, graph)}
    for triple in held - wanted:
        terms = triple.subject, triple.predicate, triple.object
        database.remove(ox.Quad(*terms, graph))
        holders = [quad.graph_name for quad in database.quads_for_pattern(*terms)]
        if not any(isinstance(holder, ox.NamedNode) and not is_part(holder.value) for holder in holders):
            database.remove(ox.Quad(*terms))
    database.bulk_extend(
        ox.Quad(triple.subject, triple.predicate, triple.object, name)
        for triple in wanted - held
        for name in _targets(graph)
    )
    if not wanted:
        database.remove_graph(graph)
