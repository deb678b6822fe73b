"""What passes between a query worker and its parent."""

from typing import IO, Any

import msgspec


class Query(msgspec.Struct):
    text: str
    #: Media types, best first. Without any, results are JSON and graphs are Turtle.
    accept: list[str]
    default_graphs: list[str]
    named_graphs: list[str]
    borrowed: bool


class QueryResult(msgspec.Struct, tag=True):
    media_type: str
    body: bytes

    def json(self) -> Any:
        return msgspec.json.decode(self.body)

    def rows(self) -> list[dict[str, str]]:
        """The solutions of a SELECT in the default format, as variable names and plain values."""
        return [
            {name: term["value"] for name, term in row.items()} for row in self.json()["results"]["bindings"]
        ]


class Refusal(msgspec.Struct, tag=True):
    message: str
    #: The limit that was passed, if one was.
    setting: str = ""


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
