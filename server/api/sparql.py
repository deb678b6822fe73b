"""The query operation of the SPARQL 1.1 Protocol, and the cookbook."""

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import UnsupportedMediaType

from kb import BadInput
from kb.rdf.cookbook import Recipe, recipes
from kb.rdf.formats import FORMATS
from server.access import reads
from server.api.negotiation import accepted, reply
from server.api.typed import produces, typed
from server.current import lexicon

routes = Blueprint("sparql", __name__)

_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_TEXT = {"type": "string"}
_FIELDS = {
    "query": _TEXT | {"examples": ["SELECT ?label { id:wn30-02084071-n rdfs:label ?label }"]},
    "default-graph-uri": {"type": "array", "items": _TEXT},
    "named-graph-uri": {"type": "array", "items": _TEXT},
    "borrowed": {"type": "boolean", "default": True},
    "format": {"enum": [option.name for option in FORMATS]},
}
_MEDIA_TYPES = [option.media_type for option in FORMATS]


@routes.get("/sparql")
@produces(
    *_MEDIA_TYPES,
    parameters=[{"name": name, "in": "query", "schema": schema} for name, schema in _FIELDS.items()],
)
def get() -> Response:
    """Run a read-only SPARQL query. Without one, the service description with VoID counts."""
    if "query" in request.args or "update" in request.args:
        return _run(_parameter())
    return reply(lexicon().service_description(request.base_url, accept=accepted()))


@routes.post("/sparql")
@reads
@produces(
    *_MEDIA_TYPES,
    requestBody={
        "required": True,
        "content": {
            _FORM: {"schema": {"type": "object", "properties": _FIELDS, "required": ["query"]}},
            _DIRECT: {"schema": _FIELDS["query"]},
        },
    },
)
def post() -> Response:
    """Run a read-only SPARQL query, sent as a form or as the body."""
    if request.mimetype == _DIRECT and not {"query", "update"} & request.args.keys():
        try:
            return _run(request.get_data().decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise BadInput("The query is not UTF-8") from None
    if request.mimetype == _DIRECT and "query" in request.args:
        raise BadInput("Send the query as the body or as a parameter, not as both")
    if request.mimetype in (_FORM, _DIRECT, "application/sparql-update") or "query" in request.values:
        return _run(_parameter())
    raise UnsupportedMediaType(f"Send {_DIRECT} or {_FORM}")


@routes.get("/api/cookbook")
@typed
def cookbook() -> list[Recipe]:
    """Example SPARQL queries, with titles in English and Persian."""
    return recipes()


def _parameter() -> str:
    if "update" in request.values or request.mimetype == "application/sparql-update":
        raise BadInput("This endpoint is read-only and takes no updates")
    queries = request.values.getlist("query")
    if len(queries) != 1:
        raise BadInput(f"Send one `query` parameter, not {len(queries)}")
    return queries[0]


def _run(query: str) -> Response:
    try:
        borrowed = msgspec.convert(request.values.get("borrowed") or True, bool, strict=False)
    except msgspec.ValidationError:
        raise BadInput("`borrowed` must be true or false") from None
    # Forms send their empty fields too.
    default, named = (
        list(filter(None, request.values.getlist(f"{kind}-graph-uri"))) for kind in ("default", "named")
    )
    result = lexicon().sparql(
        query, accept=accepted(), default_graphs=default, named_graphs=named, borrowed=borrowed
    )
    return reply(result)
