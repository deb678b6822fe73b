"""Memory-mapped columns in `.npy` files, and tries.

Reading single values needs no numpy: a memoryview is quicker at that, and a look-up from the command
line would spend most of its time importing numpy.
"""

from __future__ import annotations

import mmap
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from marisa_trie import Trie

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

#: The codes that numpy and memoryview share: uint8, uint16, int32, int64 and float32.
TypeCode = Literal["B", "H", "i", "q", "f"]


def write_column(folder: Path, name: str, code: TypeCode, values: ArrayLike) -> None:
    import numpy as np

    np.save(folder / f"{name}.npy", np.asarray(values, dtype=code), allow_pickle=False)


def open_column(folder: Path, name: str, code: TypeCode) -> memoryview[Any]:
    """Map a column. `numpy.asarray` views the result without copying it."""
    with (folder / f"{name}.npy").open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    header_end = 10 + int.from_bytes(mapped[8:10], "little")
    return memoryview(mapped)[header_end:].cast(code)


def write_starts(folder: Path, name: str, lengths: Iterable[int]) -> None:
    """Write where each of several runs of these lengths starts, and where the last one ends."""
    write_column(folder, f"{name}.start", "i", list(accumulate(lengths, initial=0)))


def write_blobs(folder: Path, name: str, blobs: Sequence[bytes]) -> None:
    write_starts(folder, name, map(len, blobs))
    write_column(folder, name, "B", memoryview(b"".join(blobs)))


class Blobs:
    """A table of byte strings."""

    def __init__(self, folder: Path, name: str) -> None:
        self.start = open_column(folder, f"{name}.start", "i")
        self.data = open_column(folder, name, "B")

    def __getitem__(self, row: int) -> memoryview:
        return self.data[self.start[row] : self.start[row + 1]]


def write_trie(folder: Path, name: str, keys: Iterable[str]) -> list[str]:
    """Write a trie, and return its keys in the order of the numbers that it gave them."""
    trie = Trie(keys, num_tries=1)
    trie.save(str(folder / f"{name}.trie"))
    return list(map(trie.restore_key, range(len(trie))))


def open_trie(folder: Path, name: str) -> Trie:
    return Trie().mmap(str(folder / f"{name}.trie"))
