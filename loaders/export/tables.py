"""Write tables as CSV or XLSX in which a spreadsheet takes every string as text."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import BinaryIO

from kb.errors import BadInput
from loaders.export.markup import ILLEGAL

Cell = str | int | float
Rows = Iterable[Sequence[Cell]]

#: Excel's limits.
MAX_SHEET_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def as_text(cell: Cell) -> Cell:
    """Put an apostrophe before what a spreadsheet would run.

    >>> as_text("=1+1"), as_text("a=b"), as_text(-1)
    ("'=1+1", 'a=b', -1)
    """
    if isinstance(cell, str) and (
        cell.lstrip("'").lstrip().startswith(_FORMULA_SIGNS) or cell.startswith(("\t", "\r"))
    ):
        return f"'{cell}"
    return cell


def terms_cell(terms: Sequence[str]) -> str:
    """Where a cell has no semicolon, its commas and slashes would be read as separating terms."""
    cell = "; ".join(terms)
    return cell + ";" * (";" not in cell and any(mark in cell for mark in (",", "،", " / ")))


def write_csv(file: BinaryIO, header: Sequence[str], rows: Rows) -> None:
    """UTF-8 with a byte-order mark, without which Excel garbles Persian."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(as_text, row) for row in chain([header], rows))


def write_xlsx(file: BinaryIO, header: Sequence[str], rows: Rows, about: str = "") -> None:
    """Rows past a sheet's limit go on to another sheet. `about` becomes the workbook's description."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(header) > MAX_COLUMNS:
        raise BadInput(f"The table has {len(header):,} columns, and XLSX holds {MAX_COLUMNS:,}. Use CSV")
    book = Workbook(write_only=True)
    book.properties.creator, book.properties.description = "Vazheh", ILLEGAL.sub(" ", about)

    def typed(value: Cell) -> object:
        if not isinstance(value, str):
            return value
        if len(value) > MAX_CELL_LENGTH:
            raise BadInput(
                f"The text {value[:30]!r}... is over XLSX's {MAX_CELL_LENGTH:,} characters. Use CSV"
            )
        value = ILLEGAL.sub(" ", value)
        if not value.startswith(("#", *_FORMULA_SIGNS)):
            return value or None
        cell = WriteOnlyCell(sheet, value)
        # The prefix keeps it text when the user edits the cell, too.
        cell.data_type, cell.quotePrefix = "s", True
        return cell

    rest = iter(rows)
    following = list(islice(rest, 1))
    try:
        while following or not book.worksheets:
            sheet = book.create_sheet(f"Sheet{len(book.worksheets) + 1}")
            sheet.freeze_panes = "A2"
            for row in chain([header], following, islice(rest, MAX_SHEET_ROWS - 2)):
                sheet.append(list(map(typed, row)))
            following = list(islice(rest, 1))
    finally:
        # Saving is also what removes the library's temporary files.
        book.save(file)
