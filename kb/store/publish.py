"""Write a new generation and switch to it, so that a crash at any moment loses nothing."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple

import msgspec
import portalocker

from kb import lease
from kb.errors import StoreError
from kb.store.disk import (
    check_arrays,
    clear_abandoned,
    naming_full_disk,
    naming_unwritable,
    remove_unless_held,
)
from kb.store.files import files_under, flush, link_or_copy
from kb.store.generation import MANIFEST, FileCheck, Generation, Manifest, Part
from kb.store.home import Catalog, Home
from kb.version import __version__

_LOCK, _NEXT_CATALOG = "write.lock", "vazheh.new"


class Step(NamedTuple):
    """How to make one part of a generation."""

    part: str
    #: The part is made again when this changes.
    stamp: str
    #: What progress shows.
    label: str
    #: Fills its first folder, beside which the earlier steps' parts are ready. The second is the same
    #: part of the generation before, if that has it whole.
    make: Callable[[Path, Path | None], None]
    #: A program that does the same, given those folders. The later steps run beside it, without its part.
    command: tuple[str, ...] = ()


def stamp(*inputs: str | Path) -> str:
    """A digest of the package version, of strings, and of the content of files and folders."""
    digest = hashlib.sha256(__version__.encode())
    for item in inputs:
        if isinstance(item, str):
            digest.update(item.encode() + b"\0")
            continue
        for path in files_under(item):
            with path.open("rb") as file:
                digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


@contextmanager
def writing(home: Home) -> Iterator[Catalog]:
    """Hold the one writer's lock, waiting for it if need be, and clear away what is unused."""
    home.catalog()  # Refuses a newer format before anything is touched.
    if not home.catalog_path.exists() and any(
        any(folder.glob("*")) for folder in (home.kept, home.generations)
    ):
        raise StoreError(
            f"{home.path} has data but no {home.catalog_path.name}. Restore it, or use a new folder."
        )
    # A full disk is told before the clearing makes room on it.
    with ExitStack() as afterwards, naming_full_disk(home.path):
        with naming_unwritable(home.path):
            home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = afterwards.enter_context((home.path / _LOCK).open("ab"))
        portalocker.lock(lock, portalocker.LockFlags.EXCLUSIVE)
        if not home.catalog_path.exists():
            _write_catalog(home, Catalog())
        _clear_unused(home)
        afterwards.callback(_clear_unused, home)
        yield home.catalog()


@contextmanager
def unchanging(home: Home) -> Iterator[Catalog]:
    """Wait for a writer and keep the next one out. Unlike `writing`, it works in a read-only folder."""
    home.catalog()  # Refuses a newer format before anything is touched.
    with ExitStack() as afterwards:
        if (path := home.path / _LOCK).exists() or os.access(home.path, os.W_OK):
            lock = afterwards.enter_context(os.fdopen(os.open(path, os.O_RDONLY | os.O_CREAT, 0o666), "rb"))
            portalocker.lock(lock, portalocker.LockFlags.SHARED)
        yield home.catalog()


def tidy(home: Home) -> None:
    """Clear away what killed writers left, unless one is at work or the folder is read-only."""
    with suppress(portalocker.LockException, OSError), (home.path / _LOCK).open("r+b") as lock:
        portalocker.lock(lock, portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING)
        if home.catalog().generation:
            _clear_unused(home)


@contextmanager
def _current(home: Home) -> Iterator[Generation | None]:
    try:
        generation = home.open_generation()
    except StoreError:
        generation = None
    try:
        yield generation
    finally:
        if generation:
            generation.close()


def is_current(home: Home, steps: Sequence[Step]) -> bool:
    """Whether the current generation is whole and is what these steps would make."""
    with _current(home) as generation:
        return (
            generation is not None
            and {name: part.stamp for name, part in generation.parts.items()}
            == {s.part: s.stamp for s in steps}
            and all(map(generation.is_whole, generation.parts))
        )


def publish(home: Home, catalog: Catalog, steps: Sequence[Step], progress: Callable[[str], None]) -> None:
    """Make a generation, reusing unchanged parts, and switch to it and `catalog`. Call it while `writing`."""
    draft = home.generations / uuid.uuid4().hex[:16]
    draft.mkdir(parents=True)
    parts = {}
    with _current(home) as previous, ExitStack() as processes:
        whole = {x: previous.parts[x] for x in previous.parts if previous.is_whole(x)} if previous else {}
        waiting = []
        for step in steps:
            folder = draft / step.part
            before = previous.path / step.part if previous and step.part in whole else None
            if before and whole[step.part].stamp == step.stamp:
                shutil.copytree(before, folder, copy_function=link_or_copy)
                continue
            folder.mkdir()
            if step.command:
                waiting.append((step, processes.enter_context(_started(step, folder, before))))
            else:
                progress(step.label)
                step.make(folder, before)
        for step, finish in waiting:
            progress(step.label)
            finish()
    for step in steps:
        folder, known = draft / step.part, whole[step.part].files if step.part in whole else {}
        files = {file.relative_to(folder).as_posix(): file for file in files_under(folder)}
        check_arrays(files.values())
        checks = {name: FileCheck.of(file, known.get(name)) for name, file in files.items()}
        parts[step.part] = Part(step.stamp, checks)
    (draft / MANIFEST).write_bytes(msgspec.json.encode(Manifest(__version__, parts)))
    flush([*draft.rglob("*"), draft, home.generations])
    _write_catalog(home, msgspec.structs.replace(catalog, generation=draft.name))


@contextmanager
def _started(step: Step, folder: Path, before: Path | None) -> Iterator[Callable[[], None]]:
    """Start a step's program, and give the call that waits for it. Its input closes if this process dies."""
    command = [*step.command, *(str(path) for path in (folder, before) if path)]
    with Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL) as process:

        def finish() -> None:
            if process.wait():
                # Here it may have the memory that it lacked, or else it raises its error.
                shutil.rmtree(folder)
                folder.mkdir()
                step.make(folder, before)

        try:
            yield finish
        finally:
            process.kill()


def _write_catalog(home: Home, catalog: Catalog) -> None:
    pending = home.path / _NEXT_CATALOG
    pending.write_bytes(msgspec.json.format(msgspec.json.encode(catalog)))
    flush([pending])
    pending.replace(home.catalog_path)
    flush([home.path])
    lease.wait_out()


def _clear_unused(home: Home) -> None:
    catalog = home.catalog()
    wanted = {source.digest for source in catalog.sources}
    wanted.update(shard for corpus in catalog.corpora for shard in corpus.shards)
    for folder in home.kept.glob("*"):
        if folder.name not in wanted:
            shutil.rmtree(folder, ignore_errors=True)
    for folder in home.generations.glob("*"):
        if folder.name != catalog.generation:
            if (folder / MANIFEST).exists():
                remove_unless_held(folder, MANIFEST)
            else:
                shutil.rmtree(folder, ignore_errors=True)
    (home.path / _NEXT_CATALOG).unlink(missing_ok=True)
    clear_abandoned()
