from typing import Annotated

import msgspec
from flask import Blueprint

from kb.classify.records import Added, Deleted, Example, Examples, NewExample, Suggestions
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("examples", __name__, url_prefix="/api")


class ExamplesQuery(msgspec.Struct):
    lemma: str | None = None
    label: str | None = None
    origin: str | None = None
    built_in: bool = False
    offset: Annotated[int, msgspec.Meta(ge=0)] = 0
    limit: Annotated[int, msgspec.Meta(ge=1)] = 100


class ExamplesRequest(msgspec.Struct):
    examples: list[NewExample]


class SuggestionsQuery(msgspec.Struct):
    lemma: str
    corpora: list[str] | None = None
    limit: int = 20


class SeedRequest(msgspec.Struct):
    lemma: str
    corpora: list[str] | None = None
    limit: int = 200


class Correction(msgspec.Struct):
    label: str


@routes.get("/examples")
@typed
def examples(query: ExamplesQuery) -> Examples:
    """Your labelled examples in the order in which they were added, or else the built-in ones."""
    lexicon().limits.check("max_batch_size", query.limit, "The limit")
    return lexicon().examples(**msgspec.structs.asdict(query))


@routes.post("/examples")
@typed
def add_examples(body: ExamplesRequest) -> Added:
    """Store labelled examples: all of them, or none if one is bad."""
    return lexicon().add_examples(body.examples)


@routes.get("/examples/suggestions")
@typed
def suggestions(query: SuggestionsQuery) -> Suggestions:
    """A word's unlabelled occurrences in your corpora, the least certain first."""
    return lexicon().suggest_examples(query.lemma, query.corpora, limit=query.limit)


@routes.post("/examples/seed")
@typed
def seed(body: SeedRequest) -> Added:
    """Label a word in your parallel corpora through its translations, with the origin `transfer`."""
    return lexicon().seed_examples(body.lemma, body.corpora, limit=body.limit)


@routes.patch("/examples/<id>")
@typed
def correct_example(id: str, body: Correction) -> Example:
    """Give an example another label."""
    return lexicon().correct_example(id, body.label)


@routes.delete("/examples/<id>")
@typed
def delete_example(id: str) -> Deleted:
    """Delete an example."""
    return lexicon().delete_examples([id])
