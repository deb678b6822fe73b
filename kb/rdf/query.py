"""What passes between a query worker and its parent."""

from typing import IO, Any

import msgspec

from kb.errors import BadInput, LimitExceeded, StoreError, VazhehError
from kb.limits import Limits
from kb.rdf.formats import RESULT_FORMATS, NotAcceptable


class QuerySyntaxError(BadInput):
    """A query does not parse. Lines and columns count from 1."""

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.line, self.column = line, column

    def __str__(self) -> str:
        return f"The query has a syntax error at line {self.line}, column {self.column}{self.args[0]}"


class Query(msgspec.Struct, frozen=True):
    text: str
    #: Media types or format names, best first. Without any, results are JSON and graphs are Turtle.
    accept: tuple[str, ...]
    default_graphs: tuple[str, ...]
    named_graphs: tuple[str, ...]
    borrowed: bool

    def length(self) -> int:
        return sum(map(len, (self.text, *self.default_graphs, *self.named_graphs)))


class QueryResult(msgspec.Struct, frozen=True, tag=True):
    media_type: str
    body: bytes
    #: The same for as long as the query gives this result; None if it can vary from run to run.
    etag: str | None = None

    def json(self) -> Any:
        return msgspec.json.decode(self.body)

    def rows(self) -> list[dict[str, str]]:
        """The solutions of a SELECT in the default format, as variable names and plain values."""
        results = self.json() if self.media_type == RESULT_FORMATS[0].media_type else {}
        if "results" not in results:
            raise BadInput("Only a SELECT in the default format has rows. Use `json()` for ASK, or `body`.")
        return [{name: term["value"] for name, term in row.items()} for row in results["results"]["bindings"]]


_ERRORS = {
    kind.__name__: kind for kind in (BadInput, LimitExceeded, NotAcceptable, QuerySyntaxError, StoreError)
}


class Refusal(msgspec.Struct, tag=True):
    """An error on its way out of a worker."""

    kind: str
    arguments: list[Any]

    @classmethod
    def of(cls, error: VazhehError) -> "Refusal":
        return cls(type(error).__name__, list(error.args))

    def error(self) -> VazhehError:
        return _ERRORS.get(self.kind, BadInput)(*self.arguments)


class Reply(msgspec.Struct):
    outcome: QueryResult | Refusal
    #: The worker holds on to much memory, and is better replaced.
    bloated: bool


def out_of_memory(limits: Limits) -> LimitExceeded:
    return LimitExceeded(f"The query needs more than {limits.max_query_memory_mb} MB", "max_query_memory_mb")


def send(pipe: IO[bytes], message: object) -> None:
    content = msgspec.msgpack.encode(message)
    pipe.write(len(content).to_bytes(8))
    pipe.write(content)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message, still encoded. Raises EOFError if the other side has gone."""
    size = int.from_bytes(pipe.read(8))
    content = pipe.read(size)
    if not size or len(content) < size:
        raise EOFError
    return content
