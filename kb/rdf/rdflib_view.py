"""A read-only rdflib graph over a generation's triples."""

import threading
from collections.abc import Iterator
from typing import Any, NoReturn, cast

import pyoxigraph as ox
import rdflib
from oxrdflib import OxigraphStore
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID, ModificationException
from rdflib.query import Result

from kb.rdf.engine import Engine
from kb.rdf.vocabulary import PREFIXES


class _Scope:
    """Stands in for the database under oxrdflib, which would override FROM and pass on no functions."""

    def __init__(self, engine: Engine, borrowed: bool) -> None:
        self._engine, self._borrowed = engine, borrowed
        self._dataset = engine.graphs.select(borrowed=borrowed)
        #: Each thread's latest query.
        self.running = threading.local()

    def quads_for_pattern(self, *pattern: Any) -> Iterator[ox.Quad]:
        return self._dataset.quads(self._engine.database, *pattern[:3])

    def named_graphs(self) -> list[Any]:
        named = self._dataset.named_graphs
        return list(map(ox.NamedNode, self._engine.graphs.public)) if named is None else named

    def query(self, text: str, prefixes: dict[str, str] | None = None, **options: Any) -> Any:
        results, functions = self._engine.start(
            text, (), (), self._borrowed, PREFIXES | (prefixes or {}), options.get("substitutions")
        )
        self.running.functions = functions
        return results


class _ReadOnlyStore(OxigraphStore):
    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise ModificationException

    add = addN = remove = update = add_graph = remove_graph = _refuse

    def query(self, *arguments: Any, **options: Any) -> Result:
        result = super().query(*arguments, **options)
        len(result)  # Reads the rows, so that every function has been called.
        cast(_Scope, self._inner).running.functions.raise_failure()
        return result

    def __len__(self, context: rdflib.Graph | None = None) -> int:
        rows = self._inner.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")
        assert isinstance(rows, ox.QuerySolutions)
        return int(next(rows)["n"].value)


def to_rdflib(engine: Engine, borrowed: bool) -> rdflib.Graph:
    """The view holds the engine, and so the knowledge base, which keeps the generation on disk."""
    store = _ReadOnlyStore(store=cast(ox.Store, _Scope(engine, borrowed)))
    graph = rdflib.Graph(store, DATASET_DEFAULT_GRAPH_ID, bind_namespaces="core")
    for prefix, namespace in PREFIXES.items():
        graph.namespace_manager.bind(prefix, namespace, replace=True)
    return graph
