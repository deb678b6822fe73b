"""Run queries in worker processes, so that one which is too slow, too big or too deep can be killed."""

import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from kb.errors import BadInput, LimitExceeded, StoreError
from kb.limits import Limits
from kb.rdf.query import Query, QueryResult, Refusal, receive, send


class _Worker:
    def __init__(self, generation: Path, limits: Limits) -> None:
        # -P keeps a folder named kb in the working directory, such as a knowledge base, from being imported.
        command = [
            sys.executable,
            "-P",
            "-m",
            "kb.rdf.worker",
            str(generation),
            msgspec.json.encode(limits).decode(),
        ]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout
        try:
            receive(self.replies)
        except EOFError:
            self.stop()
            raise StoreError("The triple store does not open. Run `vazheh build` to remake it.") from None

    def ask(self, query: Query, limits: Limits) -> QueryResult | Refusal:
        timed_out = threading.Event()

        def expire() -> None:
            timed_out.set()
            self.process.kill()

        timer = threading.Timer(limits.max_query_seconds, expire)
        timer.start()
        try:
            send(self.requests, query)
            reply: QueryResult | Refusal = msgspec.msgpack.decode(
                receive(self.replies), type=QueryResult | Refusal
            )
        except (EOFError, BrokenPipeError):
            if timed_out.is_set():
                return Refusal(
                    f"The query was stopped after {limits.max_query_seconds:g} seconds", "max_query_seconds"
                )
            if self.process.wait() == -signal.SIGSEGV:
                return Refusal("The query is nested too deeply")
            return Refusal(
                f"The query needs more than {limits.max_query_memory_mb} MB", "max_query_memory_mb"
            )
        finally:
            timer.cancel()
            if timed_out.is_set():
                self.process.wait()
        return reply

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

    def __init__(self, generation: Path, limits: Limits) -> None:
        self._generation, self._limits = generation, limits
        self._admitted = threading.Semaphore(limits.max_query_workers + limits.max_query_queue)
        self._running = threading.Semaphore(limits.max_query_workers)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._closed = False

    def run(self, query: Query) -> QueryResult:
        self._limits.check("max_query_length", len(query.text), "The query's length")
        if not self._admitted.acquire(blocking=False):
            raise LimitExceeded("Too many queries are waiting. Try again shortly", "max_query_queue")
        try:
            with self._running:
                reply = self._ask(query)
        finally:
            self._admitted.release()
        if isinstance(reply, Refusal):
            raise LimitExceeded(reply.message, reply.setting) if reply.setting else BadInput(reply.message)
        return reply

    def _ask(self, query: Query) -> QueryResult | Refusal:
        worker = self._take()
        try:
            reply = worker.ask(query, self._limits)
        except BaseException:
            worker.stop()
            raise
        with self._lock:
            if self._closed or not worker.is_alive():
                worker.stop()
            else:
                self._idle.append(worker)
        return reply

    def _take(self) -> _Worker:
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).is_alive():
                    return worker
                worker.stop()
        return _Worker(self._generation, self._limits)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.pop().stop()
