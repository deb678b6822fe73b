"""Tell a file's format from its content, and read it. A new format is one module and one line here."""

from pathlib import Path
from typing import Protocol

from kb.errors import SourceError
from kb.model import Source
from loaders import farsnet_sqlite, interchange, omw_tab, wiktionary


class Format(Protocol):
    DESCRIPTION: str

    def matches(self, path: Path) -> bool: ...

    def read(self, path: Path) -> Source: ...


FORMATS: list[Format] = [farsnet_sqlite, *interchange.FORMATS, omw_tab, wiktionary]


def read_source(path: Path) -> Source:
    for candidate in FORMATS:
        if candidate.matches(path):
            try:
                return candidate.read(path)
            except SourceError as error:
                raise SourceError(f"{path.name}: {error}") from None
    raise SourceError(
        f"{path.name} is in no format that Vazheh reads: {', '.join(f.DESCRIPTION for f in FORMATS)}"
    )
