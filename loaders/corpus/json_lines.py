"""Read JSON Lines in which each record is a text, or a sentence with its translation."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from kb.corpus.shards import LANGUAGES, Segment
from kb.errors import SourceError
from kb.text.normalize import guess_lang
from loaders.corpus.pairs import NAMES
from loaders.tables import words_of

TITLES = ("title", "headline")
TEXTS = ("text", "body", "content", "sentence", "article")


def read_json_lines(lines: Iterable[str]) -> Iterator[str | Segment]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield from _items(_decoded(line, f"line {number}"), f"line {number}")


def read_json_array(text: str) -> Iterator[str | Segment]:
    """The same records as one list, which is read whole."""
    for number, record in enumerate(_decoded(text, "it"), 1):
        yield from _items(record, f"record {number}")


def _decoded(text: str, where: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise SourceError(f"{where} is not one whole JSON value ({error})") from None


def _items(record: object, where: str) -> Iterator[str | Segment]:
    """An empty line follows each title and each text."""
    fields = _fields(record)
    if pair := _pair(fields):
        yield pair
    elif any(name in fields for name in (*TITLES, *TEXTS)):
        for names in TITLES, TEXTS:
            yield from next((fields[name] for name in names if fields.get(name)), "").splitlines()
            yield ""
    else:
        raise SourceError(f"{where} needs `en` and `fa`, or a text in one of: {', '.join(TEXTS)}")


def _fields(record: object) -> dict[str, str]:
    if not isinstance(record, dict):
        return {"text": record} if isinstance(record, str) else {}
    # Hugging Face nests the sides of a pair.
    if isinstance(record.get("translation"), dict):
        record = record["translation"]
    return {name.lower(): value or "" for name, value in record.items() if isinstance(value, str | None)}


def _pair(fields: dict[str, str]) -> Segment | None:
    for first, second in ("source", "target"), ("src", "tgt"), ("text", "translation"):
        sides = {guess_lang(text): text for name in (first, second) if (text := fields.get(name))}
        if len(sides) == 2:
            return Segment(**sides)
    if any(name in fields for name in TEXTS):
        return None
    en, fa = (
        max(
            (text for name, text in fields.items() if NAMES[lang].intersection(words_of(name))),
            key=len,
            default=None,
        )
        for lang in LANGUAGES
    )
    return None if en is None and fa is None else Segment(en or "", fa or "")
