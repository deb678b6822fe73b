"""Turn the bytes of a user's file into text."""

from charset_normalizer import from_bytes

from kb.errors import SourceError


def decode(content: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1256. With its defaults, the library misreads short Windows-1256."""
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1256"], threshold=1.0).best()
    if match is None:
        raise SourceError("it is not text in UTF-8, UTF-16 or Windows-1256")
    return str(match)
