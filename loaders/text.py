"""Turn the bytes of a user's file into text."""

import codecs
from contextlib import suppress
from pathlib import Path

from charset_normalizer import from_bytes

from kb.errors import SourceError

_HEAD_BYTES = 1 << 16


def decode(content: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1256. With its defaults, the library misreads short Windows-1256."""
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1256"], threshold=1.0).best()
    if match is None:
        raise SourceError("it is not text in UTF-8, UTF-16 or Windows-1256")
    return str(match)


def read_text(path: Path) -> str:
    """A whole file, with line feeds as its line ends. One that was cut inside a character is refused."""
    content = path.read_bytes()
    if len(content) != len(_whole_characters(content)):
        raise SourceError("it ends in the middle of a character, so it is truncated")
    if "\0" in (text := decode(content)):
        raise SourceError("it holds NUL bytes, so it is damaged or is not text")
    return _line_feeds(text)


def head(path: Path) -> str:
    """The start of a file, for telling its format; nothing for a folder or for what is not text."""
    if not path.is_file():
        return ""
    with path.open("rb") as file, suppress(SourceError):
        text = decode(_whole_characters(file.read(_HEAD_BYTES)))
        return "" if "\0" in text else _line_feeds(text)
    return ""


def _line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _whole_characters(content: bytes) -> bytes:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if is_wide else "utf-8")()
    with suppress(UnicodeDecodeError):
        if not decoder.decode(content).isascii() or is_wide:
            return content[: len(content) - len(decoder.getstate()[0])]
    return content
