"""Run queries in worker processes, so that one which is too slow, big or deep ends only its worker."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from kb.errors import BadInput, LimitExceeded, StoreError
from kb.limits import Limits
from kb.rdf.cache import ResultCache
from kb.rdf.paths import recognize, solve
from kb.rdf.query import Query, QueryResult, Refusal, Reply, out_of_memory, receive, send
from kb.rdf.serialize import serialize
from kb.rdf.snapshot import Snapshot
from kb.rdf.syntax import varies
from kb.store.reader import Store

#: How a process ends when its stack runs out: Linux, macOS and Windows.
_STACK_OVERFLOW = (-signal.SIGSEGV, -10, 0xC00000FD)
#: SIGKILL and SIGTERM. The memory cap sends neither.
_FROM_OUTSIDE = (-9, -signal.SIGTERM)


class _Worker:
    def __init__(self, generation: Path, triples: Path, limits: Limits) -> None:
        # -P keeps a folder named kb in the working directory, such as a knowledge base, from being imported.
        command = [
            sys.executable,
            "-P",
            "-m",
            "kb.rdf.worker",
            str(generation),
            str(triples),
            msgspec.json.encode(limits).decode(),
        ]
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Each of numpy's threads would reserve memory that counts against the query's.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout
        try:
            receive(self.replies)
        except EOFError:
            self.stop()
            raise StoreError("The triple store does not open. Run `vazheh build` to remake it.") from None

    def ask(self, query: Query, triples: Path, limits: Limits) -> Reply:
        """The worker's reply. If it dies first, the way that it died tells which limit it met."""
        started = time.monotonic()
        try:
            send(self.requests, (str(triples), query))
            return msgspec.msgpack.decode(receive(self.replies), type=Reply)
        except (EOFError, BrokenPipeError):
            if time.monotonic() - started >= limits.max_query_seconds:
                message = f"The query was stopped after {limits.max_query_seconds:g} seconds"
                raise LimitExceeded(message, "max_query_seconds") from None
            if (status := self.process.wait()) in _STACK_OVERFLOW:
                raise BadInput("The query is nested too deeply, or chains too many operators") from None
            if status in _FROM_OUTSIDE:
                raise StoreError("The system or an operator ended the query's process. Try again.") from None
            raise out_of_memory(limits) from None

    def is_alive(self) -> bool:
        return self.process.poll() is None

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.replies.close()
        with suppress(BrokenPipeError):
            self.requests.close()


class QueryPool:
    """The workers of one generation. They start on demand and are reused."""

    def __init__(self, store: Store, limits: Limits, latest: Callable[[], Snapshot]) -> None:
        self._store, self._limits, self._latest = store, limits, latest
        self._admitted = threading.Semaphore(limits.max_query_workers + limits.max_query_queue)
        self._running = threading.Semaphore(limits.max_query_workers)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._closed = False
        self._cache = ResultCache(store.generation.name, limits.max_cache_mb << 20)

    def run(self, query: Query, revision: int) -> QueryResult:
        """`revision` is that of the live edits: a cached result holds for one revision only."""
        self._limits.check("max_query_length", query.length(), "The query's length")
        try:
            key = self._cache.key(query, revision)
        except UnicodeEncodeError:
            raise BadInput("The query is not valid Unicode") from None
        if result := self._cache.get(key):
            return result
        path = recognize(self._store, query)
        if path and (solutions := solve(self._store, path, inline=True)) is not None:
            return self._cache.put(key, serialize(solutions, query.accept, self._limits.max_result_mb))
        if not self._admitted.acquire(blocking=False):
            raise LimitExceeded("Too many queries are waiting. Try again shortly", "max_query_queue")
        try:
            with self._running:
                outcome = self._ask(query)
        finally:
            self._admitted.release()
        if isinstance(outcome, Refusal):
            raise outcome.error()
        return outcome if varies(query.text) else self._cache.put(key, outcome)

    def _ask(self, query: Query) -> QueryResult | Refusal:
        snapshot = self._latest()
        worker = self._take(snapshot.folder)
        try:
            reply = worker.ask(query, snapshot.folder, self._limits)
        except BaseException:
            worker.stop()
            raise
        with self._lock:
            if self._closed or reply.bloated or not worker.is_alive():
                worker.stop()
            else:
                self._idle.append(worker)
        return reply.outcome

    def _take(self, triples: Path) -> _Worker:
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).is_alive():
                    return worker
                worker.stop()
        return _Worker(self._store.generation, triples, self._limits)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.pop().stop()
