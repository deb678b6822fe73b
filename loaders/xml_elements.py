"""Read a user's XML one small tree at a time, so that memory does not grow with the number of elements."""

from collections.abc import Callable, Container
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder

from loaders.interchange.markup import Attributes, XmlReader, check_nesting

#: Takes a line, such as `line 7`, and the element that starts there.
Receiver = Callable[[str, Element], None]


def read_elements(path: Path, names: Container[str], receive: Receiver) -> None:
    """Pass on each element with one of these names. All tags come in lower case and without a prefix."""
    _Elements(names, receive).parse(path)


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext()).strip()


class _Elements(XmlReader):
    def __init__(self, names: Container[str], receive: Receiver) -> None:
        super().__init__()
        self._names, self._receive = names, receive
        self._builder = TreeBuilder()
        self._open: list[str] = []
        self._line = 0

    def start(self, name: str, attributes: Attributes) -> None:
        name, parser = name.rpartition(":")[2].lower(), self.parser
        if not self._open:
            if name not in self._names:
                return
            self._builder, self._line = TreeBuilder(), parser.CurrentLineNumber
            parser.CharacterDataHandler, parser.EndElementHandler = self._builder.data, self._end
        self._open.append(name)
        check_nesting(len(self._open))
        self._builder.start(name, attributes)

    def _end(self, _: str) -> None:
        element = self._builder.end(self._open.pop())
        if not self._open:
            self.parser.CharacterDataHandler = self.parser.EndElementHandler = None
            self._receive(f"line {self._line}", element)
