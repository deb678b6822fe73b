"""A glossary as it stands, with its saved pairs, as a table that `vazheh build` reads back."""

from collections.abc import Callable, Sequence
from typing import BinaryIO

from kb.errors import check_choice
from kb.model import PARTS_OF_SPEECH
from kb.translate.glossaries.pairs import GlossaryPair
from loaders.export import tables

WRITERS: dict[str, Callable[[BinaryIO, Sequence[str], tables.Rows], None]] = {
    "csv": tables.write_csv,
    "xlsx": tables.write_xlsx,
}
_HEADER = ("en", "fa", "pos", "synset", "administrativeStatus en", "administrativeStatus fa", "note")


def write_glossary(pairs: Sequence[GlossaryPair], file: BinaryIO, format: str) -> None:
    check_choice("format", format, WRITERS)
    WRITERS[format](file, _HEADER, map(_row, pairs))


def _row(pair: GlossaryPair) -> list[str]:
    terms = [tables.terms_cell([term]) for term in (pair.en, pair.fa)]
    statuses = ["forbidden" * pair.forbids(lang) for lang in ("en", "fa")]
    return [*terms, PARTS_OF_SPEECH[pair.pos] if pair.pos else "", pair.synset or "", *statuses, pair.note]
