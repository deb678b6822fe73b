"""The IRIs under https://w3id.org/vazheh/, resolved at the same paths here."""

import msgspec
from flask import Blueprint, Response

from kb.rdf.formats import GRAPH_FORMATS
from server.api.negotiation import accepted, reply
from server.api.typed import produces, typed
from server.current import lexicon

routes = Blueprint("resources", __name__)

_MEDIA_TYPES = [option.media_type for option in GRAPH_FORMATS]


class ResourceQuery(msgspec.Struct):
    borrowed: bool = True
    #: Read by `accepted`.
    format: str | None = None


@routes.get("/id/<path:id>")
@produces(*_MEDIA_TYPES)
@typed
def resource(id: str, query: ResourceQuery) -> Response:
    """The triples about a synset, sense, entry, form, text, lexicon, graph or `vz:` term."""
    return reply(lexicon().resolve(id, accept=accepted(), borrowed=query.borrowed))


@routes.get("/ontology")
@produces(*_MEDIA_TYPES)
def ontology() -> Response:
    """All terms of the `vz:` vocabulary."""
    return reply(lexicon().resolve("vz:", accept=accepted()))
