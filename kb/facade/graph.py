"""Walks, glosses and transfer."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from kb.errors import BadInput
from kb.facade.core import SynsetLike
from kb.facade.taxonomy import Taxonomy
from kb.graph.edges import ALL, Direction
from kb.graph.gloss import ExtendedGloss, extended_gloss
from kb.graph.terms import Term
from kb.graph.transfer import Transfer, transfer
from kb.relations import UPWARD
from kb.synset import StoredSynset
from kb.translate.glossaries.synsets import drop_deleted

if TYPE_CHECKING:
    import networkx as nx

    from kb.graph.adjacency import Adjacencies
    from kb.graph.neighbourhood import Neighbourhood
    from kb.graph.sense_relations import SenseRelations
    from kb.graph.shortest_path import ShortestPath
    from kb.graph.walk import Walk


class Graph(Taxonomy):
    def extended_gloss(self, synset: SynsetLike, *, borrowed: bool = True) -> ExtendedGloss:
        return extended_gloss(self.store, self._row(synset), borrowed)

    def transfer(self, synset: SynsetLike, to: str | None = None) -> Transfer:
        """A synset's equivalents in the language or lexicon `to`, or in all the others."""
        found = transfer(self.store, self._row(synset), to)
        drop_deleted(self.store, found.synset, found.equivalents)
        return found

    def closure(
        self,
        synset: SynsetLike,
        *relations: str,
        depth: int | None = None,
        direction: Direction = "out",
        borrowed: bool = True,
    ) -> list[StoredSynset]:
        """Every other synset that these relations lead to, nearest first."""
        if not relations:
            raise BadInput("Name at least one relation, such as 'hypernym'")
        store, found = self.store, []
        # In Python 3.11, a comprehension's own call is a tenth of the time of one step.
        for row in self._adjacency(relations, borrowed, direction).reached(self._row(synset), depth):
            found.append(StoredSynset(store, row))
        return found

    def walk(
        self,
        synset: SynsetLike,
        *relations: str,
        depth: int | None = None,
        direction: Direction = "out",
        limit: int = 1000,
        cursor: str | None = None,
        borrowed: bool = True,
    ) -> Walk:
        """A page of the closure with its edges, from the synset itself on. It goes up by default."""
        from kb.graph.walk import walk

        self.limits.check("max_walk_page", limit, "The page size")
        return walk(
            self.store, self._row(synset), relations or UPWARD, depth, limit, cursor, borrowed, direction
        )

    def neighbourhood(
        self,
        synset: SynsetLike,
        *relations: str,
        depth: int | None = 1,
        direction: Direction = "both",
        limit: int = 1000,
        borrowed: bool = True,
    ) -> Neighbourhood:
        """The nearest synsets by these relations, or by all, with every such edge between them."""
        from kb.graph.neighbourhood import neighbourhood

        self.limits.check("max_walk_page", limit, "The number of synsets asked for")
        return neighbourhood(
            self.store, self._row(synset), relations or (ALL,), depth, limit, borrowed, direction
        )

    def shortest_path(
        self,
        a: Term,
        b: Term,
        *relations: str,
        direction: Direction = "both",
        pos: str | None = None,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> ShortestPath:
        """The fewest steps from one synset or word to another, by these relations or by all."""
        from kb.graph.shortest_path import shortest_path

        return shortest_path(self._scope(pos, lexicon, borrowed), a, b, relations or (ALL,), direction)

    def sense_relations(
        self,
        term: Term,
        *relations: str,
        depth: int | None = 1,
        pos: str | None = None,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> SenseRelations:
        """The antonyms, derivations and the like of a word, a sense key or a synset's senses."""
        from kb.graph.sense_relations import sense_relations

        return sense_relations(self._scope(pos, lexicon, borrowed), term, relations, depth)

    def to_networkx(
        self,
        synsets: SynsetLike | Iterable[SynsetLike] | None = None,
        *,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> nx.MultiDiGraph[str]:
        """A copy of the chosen synsets, of one lexicon or of all, with the edges between them."""
        from kb.graph.networkx_view import to_networkx

        synsets = [synsets] if isinstance(synsets, SynsetLike) else synsets
        rows = self.store.rows(lexicon) if synsets is None else map(self._row, synsets)
        return to_networkx(self.store, rows, borrowed)

    @cached_property
    def _adjacency(self) -> Adjacencies:
        from kb.graph.adjacency import adjacencies

        return self.store.derived(adjacencies)
