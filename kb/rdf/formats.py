"""The formats of results and of graphs, and the choice between them."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.errors import BadInput


class NotAcceptable(BadInput):
    """None of the formats that were asked for can hold the result."""


class Format(NamedTuple):
    name: str
    media_type: str
    #: Other names and media types that clients use for it.
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.media_type, *self.aliases


_XML = ("application/xml", "text/xml")
#: For SELECT and ASK. The first of each list is the default.
RESULT_FORMATS = (
    Format("json", "application/sparql-results+json", ("application/json",)),
    Format("xml", "application/sparql-results+xml", _XML),
    Format("csv", "text/csv"),
    Format("tsv", "text/tab-separated-values"),
)
#: For CONSTRUCT, DESCRIBE and resources.
GRAPH_FORMATS = (
    Format("turtle", "text/turtle", ("ttl", "n3", "application/x-turtle", "application/turtle", "text/n3")),
    Format("ntriples", "application/n-triples", ("nt", "text/plain")),
    Format("jsonld", "application/ld+json", ("json", "json-ld", "application/json")),
    Format("rdfxml", "application/rdf+xml", ("xml", "rdf", "rdf+xml", *_XML)),
)
FORMATS = RESULT_FORMATS + GRAPH_FORMATS


def choose(accept: Sequence[str], offered: Sequence[Format]) -> Format:
    """The first of the wanted names or media types that is on offer.

    >>> choose(["text/csv", "json"], GRAPH_FORMATS).media_type
    'application/ld+json'
    """
    for wanted in accept or [offered[0].name]:
        for option in offered:
            if wanted.lower() in option.names:
                return option
    choices = ", ".join(f"{option.media_type} ({option.name})" for option in offered)
    raise NotAcceptable(f"This result does not come in a format that was asked for. Choose from: {choices}")
