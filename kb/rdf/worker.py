"""The process that runs SPARQL queries. It may be killed at any time."""

import io
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import pyoxigraph as ox

from kb.errors import BadInput, LimitExceeded
from kb.limits import Limits
from kb.rdf.confine import confine, set_alarm
from kb.rdf.database import open_database
from kb.rdf.query import Query, QueryResult, Refusal, receive, send
from kb.rdf.vocabulary import BORROWED, PREFIXES, iri

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

#: The first of each is the default.
RESULT_FORMATS = (
    ox.QueryResultsFormat.JSON,
    ox.QueryResultsFormat.XML,
    ox.QueryResultsFormat.CSV,
    ox.QueryResultsFormat.TSV,
)
GRAPH_FORMATS = (ox.RdfFormat.TURTLE, ox.RdfFormat.N_TRIPLES, ox.RdfFormat.RDF_XML, ox.RdfFormat.JSON_LD)

_SERVICE = re.compile(r"(?i)(servic)(e)")
_SERVICE_CLAUSE = re.compile(r"(?i)service(\s*silent)?")
_UPDATE = re.compile(r"(?i)\b(insert|delete|load|clear|drop|create|copy|move|add)\b")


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


def evaluate(database: ox.Store, query: Query, limits: Limits) -> QueryResult:
    _check(query.text)
    results = database.query(query.text, prefixes=PREFIXES, **_dataset(database, query))
    output = _BoundedBuffer(limits.max_result_mb)
    chosen: ox.RdfFormat | ox.QueryResultsFormat
    if isinstance(results, ox.QueryTriples):
        chosen = GRAPH_FORMATS[_negotiate(query.accept, [option.media_type for option in GRAPH_FORMATS])]
        ox.serialize(results, output, chosen, prefixes=PREFIXES if chosen == ox.RdfFormat.TURTLE else None)
    else:
        chosen = RESULT_FORMATS[_negotiate(query.accept, [option.media_type for option in RESULT_FORMATS])]
        results.serialize(output, chosen)
    return QueryResult(chosen.media_type, output.getvalue())


def _negotiate(accept: Sequence[str], offered: Sequence[str]) -> int:
    """Which of the offered media types to use. `application/json` also stands for `…+json`."""
    for wanted in accept:
        for number, media_type in enumerate(offered):
            bare = media_type.partition(";")[0]
            if wanted in (bare, "*/*", re.sub(r"/.*\+", "/", bare), re.sub("/.*", "/*", bare)):
                return number
    return 0


def _dataset(database: ox.Store, query: Query) -> dict[str, Any]:
    """The graphs that the request chooses. They take the place of the query's FROM clauses."""
    default, named = query.default_graphs, query.named_graphs
    if not default and not named:
        if query.borrowed:
            return {}
        default = named = [graph.value for graph in database.named_graphs()]
    left_out = None if query.borrowed else iri(BORROWED)
    try:
        return {
            option: [ox.NamedNode(name) for name in dict.fromkeys(names) if name != left_out]
            for option, names in (("default_graph", default), ("named_graphs", named))
        }
    except ValueError as error:
        raise BadInput(f"A graph's name is not an IRI: {error}") from None


def _syntax_error(text: str) -> SyntaxError | None:
    try:
        ox.Store().query(text, prefixes=PREFIXES)
    except SyntaxError as error:
        return error
    except RuntimeError:  # It parses. The real run reports what cannot be evaluated.
        pass
    return None


def _check(text: str) -> None:
    """Refuse SERVICE, updates and bad syntax.

    Only the parser knows where a keyword is a keyword. Misspelling every "service" leaves strings, IRIs
    and names as valid as they were, so the query stops parsing exactly if it has the clause.
    """
    error = _syntax_error(_SERVICE.sub(lambda match: match[1] + ("q" if match[2] == "e" else "Q"), text))
    if error is None:
        return
    error = _syntax_error(_SERVICE_CLAUSE.sub(lambda match: "GRAPH".ljust(len(match[0])), text))
    if error is None:
        raise BadInput("SERVICE is not allowed: this endpoint makes no outbound connection")
    hint = " This endpoint is read-only and takes no updates." if _UPDATE.search(text) else ""
    place, _, expected = str(error).partition(": ")
    # The parser lists Unicode ranges after the tokens that it expected.
    expected = " ".join(expected.partition(", [")[0].split())[:200]
    raise BadInput(f"The query has a syntax {place} (line:column): {expected}.{hint}")


def main(generation: Path, limits: Limits) -> None:
    database = open_database(generation)
    confine(limits.max_query_memory_mb)
    send(sys.stdout.buffer, "ready")
    while True:
        try:
            query = msgspec.msgpack.decode(receive(sys.stdin.buffer), type=Query)
        except EOFError:
            return
        set_alarm(limits.max_query_seconds + 2)
        reply: QueryResult | Refusal
        try:
            reply = evaluate(database, query, limits)
        except LimitExceeded as error:
            reply = Refusal(error.args[0], error.setting)
        except BadInput as error:
            reply = Refusal(str(error))
        except (OSError, RuntimeError, SyntaxError, ValueError) as error:
            reply = Refusal(f"The query cannot be evaluated: {error}")
        set_alarm(0)
        send(sys.stdout.buffer, reply)


if __name__ == "__main__":
    main(Path(sys.argv[1]), msgspec.json.decode(sys.argv[2], type=Limits))
