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
    decode = msgspec.json.Decoder(dict[str, object]).decode
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line := line.strip():
            try:
                item = decode(line)
            except (msgspec.DecodeError, RecursionError) as error:
                raise SourceError(f"line {number} is not one whole JSON object: {error}") from None
            values = list(item.values())
            given = {name: values[at] for name, at in find_fields(list(item)).items()}
            for name, value in given.items():
                if isinstance(value, list | dict):
                    raise SourceError(f"line {number}: its {name} must be one text or number")
            yield f"line {number}", {name: str(x) for name, x in given.items() if x not in (None, "")}


def write(examples: Sequence[Example], file: BinaryIO) -> None:
    for example in examples:
        file.write(msgspec.json.encode({name: getattr(example, name) for name in COLUMNS}) + b"\n")
