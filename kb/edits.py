"""Live edits: what users write while a knowledge base is open, in SQLite with a revision counter.

An edit counts for every reader as soon as it is acknowledged, and no build touches it. Each topic brings its
own tables. The file appears with the first write, so a read-only copy of a knowledge base needs none.
"""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from kb import lease
from kb.errors import StoreError, VazhehError

FILE = "edits.sqlite"
_WAIT_SECONDS = 60
_RESTORE = " Restore it from a backup."
_REMEDIES = {"SQLITE_FULL": " Make room.", "SQLITE_CORRUPT": _RESTORE, "SQLITE_NOTADB": _RESTORE}


class _Connection(sqlite3.Connection):
    def __del__(self) -> None:
        # A reader's lasts as long as its thread. From Python 3.13 on, one that is left open gives a warning.
        with suppress(sqlite3.ProgrammingError):  # It never opened.
            self.close()


class Edits:
    def __init__(self, home: Path) -> None:
        self.path = home / FILE
        self._local = threading.local()
        self._inode = lease.leased(partial(_inode, self.path))

    def revision(self) -> int:
        """A number that rises with every write, and is 0 before the first."""
        rows = self.query("PRAGMA user_version")
        return int(rows[0][0]) if rows else 0

    def query(self, sql: str, parameters: Sequence[object] = (), row: Any = None) -> list[tuple[Any, ...]]:
        """The rows of a SELECT. A table that nothing has been written to yet counts as empty.

        SQLite lets any cell hold any type, so rows are checked against `row`, such as `tuple[str, int]`.
        """
        if (inode := self._inode()) is None:
            return []
        try:
            # A connection would go on reading a file that a restored or newer copy has replaced.
            if getattr(self._local, "inode", None) != inode:
                self._local.connection, self._local.inode = self._connect(), inode
            rows: list[tuple[Any, ...]] = self._local.connection.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            if str(error).startswith("no such table"):
                return []
            if str(error).startswith(("Could not decode", "no such column")):
                raise self._damaged() from error
            raise StoreError(f"Cannot read {self.path}: {error}.{_remedy(error)}") from None
        if row is None:
            return rows
        with self.decoding():
            checked: list[tuple[Any, ...]] = msgspec.convert(rows, list[row])
        return checked

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """For a block that only decodes cells, so that whatever fails in it means damage."""
        try:
            yield
        except (MemoryError, VazhehError):
            raise
        except Exception as error:
            raise self._damaged() from error

    def _damaged(self) -> StoreError:
        return StoreError(f"{self.path} is damaged.{_RESTORE}")

    @contextmanager
    def writing(self, *schema: str) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends, or else is undone whole.

        `schema` holds the `CREATE ... IF NOT EXISTS` statements that it needs.
        """
        try:
            with closing(self._connect()) as connection:
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("BEGIN IMMEDIATE")
                for statement in schema:
                    connection.execute(statement)
                yield connection
                if connection.total_changes:
                    (revision,) = connection.execute("PRAGMA user_version").fetchone()
                    connection.execute(f"PRAGMA user_version = {revision + 1}")
                connection.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            if not isinstance(error, sqlite3.OperationalError) and not _remedy(error):
                raise
            raise StoreError(
                f"Cannot write to {self.path}: {error}. Nothing was changed.{_remedy(error)}"
            ) from None
        lease.wait_out()

    def copy_to(self, target: Path) -> None:
        """A consistent copy, while others read and write."""
        try:
            with closing(self._connect()) as live, closing(sqlite3.connect(target)) as copy:
                live.backup(copy)
        except sqlite3.DatabaseError as error:
            raise StoreError(f"Cannot copy {self.path} to {target.parent}: {error}") from None

    def _connect(self) -> sqlite3.Connection:
        return _Connection(self.path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False)


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None


def _remedy(error: sqlite3.DatabaseError) -> str:
    return _REMEDIES.get(getattr(error, "sqlite_errorname", ""), "")
