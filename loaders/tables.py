"""Read CSV, TSV and XLSX files as rows of text, however they were saved."""

import csv
import io
import re
import zlib
from collections import Counter, deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from kb.errors import SourceError
from kb.model import Skipped, Source
from kb.text.normalize import normalize
from loaders.archives import is_workbook
from loaders.text import head, read_text
from loaders.workbooks import read_sheets


class Layout(Protocol):
    @property
    def start(self) -> int:
        """How many rows come before the data."""


T = TypeVar("T", bound=Layout)

#: The rows that settle a table's separator and layout.
SAMPLE_ROWS = 200
#: The rows among which a header is looked for.
TITLE_ROWS = 30
MAX_COLUMNS = 1000

_SEPARATORS = "\t,;|؛،"
#: Spreadsheets and exporters put an apostrophe before text that would pass for a formula.
_GUARDED = re.compile(r"'(?='*\s*[=+@-])")


class Row(NamedTuple):
    #: Its line, or its sheet and row.
    where: str
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Table(NamedTuple):
    #: The sheet's name; empty for a text file.
    name: str
    #: The first rows. Empty rows are left out everywhere.
    sample: list[Row]
    #: All rows, once.
    rows: Iterator[Row]


def samples(path: Path) -> list[list[Row]]:
    """The first rows of each of a file's tables, for telling its format; none if it is no table."""
    if is_workbook(path):
        return _workbook_samples(path, zlib.crc32(path.read_bytes()))
    text = head(path)
    if text.lstrip().startswith(("<?xml", "<!", "{")):
        return []
    text, separator = _find_separator(text)
    return [[Row("", cells[:MAX_COLUMNS]) for cells in _lenient_rows(text, separator)]]


def read_tables(path: Path) -> Iterator[Table]:
    """A text file's one table, or a workbook's sheets. Use up each table before taking the next."""
    if is_workbook(path):
        yield from _sheets(path)
    else:
        yield _table("", _text_rows(read_text(path)))


def laid_out(
    path: Path, find_layout: Callable[[Sequence[Row]], T | None], source: Source
) -> Iterator[tuple[T, Table]]:
    """The tables for which a layout is found, with only their data as rows. Other sheets are reported."""
    for table in read_tables(path):
        if layout := find_layout(table.sample):
            if layout.start > 1:
                title = " / ".join(
                    " ".join(filter(None, row.cells)) for row in table.sample[: layout.start - 1]
                )
                source.notes += (("taken as a title", title[:200]),)
            yield layout, table._replace(rows=islice(table.rows, layout.start, None))
        elif table.sample:
            source.skipped.append(Skipped(f"sheet {table.name}", "it lacks the columns of the other sheets"))


def header_before(rows: Sequence[Row], start: int) -> list[str]:
    """The cells of the row before a table's first entry, unless that is a title."""
    return rows[start - 1].cells if start and sum(map(bool, rows[start - 1].cells)) > 1 else []


def note_unread(source: Source, header: Sequence[str], read: Container[int | None]) -> None:
    """Name in the report the columns other than these."""
    if names := [name for column, name in enumerate(header) if name and column not in read]:
        source.notes += (("columns not kept", ", ".join(names)[:200]),)


def words_of(header: str) -> list[str]:
    """The words of a column's name, in lower case.

    >>> words_of("Term (EN)"), words_of("wnOffset")
    (['term', 'en'], ['wn', 'offset'])
    """
    return re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", normalize(header)).lower())


def without_point(cell: str) -> str:
    """A whole number as it was before a data frame with gaps in its column wrote it as `12.0`."""
    return cell[:-2] if cell.endswith(".0") and cell[:-2].isdecimal() else cell


def share(rows: Iterable[Row], column: int, test: Callable[[str], object]) -> float:
    """The share of a column's filled cells that pass a test."""
    passed = [bool(test(cell)) for row in rows if (cell := row.cell(column))]
    return sum(passed) / len(passed) if passed else 0


