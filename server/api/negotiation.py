"""Choose an RDF or result format for a request, and send a result in it."""

from flask import Response, request
from werkzeug.datastructures import MIMEAccept

from kb.rdf.formats import FORMATS
from kb.rdf.query import QueryResult

_MEDIA_TYPES = [option.media_type for option in FORMATS]
#: These count only where they are named: a wildcard must not bring back a format that was turned down.
_ALIASES = [alias for option in FORMATS for alias in option.aliases if "/" in alias]


def accepted() -> list[str]:
    """The media types that the client takes, best first.

    A `format` parameter chooses among those that the Accept header likes equally, and overrules a browser's.
    """
    named = {name.lower() for key in ("format", "output") for name in request.values.getlist(key)}
    preferred = {name for option in FORMATS if named.intersection(option.names) for name in option.names}
    ranges = [
        (value.partition(";")[0].strip().lower(), quality) for value, quality in request.accept_mimetypes
    ]
    if not ranges or (preferred and "text/html" in dict(ranges)):
        ranges = [("*/*", 1)]
    accept = MIMEAccept(ranges)
    offered = _MEDIA_TYPES + [alias for alias in _ALIASES if alias in dict(ranges)]
    wanted = sorted(
        (name for name in offered if accept.quality(name)),
        key=lambda name: (-accept.quality(name), name not in preferred, accept.find(name)),
    )
    # An empty list would ask for the default.
    return wanted or ["none"]


def reply(result: QueryResult) -> Response:
    response = Response(result.body, content_type=result.media_type, headers={"Vary": "Accept"})
    response.headers["Cache-Control"] = "private, no-cache"
    if result.etag:
        # Weak, because the order of unordered rows may differ between runs.
        response.set_etag(result.etag, weak=True)
        if request.method != "POST" and request.if_none_match.contains_weak(result.etag):
            response.status_code = 304
    return response
