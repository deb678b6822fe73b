"""Walks, glosses and transfer."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import chain, repeat
from typing import TYPE_CHECKING

from kb.errors import BadInput
from kb.facade.core import SynsetLike
from kb.facade.similarity import Measures
from kb.graph.gloss import ExtendedGloss, extended_gloss
from kb.graph.transfer import Transfer, transfer
from kb.relations import UPWARD
from kb.synset import StoredSynset

if TYPE_CHECKING:
    from collections.abc import Callable

    import networkx as nx

    from kb.graph.adjacency import Adjacency
    from kb.graph.walk import Walk


class Graph(Measures):
    def extended_gloss(self, synset: SynsetLike, *, borrowed: bool = True) -> ExtendedGloss:
        return extended_gloss(self.store, self._row(synset), borrowed)

    def transfer(self, synset: SynsetLike, to: str | None = None) -> Transfer:
        """A synset's equivalents in the language or lexicon `to`, or in all the others."""
        return transfer(self.store, self._row(synset), to)

    def closure(
        self, synset: SynsetLike, *relations: str, depth: int | None = None, borrowed: bool = True
    ) -> list[StoredSynset]:
        """Every other synset that these relations lead to, nearest first."""
        if not relations:
            raise BadInput("Name at least one relation, such as 'hypernym'")
        levels = self._adjacency(relations, borrowed).levels(self._row(synset), depth)
        return list(map(StoredSynset, repeat(self.store), chain.from_iterable(levels)))

    def walk(
        self,
        synset: SynsetLike,
        *relations: str,
        depth: int | None = None,
        limit: int = 1000,
        cursor: str | None = None,
        borrowed: bool = True,
    ) -> Walk:
        """A page of the closure with its edges, from the synset itself on. It goes up by default."""
        from kb.graph.walk import walk

        self.limits.check("max_walk_page", limit, "The page size")
        return walk(self.store, self._row(synset), relations or UPWARD, depth, limit, cursor, borrowed)

    def to_networkx(
        self,
        synsets: Iterable[SynsetLike] | None = None,
        *,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> nx.MultiDiGraph[str]:
        """A copy of the chosen synsets, of one lexicon or of all, with the edges between them."""
        from kb.graph.networkx_view import to_networkx

        rows = self.store.rows(lexicon) if synsets is None else map(self._row, synsets)
        return to_networkx(self.store, rows, borrowed)

    @cached_property
    def _adjacency(self) -> Callable[[tuple[str, ...], bool], Adjacency]:
        from kb.graph.adjacency import adjacencies

        return self.store.derived(adjacencies)
