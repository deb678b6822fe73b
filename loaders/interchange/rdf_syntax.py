"""Tell an RDF file's syntax, and parse it without reaching any other file or host."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from kb.errors import SourceError
from kb.rdf.vocabulary import PREFIXES
from loaders.interchange.markup import MAX_NESTING, Attributes, XmlReader, check_nesting, root_name
from loaders.text import head, read_text

if TYPE_CHECKING:
    from pyoxigraph import Quad

#: Relative IRIs resolve against this, so that ids do not depend on where the file lies.
BASE = "file:///"
#: The parser recurses through the terms of a context that are defined by one another.
MAX_CONTEXT_TERMS = 1000

# An XML tag is no IRI, since it has neither of these signs.
_NODE = r"(?:<(?=[^<>\s]*[:#])[^<>\s]*>|_:\S+)"
_OBJECT = rf'(?:{_NODE}|"(?:[^"\\\n]|\\.)*"(?:@[\w-]+|\^\^{_NODE})?)'
_QUAD = re.compile(rf"^\s?{_NODE}[ \t]+{_NODE}[ \t]+{_OBJECT}[ \t]+{_NODE}[ \t]*\.", re.M)
_TURTLE = re.compile(rf"(?:\s|#.*)*+(?:@?(?:prefix\s+[\w.-]*:|base)\s*<|{_NODE}\s+(?:<[^<>\s]*>|a\s))", re.I)
_JSON_LD = re.compile(r'\s*[\[{].*"@(?:context|id|graph)"', re.S)

_WORDNET_CONTEXT = re.compile(r"https?://globalwordnet\.github\.io/schemas/wn-json-context[\d.-]*\.json")
#: Stands in for the Global WordNet Association's context, as far as its terms are read.
_WORDNET_TERMS = {
    **PREFIXES,
    "@vocab": PREFIXES["wn"],
    "ili": {"@id": "wn:ili", "@type": "@id"},
    "lemma": "ontolex:canonicalForm",
    "form": "ontolex:otherForm",
    "writtenForm": "ontolex:writtenRep",
    "gloss": "rdf:value",
    "value": "rdf:value",
    "label": "rdfs:label",
    "language": "lime:language",
    "entry": "lime:entry",
    "synset": {"@id": "skos:member", "@type": "@id"},
    "synsetRef": {"@id": "ontolex:isLexicalizedSenseOf", "@type": "@id"},
    "members": {"@id": "wn:memberList", "@type": "@id", "@container": "@list"},
    "relations": {"@reverse": "vartrans:source"},
    "relType": {"@id": "vartrans:category", "@type": "@vocab"},
    "target": {"@id": "vartrans:target", "@type": "@id"},
}


def syntax(path: Path) -> str:
    """The usual file extension of the syntax; empty for what is not RDF. Turtle covers N-Triples."""
    start = head(path)
    if root_name(path) == "RDF":
        return "rdf"
    if _JSON_LD.match(start):
        return "jsonld"
    if _TURTLE.match(start):
        return "nq" if path.suffix.lower() == ".nq" or _QUAD.search(start) else "trig"
    return ""


def quads(path: Path) -> "Iterator[Quad]":
    import pyoxigraph as ox

    extension = syntax(path)
    # From a file object, the parser reads piece by piece and makes no copy.
    content = BytesIO({"rdf": _checked_xml, "jsonld": _checked_json}.get(extension, _checked_turtle)(path))
    try:
        # Published wordnets have IRIs with characters that a strict parser refuses.
        yield from ox.parse(content, ox.RdfFormat.from_extension(extension), base_iri=BASE, lenient=True)
    except SyntaxError as error:
        raise SourceError(f"it is cut short or is not valid RDF: {error.msg[:300]}") from None


def _checked_turtle(path: Path) -> bytes:
    text = read_text(path)
    # Brackets and lists are parsed without recursion, and terms that hold triples are not.
    if text.count("<<(") > MAX_NESTING:
        raise SourceError(f"it has over {MAX_NESTING} triple terms, which OntoLex does not use")
    return text.encode()


class _Checker(XmlReader):
    depth = 0

    def start(self, name: str, attributes: Attributes) -> None:
        self.depth += 1
        check_nesting(self.depth)

    def end(self, _: str) -> None:
        self.depth -= 1


def _checked_xml(path: Path) -> bytes:
    checker = _Checker()
    checker.parser.EndElementHandler = checker.end
    text = checker.parse(path)
    # The RDF parser would also expand declarations that XML ignores, such as those in comments.
    if text.count("ENTITY") and len(re.findall(r"<\s*!\s*ENTITY", text)) != checker.entities:
        raise SourceError("it declares an XML entity twice or in a comment. Remove that declaration")
    return re.sub(r"^<\?xml[^>]*>", "", text, count=1).encode()


def _checked_json(path: Path) -> bytes:
    try:
        document = msgspec.json.decode(read_text(path))
    except msgspec.DecodeError as error:
        raise SourceError(f"it is cut short or is not valid JSON: {error}") from None
    except RecursionError:
        check_nesting(MAX_NESTING + 1)
    level, depth = [document], 0
    while level:
        check_nesting(depth := depth + 1)
        for node in level:
            if isinstance(node, dict) and "@context" in node:
                node["@context"] = _local_context(node["@context"])
        level = [
            child
            for node in level
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, dict | list)
        ]
    return msgspec.json.encode(document)


def _local_context(context: Any) -> list[Any]:
    parts = []
    for part in context if isinstance(context, list) else [context]:
        address = part.get("@import") if isinstance(part, dict) else part
        if isinstance(part, str) and _WORDNET_CONTEXT.fullmatch(part):
            part = _WORDNET_TERMS
        elif isinstance(address, str):
            raise SourceError(
                f"its JSON-LD context is at {address[:200]!r}, and Vazheh fetches none. "
                "Copy the context into the file"
            )
        elif isinstance(part, dict) and len(part) > MAX_CONTEXT_TERMS:
            raise SourceError(f"a JSON-LD context has more than {MAX_CONTEXT_TERMS} terms")
        parts.append(part)
    return parts
