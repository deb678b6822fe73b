"""Check and start a query in this process, with no limits. Query workers and the rdflib view build on it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pyoxigraph as ox

from kb.errors import StoreError
from kb.rdf.database import open_database
from kb.rdf.dataset import Graphs
from kb.rdf.functions import Context, Functions, Term
from kb.rdf.syntax import check, unescape
from kb.rdf.vocabulary import BORROWED, ID, PREFIXES
from kb.store.reader import Store

if TYPE_CHECKING:
    from kb import KnowledgeBase

Results = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples


def opened(store: Store) -> tuple[ox.Store, Graphs]:
    """For `store.derived`: the database and its graphs."""
    try:
        database = open_database(store.generation)
        return database, Graphs(database)
    except (OSError, RuntimeError):
        raise StoreError("The triple store does not open. Run `vazheh build` to remake it.") from None


class Engine:
    def __init__(self, lexicon: "KnowledgeBase") -> None:
        self.lexicon = lexicon
        self.database, self.graphs = lexicon.store.derived(opened)

    def start(
        self,
        text: str,
        default: Sequence[str],
        named: Sequence[str],
        borrowed: bool,
        prefixes: dict[str, str] = PREFIXES,
        substitutions: dict[ox.Variable, Term] | None = None,
    ) -> tuple[Results, Functions]:
        """The lazy results, and the functions that they call. Given graphs take the place of FROM clauses."""
        text = unescape(text)
        clauses = check(text, prefixes)
        if not default and not named:
            default, named = clauses
        dataset = self.graphs.select(default, named, borrowed)
        sees_borrowed = borrowed and (not (default or named) or ID + BORROWED in (*default, *named))
        functions = Functions(Context(self.lexicon, sees_borrowed))
        results = self.database.query(
            text,
            prefixes=prefixes,
            substitutions=substitutions,
            custom_functions=functions.by_iri,
            **dataset._asdict(),
        )
        return results, functions
