"""A read-only rdflib graph over the triples as of the latest edit."""

import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NoReturn, cast

import pyoxigraph as ox
import rdflib
from oxrdflib import OxigraphStore
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID, ModificationException
from rdflib.query import Result

from kb.rdf.dataset import Dataset
from kb.rdf.engine import Engine
from kb.rdf.live import LiveTriples
from kb.rdf.snapshot import Snapshot
from kb.rdf.vocabulary import PREFIXES

if TYPE_CHECKING:
    from kb import KnowledgeBase


class _Scope:
    """Stands in for the database under oxrdflib, which would override FROM and pass on no functions."""

    def __init__(self, lexicon: "KnowledgeBase", borrowed: bool) -> None:
        self._lexicon, self._borrowed = lexicon, borrowed
        self._live = lexicon.store.derived(LiveTriples)
        self._selected = self._select(self._live.current())
        #: Each thread's latest query.
        self.running = threading.local()

    def _select(self, snapshot: Snapshot) -> tuple[Snapshot, Dataset]:
        return snapshot, snapshot.graphs.select(borrowed=self._borrowed)

    def _latest(self) -> tuple[Snapshot, Dataset]:
        if (snapshot := self._live.current()) is not self._selected[0]:
            self._selected = self._select(snapshot)
        return self._selected

    def quads_for_pattern(self, *pattern: Any) -> Iterator[ox.Quad]:
        # As a generator it holds the snapshot until the last quad has been read.
        snapshot, dataset = self._latest()
        yield from dataset.quads(snapshot.database, *pattern[:3])

    def named_graphs(self) -> list[Any]:
        snapshot, dataset = self._latest()
        named = dataset.named_graphs
        return list(map(ox.NamedNode, snapshot.graphs.public)) if named is None else named

    def query(self, text: str, prefixes: dict[str, str] | None = None, **options: Any) -> Any:
        engine = Engine(self._lexicon, self._live.current())
        results, functions = engine.start(
            text, (), (), self._borrowed, PREFIXES | (prefixes or {}), options.get("substitutions")
        )
        self.running.engine, self.running.functions = engine, functions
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


def to_rdflib(lexicon: "KnowledgeBase", borrowed: bool) -> rdflib.Graph:
    """The view holds the knowledge base, which keeps the generation on disk."""
    store = _ReadOnlyStore(store=cast(ox.Store, _Scope(lexicon, borrowed)))
    graph = rdflib.Graph(store, DATASET_DEFAULT_GRAPH_ID, bind_namespaces="core")
    for prefix, namespace in PREFIXES.items():
        graph.namespace_manager.bind(prefix, namespace, replace=True)
    return graph
