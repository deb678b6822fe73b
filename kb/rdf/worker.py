"""The process that runs SPARQL queries. It may be killed at any time."""

import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import msgspec

from kb import KnowledgeBase
from kb.errors import BadInput, VazhehError
from kb.limits import Limits
from kb.rdf.confine import confine, data_size, set_alarm
from kb.rdf.engine import Engine
from kb.rdf.paths import recognize, solve
from kb.rdf.query import Query, QueryResult, Refusal, Reply, out_of_memory, receive, send
from kb.rdf.serialize import serialize
from kb.rdf.snapshot import Snapshot
from kb.store.generation import Generation
from kb.store.home import Home

#: The allocator keeps what a large query used. A worker that has grown by this much is replaced.
_MAX_GROWTH = 200 << 20


def evaluate(
    engines: Callable[[str], Engine], folder: str, query: Query, limits: Limits
) -> QueryResult | Refusal:
    try:
        engine = engines(folder)
        store = engine.lexicon.store
        if (path := recognize(store, query)) and (solutions := solve(store, path)) is not None:
            return serialize(solutions, query.accept, limits.max_result_mb)
        results, functions = engine.start(
            query.text, query.default_graphs, query.named_graphs, query.borrowed
        )
        result = serialize(results, query.accept, limits.max_result_mb)
        functions.raise_failure()
    except VazhehError as error:
        return Refusal.of(error)
    except MemoryError:
        return Refusal.of(out_of_memory(limits))
    except Exception as error:
        return Refusal.of(BadInput(f"The query cannot be evaluated: {error}"))
    return result


def main(generation: Path, triples: str, limits: Limits) -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    lexicon = KnowledgeBase(Home(generation.parent.parent), Generation(generation), limits)
    engines = lru_cache(1)(lambda folder: Engine(lexicon, Snapshot(Path(folder))))
    engines(triples)
    confine(limits.max_query_memory_mb)
    bloated_at = data_size() + min(_MAX_GROWTH, limits.max_query_memory_mb << 19)
    send(replies, "ready")
    while True:
        try:
            folder, query = msgspec.msgpack.decode(receive(sys.stdin.buffer), type=tuple[str, Query])
        except EOFError:
            return
        set_alarm(limits.max_query_seconds)
        outcome = evaluate(engines, folder, query, limits)
        set_alarm(0)
        send(replies, Reply(outcome, data_size() > bloated_at))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], msgspec.json.decode(sys.argv[3], type=Limits))
