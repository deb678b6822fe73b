"""An RDF file's triples by property, with one short name for the spellings of each term."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from sys import intern
from urllib.parse import unquote

from kb.rdf.vocabulary import BORROWED, NOTE, PREFIXES, iri
from loaders.interchange.rdf_syntax import quads

#: An IRI or blank node, or a literal's text and language.
Value = str | tuple[str, str]

_NAMESPACES = {namespace.partition("//")[2]: prefix for prefix, namespace in PREFIXES.items()} | {
    "wordnet-rdf.princeton.edu/ontology#": "wn",
    "globalwordnet.github.io/schemas/dc/": "dc",
    "purl.org/dc/elements/1.1/": "dc",
    "creativecommons.org/ns#": "dc",
    "schema.org/": "dc",
    "www.w3.org/2002/07/owl#": "owl",
}
#: Properties that mean the same to a wordnet.
_SAME = {
    "ontolex:reference": "ontolex:isLexicalizedSenseOf",
    "ontolex:denotes": "ontolex:evokes",
    "wn:sense": "ontolex:sense",
    "skos:definition": "wn:definition",
    "wn:gloss": "wn:definition",
    "skos:example": "wn:example",
    "lexinfo:partOfSpeech": "wn:partOfSpeech",
    "wn:part_of_speech": "wn:partOfSpeech",
    "dc:language": "lime:language",
    "dc:title": "rdfs:label",
    "owl:versionInfo": "dc:hasVersion",
    "wn:version": "dc:hasVersion",
    "wn:license": "dc:license",
    "dc:citation": "dc:bibliographicCitation",
    "wn:citation": "dc:bibliographicCitation",
    "wn:url": "dc:url",
    "wn:n": "vz:senseNumber",
    "wn:count": "vz:count",
    "wn:pronunciation": "vz:pronunciation",
    "ontolex:phoneticRep": "vz:pronunciation",
}
#: The properties of such a node say what it is, so its type is not kept.
_EVIDENT_TYPES = ("ontolex:LexicalEntry", "ontolex:LexicalSense", "ontolex:Form")
_INVERSES = {
    "ontolex:isSenseOf": "ontolex:sense",
    "ontolex:lexicalizedSense": "ontolex:isLexicalizedSenseOf",
    "ontolex:isReferenceOf": "ontolex:isLexicalizedSenseOf",
    "ontolex:isEvokedBy": "ontolex:evokes",
}


@lru_cache(4096)
def short(name: str) -> str:
    """
    >>> short("http://globalwordnet.github.io/schemas/wn#hypernym")
    'wn:hypernym'
    """
    namespace, local = re.sub("[^#/]*$", "", name[:500]), local_name(name)
    prefix = "lexinfo" if "lexinfo.net/" in namespace else _NAMESPACES.get(namespace.partition("//")[2])
    return f"{prefix}:{local}" if prefix else name


def local_name(name: str) -> str:
    return name.rstrip("/#").rpartition("/")[2].rpartition("#")[2]


class Index:
    def __init__(self, path: Path) -> None:
        from pyoxigraph import BlankNode, Literal, NamedNode, Triple

        unread: defaultdict[str, dict[str, list[Value]]] = defaultdict(lambda: defaultdict(list))
        #: The properties that have not been asked for.
        self.unread = unread
        #: A property's values by subject.
        self.table = cache(lambda name: unread.pop(name, {}))
        # The parser names blank nodes at random, and ids must be the same in every build.
        blanks: defaultdict[str, str] = defaultdict(lambda: f"_:b{len(blanks) + 1}")
        # The compiler borrows again, and marks what it borrows.
        borrowed, notes = NamedNode(iri(BORROWED)), short(NOTE)
        for subject, predicate, item, graph in quads(path):
            if isinstance(item, Triple) or isinstance(subject, Triple) or graph == borrowed:
                continue
            name = short(predicate.value)
            if name == "vz:searchKey" or (name == "rdf:type" and short(item.value) in _EVIDENT_TYPES):
                continue
            node = blanks[subject.value] if type(subject) is BlankNode else intern(subject.value)
            value: Value
            if type(item) is Literal:
                value = item.value, intern(item.language or "")
                if name.startswith(notes):
                    # All notes share one property here, which keeps their order.
                    name, value = NOTE, (unquote(name.removeprefix(notes)), item.value)
            else:
                value = blanks[item.value] if type(item) is BlankNode else intern(item.value)
                if name in _INVERSES:
                    node, name, value = value, _INVERSES[name], node
            unread[_SAME.get(name, name)][node].append(value)
        blanks.default_factory = None

    def values(self, node: str, name: str) -> Iterable[Value]:
        found = self.table(name).get(node, ())
        return dict.fromkeys(found) if len(found) > 1 else found

    def nodes(self, node: str, name: str) -> list[str]:
        return [value for value in self.values(node, name) if isinstance(value, str)]

    def pairs(self, name: str) -> Iterator[tuple[str, str]]:
        return ((node, other) for node in self.table(name) for other in self.nodes(node, name))

    def texts(self, node: str, name: str) -> list[tuple[str, str]]:
        """Texts and their languages, whether given directly or as the `rdf:value` of a node."""
        return [
            text
            for value in self.values(node, name)
            for text in (self.values(value, "rdf:value") if isinstance(value, str) else [value])
            if not isinstance(text, str)
        ]

    def text(self, node: str, name: str) -> str:
        """The first text, or else the first IRI."""
        if node not in self.table(name):
            return ""
        texts = self.texts(node, name)
        return texts[0][0] if texts else "".join(self.nodes(node, name)[:1])

    def of_type(self, *names: str) -> list[str]:
        return [node for node, kind in self.pairs("rdf:type") if short(kind) in names]

    def items(self, node: str, name: str) -> list[str]:
        """The members of an RDF list."""
        cells: dict[str, None] = {}
        rest = self.nodes(node, name)
        while rest and rest[0] not in cells:
            cells[rest[0]] = None
            rest = self.nodes(rest[0], "rdf:rest")
        return [item for cell in cells for item in self.nodes(cell, "rdf:first")]
