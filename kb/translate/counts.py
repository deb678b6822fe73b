"""Counts of lemmas and of ordered lemma pairs: packed for shipping, and mapped for reading."""

from bisect import bisect_left
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.store.reader import Store
from kb.store.tables import open_column, open_trie, write_column, write_trie

PART = "counts"
#: y counts as following x when it starts at most this many words after x ends.
WINDOW = 6


class Tally(NamedTuple):
    """Counts in memory. Pairs are sorted by first word and then second."""

    tokens: int
    #: Folded lemmas, sorted.
    words: list[str]
    frequency: NDArray[np.int64]
    first: NDArray[np.int64]
    second: NDArray[np.int64]
    together: NDArray[np.int64]


def pack(tally: Tally, path: Path) -> None:
    np.savez_compressed(
        path,
        tokens=tally.tokens,
        words=np.frombuffer("\n".join(tally.words).encode(), np.uint8),
        frequency=tally.frequency,
        start=np.searchsorted(tally.first, np.arange(len(tally.words) + 1)),
        # Differences are small numbers, which compress far better.
        second=np.diff(tally.second, prepend=0).astype(np.int32),
        together=tally.together.astype(np.int32),
    )


def unpack(packed: Path, folder: Path) -> None:
    """Turn each `<lang>.npz` into tables that can be mapped."""
    for path in sorted(packed.glob("*.npz")):
        target = folder / path.stem
        target.mkdir()
        with np.load(path) as arrays:
            rows = {word: row for row, word in enumerate(arrays["words"].tobytes().decode().split("\n"))}
            write_column(target, "word.row", "i", [rows[word] for word in write_trie(target, "word", rows)])
            write_column(target, "tokens", "q", [arrays["tokens"]])
            write_column(target, "second", "i", np.cumsum(arrays["second"]))
            for name in "frequency", "start", "together":
                write_column(target, name, "q", arrays[name])


class Counts:
    """The counts of one corpus, by folded lemma."""

    def __init__(self, folder: Path) -> None:
        self._words = open_trie(folder, "word")
        self._row = open_column(folder, "word.row", "i")
        self._second = open_column(folder, "second", "i")
        self._frequency, self._start, self._together, tokens = (
            open_column(folder, name, "q") for name in ("frequency", "start", "together", "tokens")
        )
        self.tokens: int = tokens[0]

    def frequency(self, word: str) -> int:
        number = self._words.get(word)
        return 0 if number is None else int(self._frequency[self._row[number]])

    def together(self, x: str, y: str) -> int:
        """How often y follows x within the window."""
        first, second = self._words.get(x), self._words.get(y)
        if first is None or second is None:
            return 0
        row, wanted = self._row[first], self._row[second]
        end = self._start[row + 1]
        at = bisect_left(self._second, wanted, self._start[row], end)
        return int(self._together[at]) if at < end and self._second[at] == wanted else 0


def shipped_counts(store: Store) -> dict[str, Counts]:
    """For `store.derived`: the bundled counts, by language."""
    return {folder.name: Counts(folder) for folder in (store.generation / PART).iterdir()}
