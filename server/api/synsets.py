import msgspec
from flask import Blueprint, Response

from kb.graph.edges import Direction
from kb.graph.gloss import ExtendedGloss
from kb.graph.neighbourhood import Neighbourhood
from kb.graph.taxonomy import Ancestry
from kb.graph.transfer import Transfer
from kb.graph.walk import Walk
from kb.translate.glossaries.synsets import SynsetWithPairs
from server.api.typed import produces, typed
from server.current import lexicon

routes = Blueprint("synsets", __name__, url_prefix="/api/synsets")

GRAPHML, DOT = "application/graphml+xml", "text/vnd.graphviz"


class Borrowing(msgspec.Struct):
    borrowed: bool = True


class NeighbourhoodQuery(Borrowing):
    relation: list[str] = []
    direction: Direction = "both"
    depth: int = 1
    limit: int = 1000


class WalkQuery(Borrowing):
    relation: list[str] = []
    direction: Direction = "out"
    depth: int | None = None
    limit: int = 1000
    cursor: str | None = None


class TransferQuery(msgspec.Struct):
    to: str | None = None


@routes.get("/<path:id>")
@typed
def synset(id: str, query: Borrowing) -> SynsetWithPairs:
    """A synset with its senses, relations and equivalents, and the pairs saved for it."""
    return lexicon().describe(id, borrowed=query.borrowed)


@routes.get("/<path:id>/walk")
@typed
def walk(id: str, query: WalkQuery) -> Walk:
    """A page of the synsets that some relations lead to, nearest first."""
    return lexicon().walk(
        id,
        *query.relation,
        depth=query.depth,
        direction=query.direction,
        limit=query.limit,
        cursor=query.cursor,
        borrowed=query.borrowed,
    )


@routes.get("/<path:id>/hypernym-paths")
@typed
def hypernym_paths(id: str, query: Borrowing) -> Ancestry:
    """A synset's depths and roots, and every path from a root down to it."""
    return lexicon().ancestry(id, borrowed=query.borrowed)


def _around(id: str, query: NeighbourhoodQuery) -> Neighbourhood:
    options = msgspec.structs.asdict(query)
    return lexicon().neighbourhood(id, *options.pop("relation"), **options)


@routes.get("/<path:id>/neighbourhood")
@typed
def neighbourhood(id: str, query: NeighbourhoodQuery) -> Neighbourhood:
    """The synsets around one and the edges between them, as node-link JSON."""
    return _around(id, query)


@routes.get("/<path:id>/neighbourhood.graphml")
@produces(GRAPHML)
@typed
def neighbourhood_graphml(id: str, query: NeighbourhoodQuery) -> Response:
    """The neighbourhood as GraphML, for Gephi, Cytoscape and yEd."""
    return Response(_around(id, query).to_graphml(), mimetype=GRAPHML)


@routes.get("/<path:id>/neighbourhood.dot")
@produces(DOT)
@typed
def neighbourhood_dot(id: str, query: NeighbourhoodQuery) -> Response:
    """The neighbourhood as DOT, for Graphviz."""
    return Response(_around(id, query).to_dot(), mimetype=DOT)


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
