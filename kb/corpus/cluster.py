"""Count shards on a Dask cluster. Its workers need this version of Vazheh, and no shared disk."""

import shutil
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker
from distributed.client import FutureCancelledError

from kb.corpus.shard_counts import Job, ShardCounter, Tallies
from kb.corpus.version import analyser_version
from kb.corpus.workers import in_order
from kb.errors import BadInput, StoreError
from kb.store.reader import PART

_WAIT_SECONDS = 20


class _Lexicons(WorkerPlugin):
    """The scheduler gives a plugin to every worker, also to one that replaces a dead one."""

    def __init__(self, generation: Path) -> None:
        self.name = f"vazheh-{uuid.uuid4().hex}"
        self._version = analyser_version()
        self._files = {
            file.name: zlib.compress(file.read_bytes(), 1) for file in (generation / PART).iterdir()
        }

    def setup(self, worker: Any) -> None:
        self._folder = Path(worker.local_directory, self.name)
        (self._folder / PART).mkdir(mode=0o700, parents=True)
        while self._files:
            name, content = self._files.popitem()
            (self._folder / PART / name).write_bytes(zlib.decompress(content))
        self._counter = ShardCounter(self._folder) if self._version == analyser_version() else None

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def count(self, job: Job) -> Tallies:
        if not self._counter:
            raise StoreError("A Dask worker has another version of Vazheh. Install this one on all workers.")
        return self._counter(job)


def _count(plugin: str, job: Job) -> Tallies:
    lexicons = get_worker().plugins[plugin]
    assert isinstance(lexicons, _Lexicons)
    return lexicons.count(job)


def count_on_cluster(generation: Path, jobs: Iterable[Job], scheduler: str) -> Iterator[Tallies]:
    try:
        client: Any = Client(scheduler, timeout=_WAIT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise BadInput(f"No Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        plugin = _Lexicons(generation)
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
            client.register_plugin(plugin)
            ahead = sum(client.nthreads().values()) + 1
            yield from in_order(lambda job: client.submit(_count, plugin.name, job, pure=False), jobs, ahead)
        except (OSError, ImportError, KilledWorker, FutureCancelledError) as error:
            raise StoreError(f"The Dask cluster at {scheduler} could not count: {error}") from None
        finally:
            with suppress(Exception):  # The cluster may be gone, and the first error is the one to tell.
                client.unregister_worker_plugin(plugin.name)
