"""Copies of a triple store that can be extended, and that nobody writes to once they are read."""

import shutil
import tempfile
import weakref
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

import portalocker
import pyoxigraph as ox

from kb.errors import StoreError
from kb.rdf.dataset import Graphs

_PREFIX, _LEASE = "vazheh-triples-", "lease"


class Snapshot:
    """An Oxigraph folder that no longer changes. It is opened on first use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def database(self) -> ox.Store:
        try:
            return ox.Store.read_only(str(self.folder))
        except (OSError, RuntimeError):
            raise StoreError("The triple store does not open. Run `vazheh build` to remake it.") from None

    @cached_property
    def graphs(self) -> Graphs:
        return Graphs(self.database)


class Copy(Snapshot):
    """A private temporary copy, which lasts while anything refers to it.

    Its tables are links to the original's. `Store.backup` would copy them all to another file system, and
    that of a read-only replica is always another.
    """

    def __init__(self, original: Snapshot) -> None:
        _clear_abandoned()
        root = Path(tempfile.mkdtemp(prefix=_PREFIX))
        lease = (root / "unlocked").open("wb")
        weakref.finalize(self, _remove, root, lease)
        portalocker.lock(lease, portalocker.LockFlags.EXCLUSIVE)
        with suppress(OSError):
            (root / "unlocked").rename(root / _LEASE)
        super().__init__(root / "oxigraph")
        self._original = original
        self.folder.mkdir()
        try:
            for file in original.folder.iterdir():
                if file.suffix == ".sst":
                    (self.folder / file.name).symlink_to(file.resolve())
                else:
                    shutil.copyfile(file, self.folder / file.name)
        except OSError:
            # Windows lets few users make symbolic links.
            shutil.rmtree(self.folder)
            original.database.backup(self.folder)


def _remove(root: Path, lease: IO[bytes]) -> None:
    lease.close()
    shutil.rmtree(root, ignore_errors=True)


def _clear_abandoned() -> None:
    """A process that is killed leaves its copies behind, and their leases unlocked."""
    for root in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(portalocker.LockException, OSError), (root / _LEASE).open("r+b") as lease:
            portalocker.lock(lease, portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING)
            shutil.rmtree(root)
