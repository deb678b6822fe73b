"""Recent query results of one generation, in bounded memory."""

import hashlib
import threading
from collections import OrderedDict

import msgspec

from kb.rdf.query import Query, QueryResult

#: What an entry takes beyond its body.
_OVERHEAD = 512


class ResultCache:
    """When it is full, the results that were used least recently go."""

    def __init__(self, generation: str, capacity: int) -> None:
        self._generation, self._capacity = generation, capacity
        self._results: OrderedDict[str, QueryResult] = OrderedDict()
        self._lock = threading.Lock()
        self.size = 0

    def key(self, query: Query, revision: int) -> str:
        """It is the same in every process that serves this generation, so it is also the ETag."""
        return hashlib.sha256(msgspec.msgpack.encode((self._generation, revision, query))).hexdigest()[:32]

    def get(self, key: str) -> QueryResult | None:
        with self._lock:
            if key in self._results:
                self._results.move_to_end(key)
            return self._results.get(key)

    def put(self, key: str, result: QueryResult) -> QueryResult:
        """Keep a result, and return it with its ETag. One that would push most others out is not kept."""
        result = msgspec.structs.replace(result, etag=key)
        with self._lock:
            if key not in self._results and _size(result) <= self._capacity // 4:
                self._results[key] = result
                self.size += _size(result)
            while self.size > self._capacity:
                self.size -= _size(self._results.popitem(last=False)[1])
        return result


def _size(result: QueryResult) -> int:
    return len(result.body) + _OVERHEAD
