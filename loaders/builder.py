"""Bring a knowledge base up to date with its kept data, the bundled data and any new files."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

import msgspec

from kb import KnowledgeBase
from kb.apart import Progress
from kb.errors import BadInput, NotFound, check_choice
from kb.model import BUNDLED, Source
from kb.store.home import Catalog, Home, PathLike
from kb.store.names import free_name
from kb.store.publish import is_current, publish, tidy, writing
from loaders.formats import sets_of
from loaders.keeping import IfTaken, keep
from loaders.plan import plan

#: Told the name of a file, the name of its source, and whether its content was new.
OnAdded = Callable[[str, str, bool], None]

_OPEN_FILES = 4096


def build(
    files: PathLike | Iterable[PathLike] = (),
    path: PathLike | None = None,
    *,
    name: str | None = None,
    if_taken: IfTaken = "refuse",
    progress: Progress = lambda _: None,
    on_added: OnAdded = lambda *_: None,
) -> KnowledgeBase:
    """Add `files` to the knowledge base at `path`, build what is missing or stale, and open it.

    `path` defaults to `VAZHEH_KB`, and then to the user's data folder. Each file, folder or archive is a
    source named after itself; with `name`, they are together the source of that name. `if_taken` says what
    happens when other content has a source's name. `progress` is told each step.
    If anything fails, the knowledge base stays as it was.
    """
    check_choice("if_taken", if_taken, get_args(IfTaken))
    home = Home(path)
    new = sets_of(map(Path, [files] if isinstance(files, str | os.PathLike) else files))
    for folder in (x for paths in new for x in paths if Home(x).catalog_path.is_file()):
        raise BadInput(f"{folder} is a knowledge base, not a source. Give it as `path`, or with --kb.")
    records: dict[str, Source] = {}

    def add(catalog: Catalog) -> Catalog:
        given: set[str] = set()
        for paths in new:
            progress(f"Reading {', '.join(x.name or str(x) for x in paths)}")
            catalog, source, read = keep(home, catalog, paths, name, if_taken, given)
            given.add(source.name)
            if read:
                records[source.digest] = read
            on_added(source.filename, source.name, bool(read))
        return catalog

    # Checking first, without the lock, lets a read-only replica start.
    if new or not is_current(home, plan(home, home.catalog())):
        update(home, add, progress, records)
    else:
        tidy(home)
    return KnowledgeBase.open(home.path)


def remove(
    names: str | Iterable[str], path: PathLike | None = None, *, progress: Progress = lambda _: None
) -> KnowledgeBase:
    """Take sources and their kept files out of the knowledge base at `path`, and open it."""
    home, chosen = Home(path), [names] if isinstance(names, str) else list(names)

    def take_out(catalog: Catalog) -> Catalog:
        known = dict.fromkeys(source.name for source in catalog.sources)
        for name in chosen:
            if name in BUNDLED:
                raise BadInput(f"{name} is bundled with Vazheh and cannot be removed")
            if free_name(name) not in known:
                raise NotFound(f"No source is named {name!r}. Those added are: {', '.join(known) or 'none'}")
        gone = set(map(free_name, chosen))
        return msgspec.structs.replace(
            catalog, sources=tuple(x for x in catalog.sources if x.name not in gone)
        )

    take_out(home.catalog())  # Refuses a wrong name before a folder is made for a wrong path.
    update(home, take_out, progress)
    return KnowledgeBase.open(home.path)


def update(
    home: Home,
    change: Callable[[Catalog], Catalog],
    progress: Progress,
    records: dict[str, Source] | None = None,
) -> None:
    """Change the list of kept data and publish the result, as the only writer.

    `change` may put what it has read into `records`, by digest, to save reading it again.
    """
    _allow_open_files()
    with writing(home) as before, _no_garbage_collection():
        catalog = change(before)
        steps = plan(home, catalog, records)
        if catalog != before or not is_current(home, steps):
            publish(home, catalog, steps, progress)


def _allow_open_files() -> None:
    """Every mapped column and every table of triples is an open file, and macOS allows 256 until asked."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (most if 0 <= most < _OPEN_FILES else _OPEN_FILES, most)
            )


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A build makes millions of objects and no cycles; scanning them would take a third of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
