"""English sentences with their Persian translations, as a table with the columns `en`, `fa` and `doc`."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from kb.errors import SourceError
from kb.text.normalize import guess_lang
from loaders.text import read_text

_NAMES = {"english": "en", "persian": "fa", "farsi": "fa", "document": "doc"}
_SEPARATOR = re.compile("[\t,;|]")


class Pair(NamedTuple):
    en: str
    fa: str
    #: The document that it is from, or empty.
    doc: str = ""


def read_parallel(path: Path) -> list[Pair]:
    """The rows that have both sentences."""
    try:
        pairs = _pairs(io.StringIO(read_text(path)).readlines())
    except (SourceError, csv.Error) as error:
        raise SourceError(f"{path.name}: {error}") from None
    if not pairs:
        raise SourceError(f"{path.name} has no sentence pairs")
    if 2 * sum(guess_lang(pair.fa) == "fa" for pair in pairs) < len(pairs):
        raise SourceError(f"{path.name}: the column fa is mostly not Persian; are en and fa swapped?")
    return pairs


def _pairs(lines: list[str]) -> list[Pair]:
    for start, header in enumerate(lines, 1):
        cells = (cell.strip().strip('"').lower() for cell in _SEPARATOR.split(header))
        columns = [_NAMES.get(cell, cell) for cell in cells]
        if "en" in columns and "fa" in columns:
            return _below(header, columns, lines[start:], start)
    raise SourceError("it needs a header that names the columns en and fa")


def _below(header: str, columns: list[str], lines: list[str], start: int) -> list[Pair]:
    separator = _SEPARATOR.findall(header)[0]
    # Published tab-separated corpora quote nothing, and many of their sentences open with a quotation mark.
    quote = None if separator == "\t" and '"' not in header else '"'
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    pairs = []
    for row in reader:
        if any(cell.strip() for cell in row[len(columns) :]):
            raise SourceError(f"line {start + reader.line_num} has more columns than the header")
        cells = {column: " ".join(cell.split()) for column, cell in zip(columns, row, strict=False)}
        if any(cells.values()) and not cells.keys() >= {"en", "fa"}:
            raise SourceError(
                f"line {start + reader.line_num} has too few columns; is a sentence broken there?"
            )
        if cells.get("en") and cells.get("fa") and row != header.rstrip("\n").split(separator):
            pairs.append(Pair(cells["en"], cells["fa"], cells.get("doc", "")))
    return pairs
