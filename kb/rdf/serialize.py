"""Write results and graphs in the format that was asked for, up to a size."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import pyoxigraph as ox

from kb.errors import LimitExceeded
from kb.rdf.formats import GRAPH_FORMATS, RESULT_FORMATS, NotAcceptable, choose
from kb.rdf.query import QueryResult
from kb.rdf.vocabulary import PREFIXES

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

#: A control character, or what Oxigraph writes for a property that cannot be the name of an element.
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|<oxprefix: ")


class _BoundedBuffer(io.BytesIO):
    def __init__(self, megabytes: int) -> None:
        super().__init__()
        self.megabytes = megabytes

    def write(self, content: "ReadableBuffer") -> int:
        written = super().write(content)
        if self.tell() > self.megabytes << 20:
            raise LimitExceeded(
                f"The result is larger than {self.megabytes} MB. Page it with LIMIT", "max_result_mb"
            )
        return written


def serialize(
    results: ox.QuerySolutions | ox.QueryBoolean | Iterable[ox.Triple], accept: Sequence[str], megabytes: int
) -> QueryResult:
    """All of it is buffered, so that a limit gives an error and never half a result."""
    output = _BoundedBuffer(megabytes)
    if isinstance(results, ox.QuerySolutions | ox.QueryBoolean):
        chosen = choose(accept, RESULT_FORMATS)
        results.serialize(output, ox.QueryResultsFormat.from_media_type(chosen.media_type))
    else:
        chosen = choose(accept, GRAPH_FORMATS)
        prefixes = PREFIXES if chosen.name == "turtle" else None
        ox.serialize(results, output, ox.RdfFormat.from_media_type(chosen.media_type), prefixes=prefixes)
    if chosen.media_type.endswith("xml") and _NOT_XML.search(output.getbuffer()):
        raise NotAcceptable(
            "The result has a control character or a property name that XML cannot hold. Ask for JSON."
        )
    charset = "; charset=utf-8" if chosen.media_type.startswith("text/") else ""
    return QueryResult(chosen.media_type + charset, output.getvalue())
