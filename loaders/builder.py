"""Bring a knowledge base up to date with its kept data, the bundled data and any new files."""

import gc
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from kb import KnowledgeBase
from kb.errors import SourceError
from kb.store.home import Catalog, Home, KeptSource, PathLike
from kb.store.publish import flush, is_current, publish, writing
from loaders.formats import read_source
from loaders.plan import plan

Progress = Callable[[str], None]


def build(
    files: PathLike | Iterable[PathLike] = (),
    path: PathLike | None = None,
    *,
    progress: Progress = lambda _: None,
) -> KnowledgeBase:
    """Add `files` to the knowledge base at `path`, build what is missing or stale, and open it.

    `path` defaults to `VAZHEH_KB`, and then to the user's data folder. `progress` is told each step.
    If anything fails, the knowledge base stays as it was.
    """
    home = Home(path)
    new_files = [Path(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)]
    # Checking first, without the lock, lets a read-only replica start.
    if new_files or not is_current(home, plan(home, home.catalog())):

        def add(catalog: Catalog) -> Catalog:
            for file in new_files:
                progress(f"Checking {file.name}")
                catalog = _keep(home, catalog, file)
            return catalog

        update(home, add, progress)
    return KnowledgeBase.open(home.path)


def update(home: Home, change: Callable[[Catalog], Catalog], progress: Progress) -> None:
    """Change the list of kept data and publish the result, as the only writer."""
    with writing(home) as before, _no_garbage_collection():
        catalog = change(before)
        steps = plan(home, catalog)
        if catalog != before or not is_current(home, steps):
            publish(home, catalog, steps, progress)


def _keep(home: Home, catalog: Catalog, file: Path) -> Catalog:
    """Copy a file into the kept data, and return the catalog that lists it."""
    if not file.is_file():
        raise SourceError(f"{file} is a folder, not a file" if file.is_dir() else f"{file} does not exist")
    home.kept.mkdir(exist_ok=True)
    # The copy is what gets read and hashed, in case the original changes meanwhile.
    copy = Path(shutil.copyfile(file, Path(tempfile.mkdtemp(dir=home.kept), file.name)))
    with copy.open("rb") as content:
        digest = hashlib.file_digest(content, "sha256").hexdigest()
    if any(kept.digest == digest for kept in catalog.sources):
        return catalog
    source = KeptSource(read_source(copy).name, digest, file.name)
    for kept in catalog.sources:
        if kept.name == source.name:
            raise SourceError(
                f"{file.name}: the name {kept.name!r} is taken by other content, from {kept.filename}"
            )
    target = home.kept_path(source)
    target.parent.mkdir(exist_ok=True)
    copy.replace(target)
    flush([target, target.parent, home.kept])
    return msgspec.structs.replace(catalog, sources=(*catalog.sources, source))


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