@lru_cache(1)
def _workbook_samples(path: Path, _checksum: int) -> list[list[Row]]:
    """Each table format asks in turn, and opening a workbook reads all its strings."""
    return [table.sample for table in _sheets(path)]


def _table(name: str, rows: Iterator[Row]) -> Table:
    sample = list(islice(rows, SAMPLE_ROWS))
    return Table(name, sample, chain(sample, rows))


def _find_separator(text: str) -> tuple[str, str]:
    """The text without Excel's `sep=` line, and the separator that splits the most lines most evenly."""
    if declared := re.match(r'"?sep=([^"\n])"?(?=\n)', text, re.IGNORECASE):
        return text[declared.end() :], declared[1]
    start = "\n".join(text[: 1 << 16].split("\n")[: 5 * SAMPLE_ROWS])

    def fitness(separator: str) -> tuple[int, bool, int]:
        # Lines are counted, because a wrong separator makes many rows of one cell with line breaks.
        reader = csv.reader(io.StringIO(start), delimiter=separator, skipinitialspace=True)
        widths, line = Counter[int](), 0
        for cells in reader:
            if len(cells) > 1 and any(map(str.strip, cells)):
                widths[len(cells)] += reader.line_num - line
            line = reader.line_num
        return widths.total(), separator == "\t", max(widths.values(), default=0)

    return text, max(_SEPARATORS, key=fitness)


def _lenient_rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return list(islice(filter(any, map(_tidy, reader)), SAMPLE_ROWS))


def _text_rows(text: str) -> Iterator[Row]:
    text, separator = _find_separator(text)
    quoted = '"' in text
    if quoted and (fault := _quoting_fault(text, separator)):
        padded = re.sub(f'" +(?=[{re.escape(separator)}\n])', '"', text)
        if not _quoting_fault(padded, separator):
            text = padded
        elif separator == "\t" and "never closed" not in fault:
            quoted = False  # Programs write tab-separated text without quoting, and people type quotes.
        else:
            raise SourceError(fault)
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, quoting=quoting)  # type: ignore[arg-type]
    line, last_line = 1, text.count("\n") + 1
    widths: deque[int] = deque(maxlen=5)
    try:
        for cells in reader:
            if reader.line_num == last_line and len(set(widths)) == 1 and 0 < len(cells) < widths[0]:
                raise SourceError(
                    f"its last line, {line}, breaks off after {len(cells)} of {widths[0]} cells, so it seems "
                    "truncated. If it is whole, end it with a line break."
                )
            if any(cells := _tidy(cells)):
                if len(cells) > 1:
                    widths.append(len(cells))
                yield _row(f"line {line}", cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise SourceError(f"line {line}: {error}") from None


def _quoting_fault(text: str, separator: str) -> str:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for _ in reader:
            line = reader.line_num + 1
    except csv.Error as error:
        if "expected after" in str(error):
            return f'line {line} has text after a closing quote. Inside a quoted cell, write a quote as "".'
        if "field limit" in str(error):
            return f"line {line} has a quote that is never closed, or a cell that is too long: {error}"
        return f"a quote on line {line} is never closed, so the file is truncated or the quote is a slip"
    return ""


def _tidy(cells: Iterable[str]) -> list[str]:
    stripped = [cell.strip() for cell in cells]
    return [cell[1:] if cell[:1] == "'" and _GUARDED.match(cell) else cell for cell in stripped]


def _row(where: str, cells: list[str]) -> Row:
    """Spreadsheets may save thousands of empty columns."""
    if len(cells) > MAX_COLUMNS and any(cells[MAX_COLUMNS:]):
        raise SourceError(f"{where} has a filled cell past column {MAX_COLUMNS:,}, the last that is read")
    return Row(where, cells[:MAX_COLUMNS])


def _sheets(path: Path) -> Iterator[Table]:
    for name, rows in read_sheets(path):
        tidied = ((f"{name} row {number}", _tidy(cells)) for number, cells in rows)
        yield _table(name, (_row(where, cells) for where, cells in tidied if any(cells)))
