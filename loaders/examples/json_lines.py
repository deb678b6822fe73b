"""Examples as JSON Lines: an object on each line, with the fields of `POST /api/examples`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec

from kb.classify.records import Example
from kb.errors import SourceError
from loaders.examples.fields import COLUMNS, Fields, find_fields
from loaders.text import read_text


def read(path: Path) -> Iterator[tuple[str, Fields]]:
    for where, item in _objects(read_text(path)):
        values = list(item.values())
        given = {name: values[at] for name, at in find_fields(list(item)).items()}
        for name, value in given.items():
            if isinstance(value, list | dict):
                raise SourceError(f"{where}: its {name} must be one text or number")
        yield where, {name: str(x) for name, x in given.items() if x not in (None, "")}


def _objects(text: str) -> Iterator[tuple[str, dict[str, object]]]:
    """One JSON array of objects will do too."""
    where = "it"
    try:
        if text.lstrip().startswith("["):
            for number, item in enumerate(msgspec.json.decode(text, type=list[dict[str, object]]), 1):
                yield f"item {number}", item
            return
        for number, line in enumerate(text.split("\n"), 1):
            if line := line.strip():
                where = f"line {number}"
                yield where, msgspec.json.decode(line, type=dict[str, object])
    except (msgspec.DecodeError, RecursionError) as error:
        raise SourceError(f"{where} is not whole JSON, with an object for each example: {error}") from None


def write(examples: Sequence[Example], file: BinaryIO) -> None:
    for example in examples:
        file.write(msgspec.json.encode({name: getattr(example, name) for name in COLUMNS}) + b"\n")
