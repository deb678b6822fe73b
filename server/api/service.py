"""The server itself: whether it is up, what it holds, and its search box."""

import msgspec
from flask import Blueprint

from kb import search as searching
from kb.info import Info
from kb.text.complete import Completions
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("service", __name__)


@routes.get("/health")
@typed
def health() -> dict[str, str]:
    """200 once the server can answer."""
    return {"status": "ok"}


@routes.get("/api/info")
@typed
def info() -> Info:
    """The sources and lexicons, with their licences and counts."""
    return lexicon().info()


class Typed(msgspec.Struct):
    q: str = ""


@routes.get("/api/search")
@typed
def search(query: Typed) -> searching.Found:
    """A word's senses, also if it was typed in the other language's keyboard layout."""
    return searching.search(lexicon(), query.q)


@routes.get("/api/complete")
@typed
def complete(query: Typed) -> Completions:
    """The commonest lemmas that begin with `q`."""
    return searching.complete(lexicon(), query.q)
