"""Examples as CSV, TSV or XLSX, with a header that names the columns."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from kb.classify.records import Example
from kb.errors import SourceError
from loaders.examples.fields import COLUMNS, Fields, find_fields
from loaders.export import tables
from loaders.tables import TITLE_ROWS, read_tables


def read(path: Path) -> Iterator[tuple[str, Fields]]:
    for table in read_tables(path):
        headers = (find_fields(row.cells) for row in table.sample[:TITLE_ROWS])
        header = next(((at, x) for at, x in enumerate(headers) if "text" in x and "label" in x), None)
        if header:
            at, columns = header
            for row in islice(table.rows, at + 1, None):
                fields = {name: cell for name, column in columns.items() if (cell := row.cell(column))}
                if not table.name and any(row.cells[len(table.sample[at].cells) :]):
                    raise SourceError(f"{row.where} has more cells than the header. Put its text in quotes")
                if fields and row.cells != table.sample[at].cells:
                    yield row.where, fields
        elif table.sample:
            raise SourceError(
                f"{f'the sheet {table.name}' if table.name else 'it'} has no header with the columns text "
                "and label. It may also have lemma, start, end and origin"
            )


def write_csv(examples: Sequence[Example], file: BinaryIO) -> None:
    tables.write_csv(file, COLUMNS, map(_row, examples))


def write_xlsx(examples: Sequence[Example], file: BinaryIO) -> None:
    tables.write_xlsx(file, COLUMNS, map(_row, examples))


def _row(example: Example) -> list[tables.Cell]:
    """A table keeps no spaces around a text and no carriage returns, so the offsets leave them out."""
    text, start, end = example.text, example.start, example.end
    before, word, after = (
        part.replace("\r\n", "\n").replace("\r", "\n") for part in (text[:start], text[start:end], text[end:])
    )
    before = (before + word[: len(word) - len(word.lstrip())]).lstrip()
    after, word = (word[len(word.rstrip()) :] + after).rstrip(), word.strip()
    return [
        before + word + after,
        len(before),
        len(before + word),
        example.lemma,
        example.label,
        example.origin,
    ]
