"""Cursors, each good for one request in one generation."""

import zlib

from kb.errors import BadInput, Gone
from kb.store.reader import Store


class Page:
    def __init__(self, store: Store, request: object, limit: int, cursor: str | None) -> None:
        """`request` holds all the parameters that decide the whole list."""
        check_limit(limit)
        self._generation = store.generation.name
        self._request = format(zlib.crc32(ascii(request).encode()), "x")
        self.start = self._offset(cursor) if cursor else 0
        self.stop = self.start + limit

    def next(self, total: int) -> str | None:
        return f"{self._generation}.{self._request}.{self.stop}" if self.stop < total else None

    def _offset(self, cursor: str) -> int:
        match cursor.split("."):
            case [generation, asked, offset] if (
                asked == self._request and offset.isdecimal() and len(offset) < 12
            ):
                if generation != self._generation:
                    raise Gone("The knowledge base has been rebuilt since this cursor was made. Start again.")
                return int(offset)
        raise BadInput(
            "This cursor is not from this request. Send its last page's `next`, with the same parameters."
        )


def check_limit(limit: int) -> None:
    if limit < 1:
        raise BadInput(f"limit must be 1 or more, not {limit}")


def check_depth(depth: int | None) -> None:
    if depth is not None and depth < 0:
        raise BadInput(f"depth must be 0 or more, not {depth}")
