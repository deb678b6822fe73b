import msgspec
from flask import Blueprint

from kb.graph.describe import SynsetDetail
from kb.graph.gloss import ExtendedGloss
from kb.graph.transfer import Transfer
from kb.graph.walk import Walk
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("synsets", __name__, url_prefix="/api/synsets")


class Borrowing(msgspec.Struct):
    borrowed: bool = True


class WalkQuery(Borrowing):
    relation: list[str] = []
    depth: int | None = None
    limit: int = 1000
    cursor: str | None = None


class TransferQuery(msgspec.Struct):
    to: str | None = None


@routes.get("/<path:id>")
@typed
def synset(id: str, query: Borrowing) -> SynsetDetail:
    """A synset with its senses, relations and equivalents."""
    return lexicon().describe(id, borrowed=query.borrowed)


@routes.get("/<path:id>/walk")
@typed
def walk(id: str, query: WalkQuery) -> Walk:
    """A page of the synsets that some relations lead to, nearest first."""
    return lexicon().walk(
        id,
        *query.relation,
        depth=query.depth,
        limit=query.limit,
        cursor=query.cursor,
        borrowed=query.borrowed,
    )


@routes.get("/<path:id>/extended-gloss")
@typed
def extended_gloss(id: str, query: Borrowing) -> ExtendedGloss:
    """A synset's definition with those of its hypernyms, hyponyms, meronyms and holonyms."""
    return lexicon().extended_gloss(id, borrowed=query.borrowed)


@routes.get("/<path:id>/transfer")
@typed
def transfer(id: str, query: TransferQuery) -> Transfer:
    """A synset's equivalents in another language or lexicon."""
    return lexicon().transfer(id, query.to)
