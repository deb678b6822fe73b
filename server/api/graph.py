import msgspec
from flask import Blueprint
from msgspec.structs import asdict

from kb.graph.edges import Direction
from kb.graph.sense_relations import SenseRelations
from kb.graph.shortest_path import ShortestPath
from kb.graph.similarity.compare import Measure, Nearest, ScoreMatrix, Scores, Similarity
from kb.graph.taxonomy import CommonHypernyms, SynsetPage
from server.access import reads
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("graph", __name__, url_prefix="/api")


class Restriction(msgspec.Struct, kw_only=True):
    """Each field of these requests is the library's parameter of that name."""

    pos: str | None = None
    lexicon: str | None = None
    borrowed: bool = True


class PageQuery(Restriction):
    limit: int = 1000
    cursor: str | None = None


class PairQuery(Restriction):
    a: str
    b: str


class PathQuery(PairQuery):
    relation: list[str] = []
    direction: Direction = "both"


class SenseQuery(Restriction):
    term: str
    relation: list[str] = []
    depth: int = 1


class SimilarityQuery(PairQuery):
    measure: Measure = "wup"


class NearestQuery(Restriction):
    term: str
    measure: Measure = "wup"
    limit: int = 10
    to: str | None = None


class PairsRequest(Restriction):
    pairs: list[tuple[str, str]]
    measure: Measure = "wup"


class MatrixRequest(Restriction):
    rows: list[str]
    columns: list[str] | None = None
    measure: Measure = "wup"


@routes.get("/roots")
@typed
def roots(query: PageQuery) -> SynsetPage:
    """A page of the synsets that have no hypernym."""
    return lexicon().page_of("roots", **asdict(query))


@routes.get("/leaves")
@typed
def leaves(query: PageQuery) -> SynsetPage:
    """A page of the synsets that have no hyponym."""
    return lexicon().page_of("leaves", **asdict(query))


@routes.get("/common-hypernyms")
@typed
def common_hypernyms(query: PairQuery) -> CommonHypernyms:
    """The lowest common hypernyms of two synsets or words."""
    return lexicon().common_hypernyms(**asdict(query))


@routes.get("/path")
@typed
def path(query: PathQuery) -> ShortestPath:
    """The shortest path between two synsets or words, with each step's relation."""
    options = asdict(query)
    return lexicon().shortest_path(options.pop("a"), options.pop("b"), *options.pop("relation"), **options)


@routes.get("/sense-relations")
@typed
def sense_relations(query: SenseQuery) -> SenseRelations:
    """The antonyms, derivations and other sense relations of a word, a sense key or a synset."""
    options = asdict(query)
    return lexicon().sense_relations(options.pop("term"), *options.pop("relation"), **options)


@routes.get("/similarity")
@typed
def similarity(query: SimilarityQuery) -> Similarity:
    """How alike two synsets or words are, in any languages."""
    return lexicon().compare(**asdict(query))


@routes.get("/similarity/nearest")
@typed
def nearest(query: NearestQuery) -> Nearest:
    """The synsets most like a synset or word."""
    return lexicon().nearest(**asdict(query))


@routes.post("/similarity/pairs")
@reads
@typed
def pairs(body: PairsRequest) -> Scores:
    """The similarity of each of many pairs."""
    return lexicon().similarities(**asdict(body))


@routes.post("/similarity/matrix")
@reads
@typed
def matrix(body: MatrixRequest) -> ScoreMatrix:
    """The similarity of each row with each column."""
    return lexicon().similarity_matrix(**asdict(body))
