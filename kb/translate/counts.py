"""Counts of lemmas, of their forms and of ordered lemma pairs: packed to ship, and mapped to read."""

import mmap
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.store.reader import Store
from kb.store.tables import Blobs, open_column, open_trie, write_blobs, write_column, write_trie

PART = "counts"
#: y counts as following x when it starts at most this many words after x ends.
WINDOW = 6
#: The forms of a lemma that are shipped.
SHIPPED_FORMS = 12

Numbers = NDArray[np.int64]


class Cells(NamedTuple):
    """The filled cells of a matrix with a row per lemma, sorted by row and then column."""

    row: Numbers
    column: Numbers
    value: Numbers

    def where(self, kept: NDArray[np.bool_]) -> "Cells":
        return Cells(self.row[kept], self.column[kept], self.value[kept])


NO_CELLS = Cells(*np.empty((3, 0), np.int64))


class Tally(NamedTuple):
    """Counts in memory. Pairs are sorted by first word and then second."""

    tokens: int
    #: Folded lemmas, sorted.
    words: list[str]
    frequency: Numbers
    first: Numbers
    second: Numbers
    together: Numbers
    #: The forms that occur, sorted.
    spellings: Sequence[str] = ()
    #: How often each lemma has each spelling.
    forms: Cells = NO_CELLS
    #: How often each lemma is in each line.
    places: Cells = NO_CELLS


def pack(tally: Tally, path: Path) -> None:
    """Write a tally small: without its places, and with only the commonest forms."""
    row, column, value = tally.forms
    order = np.lexsort((-value, row))
    kept = np.sort(order[np.arange(len(row)) - np.searchsorted(row, row) < SHIPPED_FORMS])
    np.savez_compressed(
        path,
        tokens=tally.tokens,
        words=_joined(tally.words),
        frequency=tally.frequency,
        pairs=np.bincount(tally.first, minlength=len(tally.words)),
        second=_planes(np.diff(tally.second, prepend=0)),
        together=_planes(tally.together),
        forms=np.bincount(row[kept], minlength=len(tally.words)),
        spellings=_joined([tally.spellings[at] for at in column[kept]]),
        form_counts=_planes(value[kept]),
    )


def unpack(packed: Path, folder: Path) -> None:
    """Turn each `<lang>.npz` into tables that can be mapped."""
    for path in sorted(packed.glob("*.npz")):
        with np.load(path) as file:
            arrays = dict(file)
        words, spellings = (arrays[name].tobytes().decode().splitlines() for name in ("words", "spellings"))
        first, lemma = (np.repeat(np.arange(len(words)), arrays[name]) for name in ("pairs", "forms"))
        pairs = first, np.cumsum(_from_planes(arrays["second"])), _from_planes(arrays["together"])
        forms = Cells(lemma, np.arange(len(lemma)), _from_planes(arrays["form_counts"]))
        tally = Tally(int(arrays["tokens"]), words, arrays["frequency"], *pairs, spellings, forms)
        write_tally(tally, folder / path.stem)


def _joined(texts: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join([f"{text}\n" for text in texts]).encode(), np.uint8)


def _planes(numbers: Numbers) -> NDArray[np.uint8]:
    """All the first bytes, then all the second, and so on: small numbers compress far better so."""
    return numbers.astype("<i4").view(np.uint8).reshape(-1, 4).T.copy()


def _from_planes(planes: NDArray[np.uint8]) -> Numbers:
    return planes.T.copy().view("<i4").ravel().astype(np.int64)


def write_tally(tally: Tally, folder: Path) -> None:
    write_words(folder, tally.tokens, tally.words, tally.frequency, tally.spellings)
    pairs = Cells(tally.first, tally.second, tally.together)
    for name, cells in ("pairs", pairs), ("forms", tally.forms), ("places", tally.places):
        write_column(folder, f"{name}.start", "q", cells.row.searchsorted(np.arange(len(tally.words) + 1)))
        write_column(folder, f"{name}.column", "i", cells.column)
        write_column(folder, f"{name}.value", "i", cells.value)


def write_words(
    folder: Path, tokens: int, words: Sequence[str], frequency: Numbers, spellings: Sequence[str]
) -> None:
    """Start a folder of counts with all but its matrices."""
    folder.mkdir(parents=True)
    rows = {word: row for row, word in enumerate(words)}
    write_column(folder, "word.row", "i", [rows[word] for word in write_trie(folder, "word", rows)])
    write_column(folder, "tokens", "q", [tokens])
    write_column(folder, "frequency", "q", frequency)
    write_blobs(folder, "words", [word.encode() for word in words])
    write_blobs(folder, "spellings", [spelling.encode() for spelling in spellings])


class Matrix:
    """`Cells` as mapped, compressed sparse rows."""

    def __init__(self, folder: Path, name: str) -> None:
        self.start = open_column(folder, f"{name}.start", "q")
        self.column = open_column(folder, f"{name}.column", "i")
        self.value = open_column(folder, f"{name}.value", "i")

    def of(self, row: int | None) -> tuple[memoryview, memoryview]:
        """A row's columns and values."""
        span = slice(0) if row is None else slice(self.start[row], self.start[row + 1])
        return self.column[span], self.value[span]

    def forget_pages(self) -> None:
        """Keep a scan of a large matrix from swelling this process. The system still caches the pages."""
        for view in self.column, self.value:
            if len(view) > 1 << 22 and isinstance(view.obj, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
                view.obj.madvise(mmap.MADV_DONTNEED)


class Counts:
    """The counts of one language in one corpus, by folded lemma."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._numbers = open_trie(folder, "word")
        self._row = open_column(folder, "word.row", "i")
        self._words, self._spellings = Blobs(folder, "words"), Blobs(folder, "spellings")
        self.frequencies = open_column(folder, "frequency", "q")
        self.pairs, self._forms, self.places = (Matrix(folder, x) for x in ("pairs", "forms", "places"))
        self.tokens: int = open_column(folder, "tokens", "q")[0]

    def row(self, word: str) -> int | None:
        number = self._numbers.get(word)
        return None if number is None else int(self._row[number])

    def word(self, row: int) -> str:
        return str(self._words[row], "utf-8")

    def frequency(self, word: str) -> int:
        number = self._numbers.get(word)
        return 0 if number is None else int(self.frequencies[self._row[number]])

    def together(self, x: str, y: str) -> int:
        """How often y follows x within the window."""
        first, second = self._numbers.get(x), self._numbers.get(y)
        if first is None or second is None:
            return 0
        pairs, row, wanted = self.pairs, self._row[first], self._row[second]
        end = pairs.start[row + 1]
        at = bisect_left(pairs.column, wanted, pairs.start[row], end)
        return int(pairs.value[at]) if at < end and pairs.column[at] == wanted else 0

    def forms(self, word: str) -> dict[str, int]:
        """How often a lemma has each form, in standard spelling and lower case."""
        columns, values = self._forms.of(self.row(word))
        return {str(self._spellings[at], "utf-8"): n for at, n in zip(columns, values, strict=True)}


def shipped_counts(store: Store) -> dict[str, Counts]:
    """For `store.derived`: the bundled counts, by language."""
    return {folder.name: Counts(folder) for folder in (store.generation / PART).iterdir()}
