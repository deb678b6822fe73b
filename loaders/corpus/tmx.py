"""Read the English-Persian pairs of a TMX translation memory as a stream."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

from kb.errors import SourceError
from loaders.corpus.lines import read_lines
from loaders.corpus.pairs import NAMES, Pair
from loaders.interchange.markup import Attributes, XmlReader

#: These hold the markup of the original document, not its text.
_INLINE_CODES = {"bpt", "ept", "it", "ph", "ut"}
#: These stand for a thing of their own, such as a line break, and so part words.
_PLACEHOLDERS = {"ph", "ut"}
_CHUNK = 1 << 16


def read_tmx(path: Path) -> Iterator[Pair]:
    """Variants are chosen by language code, whatever their order and region. Other languages are ignored."""
    reader, started = _Units(), False
    try:
        for line in read_lines(path):
            started = started or not line.isspace()
            for at in range(0, len(line) if started else 0, _CHUNK):
                reader.parser.Parse(line[at : at + _CHUNK])
                yield from reader.take()
        reader.parser.Parse("", True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        raise SourceError(f"line {error.lineno} is cut short, or not well-formed XML: {reason}") from None
    yield from reader.take()
    if not {"en", "fa"} <= reader.languages:
        found = ", ".join(sorted(reader.languages)[:20]) or "none"
        raise SourceError(f"it needs both English and Persian segments, and its languages are: {found}")


class _Units(XmlReader):
    def __init__(self) -> None:
        super().__init__()
        self.languages: set[str] = set()
        self._pairs: list[Pair] = []
        self._sides: dict[str, str] = {}
        self._parts: list[str] = []
        self._lang, self._line, self._in_segment, self._in_codes = "", 0, False, 0
        parser = self.parser
        parser.StartElementHandler, parser.EndElementHandler = self.start, self._end
        parser.CharacterDataHandler, parser.SkippedEntityHandler = self._text, self._unknown_entity

    def take(self) -> list[Pair]:
        pairs, self._pairs = self._pairs, []
        return pairs

    def start(self, name: str, attributes: Attributes) -> None:
        name = name.rpartition(":")[2].lower()
        if name == "tu":
            self._sides, self._line = {}, self.parser.CurrentLineNumber
        elif name == "tuv":
            code = re.split("[-_]", attributes.get("xml:lang", attributes.get("lang", "")).strip().lower())[0]
            self._lang = next((lang for lang in ("en", "fa") if code in NAMES[lang]), code)
            self.languages.add(self._lang)
        elif name == "seg":
            self._parts, self._in_segment = [], True
        elif name in _INLINE_CODES:
            self._text(" " * (name in _PLACEHOLDERS))
            self._in_codes += 1

    def _text(self, text: str) -> None:
        if self._in_segment and not self._in_codes:
            self._parts.append(text)

    def _end(self, name: str) -> None:
        name = name.rpartition(":")[2].lower()
        if name in _INLINE_CODES:
            self._in_codes -= 1
        elif name == "seg":
            self._in_segment = False
            self._sides[self._lang] = self._sides.get(self._lang) or " ".join("".join(self._parts).split())
        elif name == "tu" and (self._sides.get("en") or self._sides.get("fa")):
            self._pairs.append(Pair(self._sides.get("en", ""), self._sides.get("fa", ""), "", self._line))

    def _unknown_entity(self, name: str, _: bool) -> None:
        raise SourceError(f"line {self.parser.CurrentLineNumber} has the undefined entity &{name[:50]};")
