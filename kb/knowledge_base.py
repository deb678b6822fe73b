"""The library's front door. Each method checks its input and calls the feature's own module.

Those modules are imported on first use, so that a look-up does not pay for numpy, networkx or rdflib.
"""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import TYPE_CHECKING, Self

from kb.errors import BadInput, StoreError
from kb.graph.describe import SynsetDetail, describe
from kb.graph.gloss import ExtendedGloss, extended_gloss
from kb.graph.transfer import Transfer, transfer
from kb.info import Info, info
from kb.limits import Limits
from kb.relations import UPWARD
from kb.store.home import Generation, Home, PathLike
from kb.store.reader import PART, Store
from kb.synset import StoredSynset
from kb.words import Word, find_senses, look_up

if TYPE_CHECKING:
    from collections.abc import Callable

    import networkx as nx
    import rdflib

    from kb.graph.adjacency import Adjacency
    from kb.graph.walk import Walk
    from kb.rdf.pool import QueryPool
    from kb.rdf.query import QueryResult
    from kb.translate.ranking import Translation

#: A synset, or its id, one of its sense keys, or its ILI id.
SynsetLike = StoredSynset | str


class KnowledgeBase:
    """One generation of a knowledge base, safe to share between threads."""

    def __init__(self, home: Home, generation: Generation, limits: Limits) -> None:
        self.home = home
        self.limits = limits
        self.store = Store(generation.path)
        self._close = weakref.finalize(self, _release, self.store, generation)

    @classmethod
    def open(cls, path: PathLike | None = None, limits: Limits | None = None) -> Self:
        """Open the knowledge base at `path`, `VAZHEH_KB` or the user's data folder. It never builds."""
        home, limits = Home(path), limits or Limits.from_environment()
        generation = home.open_generation()
        if not generation.is_whole(PART):
            generation.close()
            raise StoreError(
                f"The compiled files in {home.path} are damaged. Run `vazheh build` to remake them."
            )
        return cls(home, generation, limits)

    def close(self) -> None:
        """Stop the query workers and let builds clear this generation away."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def info(self) -> Info:
        return info(self.store)

    def synset(self, id: str) -> StoredSynset:
        """The synset with this id, sense key or ILI id."""
        return StoredSynset(self.store, self.store.require(id))

    def synsets(
        self, word: str, pos: str | None = None, lang: str | None = None, lexicon: str | None = None
    ) -> list[StoredSynset]:
        """The synsets of a word in any inflection, best first."""
        self.limits.check("max_word_length", len(word), "The word's length")
        store = self.store
        rows = dict.fromkeys(
            map(store.sense_synset.__getitem__, find_senses(store, word, pos, lang, lexicon))
        )
        return list(map(StoredSynset, repeat(store), rows))

    def all_synsets(self, lexicon: str | None = None) -> list[StoredSynset]:
        store = self.store
        rows = store.lexicons[store.lexicon_named(lexicon)].rows if lexicon else range(len(store))
        return list(map(StoredSynset, repeat(store), rows))

    def lookup(
        self, word: str, pos: str | None = None, lang: str | None = None, lexicon: str | None = None
    ) -> Word:
        """A word's senses with their equivalents, or suggestions if it has none."""
        self.limits.check("max_word_length", len(word), "The word's length")
        return look_up(self.store, word, pos, lang, lexicon)

    def describe(self, synset: SynsetLike, *, borrowed: bool = True) -> SynsetDetail:
        """A synset with its senses, relations and equivalents."""
        return describe(self.store, self._row(synset), borrowed)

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

    def translate(
        self, text: str, source: str | None = None, target: str | None = None, method: str | None = None
    ) -> Translation:
        """Ranked equivalents for each word of a text, and the best of them as a phrase."""
        from kb.translate.ranking import translate

        self.limits.check("max_text_length", len(text), "The text's length")
        return translate(self.store, text, source, target, method)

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

    def to_networkx(
        self,
        synsets: Iterable[SynsetLike] | None = None,
        *,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> nx.MultiDiGraph[str]:
        """A copy of the chosen synsets, of one lexicon or of all, with the edges between them."""
        from kb.graph.networkx_view import to_networkx

        chosen = self.all_synsets(lexicon) if synsets is None else synsets
        return to_networkx(self.store, map(self._row, chosen), borrowed)

    def _row(self, synset: SynsetLike) -> int:
        if isinstance(synset, str):
            return self.store.require(synset)
        return synset.row if synset.store is self.store else self.store.require(synset.id)

    @cached_property
    def _adjacency(self) -> Callable[[tuple[str, ...], bool], Adjacency]:
        from kb.graph.adjacency import adjacencies

        return self.store.derived(adjacencies)

    @cached_property
    def _queries(self) -> QueryPool:
        from kb.rdf.pool import QueryPool

        pool = QueryPool(self.store.generation, self.limits)
        self.store.on_release.callback(pool.close)
        return pool


def _release(store: Store, generation: Generation) -> None:
    store.release()
    generation.close()
