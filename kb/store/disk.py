"""Temporary folders that a killed process cannot leave for good, and one clear error for a full disk."""

import errno
import os
import shutil
import tempfile
import uuid
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import portalocker

from kb.errors import StoreError

_PREFIX, _LEASE = ".vazheh-scratch-", "lease"
_NAME = _PREFIX + "[0-9a-f]" * 32
#: With less room than this, a write that failed without saying why failed for lack of it.
_LITTLE_ROOM = 1 << 20
#: The system's words, and those of lxml and of numpy.
_NO_ROOM = os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT), "ENOSPC", "Not enough free space"
_READ_ONLY, _NO_FOLDER = (errno.EACCES, errno.EPERM, errno.EROFS), (errno.EEXIST, errno.ENOTDIR)


class Scratch:
    """A private folder, `path`, which lasts until this is closed or nothing refers to it.

    Its owner holds a lock, so the next one made in the same place clears it away if the owner was killed.
    """

    def __init__(self, parent: Path | None = None) -> None:
        parent = parent or Path(tempfile.gettempdir())
        clear_abandoned(parent)
        while not (lease := _new_lease(root := parent / f"{_PREFIX}{uuid.uuid4().hex}")):
            pass
        self.close = weakref.finalize(self, _remove, root, lease)
        self.path = root / "files"
        self.path.mkdir()


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A `Scratch` for one block, in `parent` or else among the system's temporary files."""
    with naming_full_disk(parent):
        scratch = Scratch(parent)
    try:
        with naming_full_disk(parent):
            yield scratch.path
    finally:
        scratch.close()


def clear_abandoned(parent: Path | None = None) -> None:
    for root in (parent or Path(tempfile.gettempdir())).glob(_NAME):
        with suppress(OSError):
            if not root.is_symlink() and (os.name != "posix" or root.stat().st_uid == os.getuid()):
                remove_unless_held(root, _LEASE)


def remove_unless_held(folder: Path, lease: str) -> None:
    """Remove a folder unless some process has a lock on its file `lease`."""
    with suppress(portalocker.LockException, OSError), (folder / lease).open("ab") as file:
        portalocker.lock(file, portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING)
        shutil.rmtree(folder)


def _new_lease(root: Path) -> IO[bytes] | None:
    """None if another process cleared the folder away before it was locked."""
    with naming_unwritable(root.parent):
        root.mkdir(0o700)
    with suppress(FileNotFoundError):
        lease = (root / _LEASE).open("ab")
        portalocker.lock(lease, portalocker.LockFlags.EXCLUSIVE)
        if (root / _LEASE).exists():
            return lease
        lease.close()
    return None


def _remove(root: Path, lease: IO[bytes]) -> None:
    lease.close()
    shutil.rmtree(root, ignore_errors=True)


@contextmanager
def naming_unwritable(folder: Path) -> Iterator[None]:
    """For the first write in a folder, whose own error would name some file that the user never heard of."""
    try:
        yield
    except OSError as error:
        if error.errno not in (*_READ_ONLY, *_NO_FOLDER):
            raise
        fault = "not writable" if error.errno in _READ_ONLY else "not a folder"
        raise StoreError(f"{folder} is {fault}. Nothing was changed.") from None


@contextmanager
def naming_full_disk(folder: Path | None = None) -> Iterator[None]:
    """For a block that writes all or nothing, in `folder` or among the temporary files.

    numpy, marisa, Oxigraph and lxml each fail in a way of their own when the disk is full.
    """
    try:
        yield
    except StoreError:
        raise
    except Exception as error:
        temporary = Path(tempfile.gettempdir())
        fullest = min(folder or temporary, temporary, key=_room)
        if not any(_is_for_room(cause, fullest) for cause in _causes(error)):
            raise
        other = ", or set TMPDIR to another folder" * (fullest != folder)
        raise StoreError(f"The disk of {fullest} is full. Nothing was changed. Make room{other}.") from None


def _room(folder: Path) -> int:
    return shutil.disk_usage(next(x for x in (folder, *folder.absolute().parents) if x.exists())).free


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _is_for_room(error: BaseException, folder: Path) -> bool:
    if isinstance(error, ValueError | LookupError):  # These quote what the user sent.
        return False
    is_vague = type(error) is RuntimeError or (type(error) is OSError and error.errno is None)
    return any(words in str(error) for words in _NO_ROOM) or (is_vague and _room(folder) < _LITTLE_ROOM)


def check_arrays(paths: Iterable[Path]) -> None:
    """`numpy.save` reports no error when only the last few kilobytes of an array find no room."""
    import numpy as np

    for path in paths:
        if path.suffix == ".npy":
            try:
                np.load(path, mmap_mode="r")
            except (ValueError, EOFError):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path)) from None
