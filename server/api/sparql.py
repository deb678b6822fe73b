"""The query operation of the SPARQL 1.1 Protocol."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import UnsupportedMediaType

from kb import BadInput
from server.access import reads
from server.current import lexicon

routes = Blueprint("sparql", __name__)


@routes.route("/sparql", methods=["GET", "POST"])
@reads
def sparql() -> Response:
    """Run a read-only SPARQL query."""
    result = lexicon().sparql(
        _query_text(),
        accept=[media_type.partition(";")[0] for media_type, quality in _by_quality() if quality],
        default_graphs=request.values.getlist("default-graph-uri"),
        named_graphs=request.values.getlist("named-graph-uri"),
        borrowed=request.values.get("borrowed", "").lower() not in ("false", "0"),
    )
    return Response(result.body, content_type=result.media_type, headers={"Vary": "Accept"})


def _by_quality() -> list[tuple[str, float]]:
    return sorted(request.accept_mimetypes, key=lambda item: -item[1])


def _query_text() -> str:
    if "update" in request.values or request.mimetype == "application/sparql-update":
        raise BadInput("This endpoint is read-only and takes no updates")
    if request.method == "POST" and request.mimetype == "application/sparql-query":
        try:
            return request.get_data().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise BadInput("The query is not UTF-8") from None
    queries = request.values.getlist("query")
    if not queries and request.method == "POST" and request.mimetype != "application/x-www-form-urlencoded":
        raise UnsupportedMediaType("Send application/sparql-query or application/x-www-form-urlencoded")
    if len(queries) != 1:
        raise BadInput(f"Send one `query` parameter, not {len(queries)}")
    return queries[0]
