"""The SPARQL page."""

from itertools import islice
from typing import NamedTuple
from urllib.parse import quote, unquote, urlencode

from flask import Blueprint, Response, request

from kb.rdf.cookbook import recipe, recipes
from kb.rdf.formats import GRAPH_FORMATS, RESULT_FORMATS
from kb.rdf.vocabulary import ID, PREFIXES, VZ
from server.access import reads
from server.current import lexicon
from server.web.pages import LONGEST_ADDRESS, answer, typed_text

routes = Blueprint("query_page", __name__)

#: The rows that the page shows. The downloads have them all.
SHOWN = 1000


class Cell(NamedTuple):
    text: str
    lang: str = ""
    link: str = ""
    #: A synset's words.
    words: str = ""


class Outcome(NamedTuple):
    formats: list[str]
    columns: list[str]
    rows: list[list[Cell]]
    total: int
    #: The answer of an ASK query.
    truth: bool | None = None


@routes.route("/query", methods=["GET", "POST"])
@reads
def page() -> Response:
    example = request.args.get("example")
    text = recipe(example).query if example else typed_text("query")
    address = "/sparql?" + urlencode({"query": text, "format": "json"})
    twin = "/api/cookbook" if not text else address if len(address) <= LONGEST_ADDRESS else None
    work = (lambda: _run(text)) if text.strip() else None
    return answer("query.html", work, text=text, recipes=recipes(), example=example, twin=twin)


def _run(text: str) -> Outcome:
    result = lexicon().sparql(text, accept=[RESULT_FORMATS[0].media_type, "ntriples"])
    if not result.media_type.startswith(RESULT_FORMATS[0].media_type):
        return _triples(result.body)
    body, formats = result.json(), [option.name for option in RESULT_FORMATS]
    if "boolean" in body:
        return Outcome(formats, [], [], 0, body["boolean"])
    columns, solutions = body["head"]["vars"], body["results"]["bindings"]
    rows = [[_cell(solution.get(name, {})) for name in columns] for solution in solutions[:SHOWN]]
    return Outcome(formats, columns, rows, len(solutions))


def _triples(content: bytes) -> Outcome:
    from pyoxigraph import Literal, NamedNode, RdfFormat, parse

    def cell(term: object) -> Cell:
        if isinstance(term, Literal):
            return Cell(term.value, term.language or "")
        return _resource(term.value) if isinstance(term, NamedNode) else Cell(str(term))

    quads = islice(parse(content, RdfFormat.N_TRIPLES, lenient=True), SHOWN)
    rows = [[cell(quad.subject), cell(quad.predicate), cell(quad.object)] for quad in quads]
    formats = [option.name for option in GRAPH_FORMATS]
    return Outcome(formats, ["subject", "predicate", "object"], rows, content.count(b"\n"))


def _cell(term: dict[str, str]) -> Cell:
    if term.get("type") == "uri":
        return _resource(term["value"])
    return Cell(str(term.get("value", "")), term.get("xml:lang", ""))


def _resource(iri: str) -> Cell:
    """A synset leads to its page, and any other resource to its triples."""
    short = next((f"{name}:{iri[len(x) :]}" for name, x in PREFIXES.items() if iri.startswith(x)), iri)
    store = lexicon().store
    if iri.startswith(ID) and (row := store.row(name := unquote(iri[len(ID) :]))) is not None:
        words = ", ".join(store.lemmas(row)[:3])
        return Cell(short, store.lexicon_of(row).lang, f"/synset/{quote(name, safe='')}", words)
    ours = iri.startswith((ID, VZ))
    query = f"SELECT ?property ?value {{ <{iri}> ?property ?value }}"
    if not ours:
        query = f"SELECT ?subject ?property ?value {{ {{ ?subject <{iri}> ?value }} UNION "
        query += f"{{ ?subject ?property <{iri}> }} }} LIMIT 100"
    return Cell(short, "", "/query?" + urlencode({"query": query}))
