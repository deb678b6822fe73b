"""Read a user's XML as a stream of events. No DTD or entity is ever fetched."""

import re
from collections.abc import Callable
from pathlib import Path
from xml.parsers import expat

from kb.errors import SourceError
from loaders.text import head, read_text

#: Wordnets nest about ten levels deep. Some parsers recurse once per level.
MAX_NESTING = 100
#: Room for a namespace, which is what RDF/XML uses entities for.
MAX_ENTITY_LENGTH = 200

Attributes = dict[str, str]

_HEAD = 1 << 16
_CHUNK = 1 << 20
_ROOT = re.compile(
    r"\s*(?:(?:<\?.*?\?>|<!--.*?-->)\s*)*+<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?([\w.-]+)[\s/>[]", re.S
)
#: These cannot be told from Windows-1256 by their bytes, so the declaration decides.
_WESTERN_ENCODING = re.compile(
    r"""<\?xml[^>]+encoding=["'](iso-8859-(?:[1-9]|15)|windows-125[0-578])["']""", re.I
)
_EXTERNAL_DTD = re.compile(r"""(<!DOCTYPE\s+\S+)((?:\s+(?:SYSTEM|PUBLIC))(?:\s+(?:"[^"]*"|'[^']*'))+)""")


def root_name(path: Path) -> str:
    """The name of an XML file's root element, without its prefix; empty for any other file."""
    found = _ROOT.match(head(path))
    return found[1] if found else ""


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise SourceError(f"it is nested more than {MAX_NESTING} levels deep, which no wordnet is")


class XmlReader:
    """Calls `starts[name]` with each element's attributes. A subclass fills `starts`."""

    def __init__(self) -> None:
        self.starts: dict[str, Callable[[Attributes], None]] = {}
        self.entities = 0
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = self.parser.specified_attributes = True
        self.parser.EntityDeclHandler = self._declare_entity

    def collect_text(self, name: str, receive: Callable[[str], None]) -> None:
        """Pass all the text inside the element that has just started to `receive`."""
        parser, parts = self.parser, list[str]()

        def end(ended: str) -> None:
            if ended == name or ended.endswith(f":{name}"):
                parser.CharacterDataHandler = parser.EndElementHandler = None
                receive("".join(parts))

        parser.CharacterDataHandler, parser.EndElementHandler = parts.append, end

    def start(self, name: str, attributes: Attributes) -> None:
        handler = self.starts.get(name) or self.starts.get(name.rpartition(":")[2])
        if handler:
            try:
                handler(attributes)
            except KeyError as error:
                line = self.parser.CurrentLineNumber
                raise SourceError(f"line {line}: <{name}> lacks the attribute {error}") from None

    def parse(self, path: Path) -> str:
        """Read the whole file, and return its text."""
        declared = _WESTERN_ENCODING.match(head(path))
        text = (path.read_text(declared[1], "replace") if declared else read_text(path)).lstrip()
        self.parser.StartElementHandler = self.start
        try:
            # With an external DTD named, expat would drop an undefined entity in silence.
            opening = _EXTERNAL_DTD.sub(lambda dtd: dtd[1] + "\n" * dtd[2].count("\n"), text[:_HEAD], 1)
            self.parser.Parse(opening)
            for at in range(_HEAD, len(text), _CHUNK):
                self.parser.Parse(text[at : at + _CHUNK])
        except expat.ExpatError as error:
            raise SourceError(
                f"line {error.lineno} is not well-formed XML: {expat.ErrorString(error.code)}"
            ) from None
        try:
            self.parser.Parse("", True)
        except expat.ExpatError as error:
            raise SourceError(f"it is cut short at line {error.lineno}. Copy or download it again") from None
        # The parser's handlers refer back to this reader, and builds run without the cycle collector.
        del self.parser, self.starts
        return text

    def _declare_entity(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        self.entities += 1
        if is_parameter or value is None or "&" in value or len(value) > MAX_ENTITY_LENGTH:
            raise SourceError(
                f"the XML entity {name[:50]!r} refers to a file, an address or another entity, or is longer "
                f"than {MAX_ENTITY_LENGTH} characters. Write its text in its place"
            )
