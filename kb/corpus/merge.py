"""Add up folders of counts in bounded memory, a range of rows at a time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np

from kb.store.tables import Blobs, write_column
from kb.translate.counting import first_of_runs, ranked
from kb.translate.counts import Cells, Numbers, write_words

#: About this many cells are in memory at once.
CELLS = 2_000_000


def merge(parts: Sequence[Path], target: Path) -> None:
    words, rows = _union(parts, "words")
    spellings, spelling_columns = _union(parts, "spellings")
    frequency = np.zeros(len(words), np.int64)
    for part, row in zip(parts, rows, strict=True):
        frequency[row] += _read(part, "frequency")
    write_words(target, sum(int(_read(part, "tokens")[0]) for part in parts), words, frequency, spellings)
    del words, spellings
    for name, columns in ("pairs", rows), ("forms", spelling_columns), ("places", None):
        _merge_matrices(parts, name, rows, columns, len(frequency), target)


def sum_cells(codes: Numbers, values: Numbers) -> Cells:
    """Add up the values of equal codes, as `count_cells` counts them."""
    # A stable sort is a merge sort, and the codes come in sorted runs.
    order = np.argsort(codes, kind="stable")
    codes = codes[order]
    firsts = first_of_runs(codes)
    return Cells(codes[firsts] >> 32, codes[firsts] & 0xFFFFFFFF, np.add.reduceat(values[order], firsts))


def row_ranges(sizes: Numbers) -> Iterator[tuple[int, int]]:
    """Runs of rows that cover them all, each with about CELLS cells."""
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // CELLS)) + 1
    return pairwise([0, *cuts.tolist(), len(sizes)])


def _union(parts: Sequence[Path], name: str) -> tuple[list[str], list[Numbers]]:
    """All the parts' texts, sorted, and the new numbers of each part's."""
    numbers: dict[str, int] = {}
    own = []
    for part in parts:
        blobs = Blobs(part, name)
        data = bytes(blobs.data)
        texts = (data[start:end].decode() for start, end in pairwise(blobs.start))
        own.append(np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64))
    distinct, rank = ranked(list(numbers))
    return distinct, [rank[found] for found in own]


def _merge_matrices(
    parts: Sequence[Path], name: str, rows: list[Numbers], columns: list[Numbers] | None, size: int, to: Path
) -> None:
    starts = [_read(part, f"{name}.start") for part in parts]
    sizes, lengths = np.zeros(size, np.int64), np.zeros(size, np.int64)
    for row, start in zip(rows, starts, strict=True):
        sizes[row] += np.diff(start)
    with (to / f"{name}.column.npy").open("wb") as column_file, (to / f"{name}.value.npy").open("wb") as file:
        _write_header(column_file, 0)
        _write_header(file, 0)
        for low, high in row_ranges(sizes):
            codes, values = [], []
            for at, (part, row, start) in enumerate(zip(parts, rows, starts, strict=True)):
                first, last = row.searchsorted([low, high])
                span = slice(start[first], start[last])
                column = _read(part, f"{name}.column", span)
                leading = np.repeat(row[first:last] << 32, np.diff(start[first : last + 1]))
                codes.append(leading | (columns[at][column] if columns else column))
                values.append(_read(part, f"{name}.value", span))
            cells = sum_cells(np.concatenate(codes), np.concatenate(values))
            lengths[low:high] = np.bincount(cells.row - low, minlength=high - low)
            column_file.write(cells.column.astype(np.int32).tobytes())
            file.write(cells.value.astype(np.int32).tobytes())
        _write_header(column_file, int(lengths.sum()))
        _write_header(file, int(lengths.sum()))
    write_column(to, f"{name}.start", "q", np.r_[0, np.cumsum(lengths)])


def _write_header(file: BinaryIO, length: int) -> None:
    """numpy pads a header so that its length does not depend on the array's."""
    file.seek(0)
    header = {"descr": np.dtype(np.int32).str, "fortran_order": False, "shape": (length,)}
    np.lib.format.write_array_header_1_0(file, header)


def _read(folder: Path, name: str, span: slice = slice(None)) -> Numbers:
    """A copy, so that no pages stay mapped."""
    return np.array(np.load(folder / f"{name}.npy", mmap_mode="r")[span], np.int64)
