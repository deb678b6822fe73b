"""Read a text file of any size a little at a time."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

from kb.errors import SourceError
from loaders.text import decode, read_text

BLOCK_BYTES = 1 << 20


def read_lines(path: Path) -> Iterator[str]:
    """The lines, each but perhaps the last with a line feed."""
    for block in _blocks(path):
        if "\0" in block:
            raise SourceError("it is not text")
        yield from io.StringIO(block, newline=None)


def _blocks(path: Path) -> Iterator[str]:
    if path.stat().st_size <= BLOCK_BYTES:
        yield read_text(path)
        return
    with path.open("rb") as file:
        if file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            yield from io.TextIOWrapper(file, "utf-16")
            return
        is_unicode = False
        while block := b"".join(file.readlines(BLOCK_BYTES)):
            # Once it has proved to be UTF-8, a damaged block must not pass for another encoding.
            text = block.decode() if is_unicode else decode(block)
            is_unicode = is_unicode or (not text.isascii() and block.endswith(text.encode()))
            yield text
