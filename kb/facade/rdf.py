"""SPARQL and the rdflib view."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from kb.facade.core import Core

if TYPE_CHECKING:
    import rdflib

    from kb.rdf.pool import QueryPool
    from kb.rdf.query import QueryResult


class Rdf(Core):
    def sparql(
        self,
        query: str,
        *,
        accept: Sequence[str] = (),
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
        borrowed: bool = True,
    ) -> QueryResult:
        """Run a read-only query in a worker process. `accept` lists media types, best first."""
        from kb.rdf.query import Query

        return self._queries.run(
            Query(query, list(accept), list(default_graphs), list(named_graphs), borrowed)
        )

    def to_rdflib(self, *, borrowed: bool = True) -> rdflib.Graph:
        """A read-only rdflib graph over the store; nothing is copied."""
        from kb.rdf.rdflib_view import to_rdflib

        return to_rdflib(self.store, borrowed, owner=self)

    @cached_property
    def _queries(self) -> QueryPool:
        from kb.rdf.pool import QueryPool

        pool = QueryPool(self.store.generation, self.limits)
        self.store.on_release.callback(pool.close)
        return pool
