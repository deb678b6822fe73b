"""FarsNet's tables as a folder of CSV files: synset.csv, sense.csv and any of the others."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from kb.errors import SourceError
from kb.model import Source
from loaders.farsnet.assemble import REQUIRED, Record, assemble, filled
from loaders.tables import TITLE_ROWS, read_tables

DESCRIPTION = "FarsNet (CSV tables)"


def owns(name: str) -> bool:
    table, _, suffix = name.lower().partition(".")
    return table in REQUIRED and suffix in ("csv", "tsv", "xlsx")


def matches(folder: Path) -> bool:
    return {"synset", "sense"} <= _files(folder).keys()


def read(folder: Path) -> Source:
    files = _files(folder)
    return assemble(lambda table: _records(files[table], table) if table in files else (), "farsnet-csv", "")


def _files(folder: Path) -> dict[str, Path]:
    return {file.stem.lower(): file for file in folder.iterdir() if owns(file.name)}


def _records(file: Path, name: str) -> Iterator[Record]:
    try:
        for table in read_tables(file):
            headers = [[cell.lower() for cell in row.cells] for row in table.sample[:TITLE_ROWS]]
            header = next((cells for cells in headers if set(cells).issuperset(REQUIRED[name])), None)
            if header:
                for row in islice(table.rows, headers.index(header) + 1, None):
                    yield f"{file.name} {row.where}", filled(header, row.cells)
            elif table.sample:
                raise SourceError(f"it has no header row with the columns {', '.join(REQUIRED[name])}")
    except SourceError as error:
        raise SourceError(f"{file.name}: {error}") from None
