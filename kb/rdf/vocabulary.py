"""Namespaces and the names of resources. An IRI depends on content alone, so builds never change it."""

import re
from urllib.parse import quote

PREFIXES = {
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "vartrans": "http://www.w3.org/ns/lemon/vartrans#",
    "ili": "http://globalwordnet.org/ili/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dc": "http://purl.org/dc/terms/",
    "oa": "http://www.w3.org/ns/oa#",
    "vz": "https://w3id.org/vazheh/ontology#",
    "id": "https://w3id.org/vazheh/id/",
}
ID = PREFIXES["id"]
#: Each source's graph is `id:<name>`, and this one holds the borrowed relations.
BORROWED = "borrowed"

_UNSAFE = re.compile(r"[^\w.~'-]+")


def escape(name: str) -> str:
    """A name as one segment of an IRI; letters of any script stay readable.

    >>> escape("km/h"), escape("dairy product")
    ('km%2Fh', 'dairy%20product')
    """
    return name if name.isalpha() else _UNSAFE.sub(lambda match: quote(match[0], safe=""), name)


def iri(name: str) -> str:
    """The IRI of a synset, lexicon or source."""
    return ID + escape(name)
