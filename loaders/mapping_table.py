"""A table that maps a lexicon's synsets to WordNet, by 3.0 or 3.1 offsets, sense keys or ILI ids."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kb.errors import SourceError
from kb.model import Link, Skipped, Source
from kb.store.names import safe_name
from loaders.farsnet.vocabulary import NAME as FARSNET
from loaders.glossary import columns as glossary
from loaders.glossary.entries import part_of_speech
from loaders.mapping_types import denied, link_type
from loaders.references import References, is_reference, is_wordnet, stated_version
from loaders.tables import Row, header_before, laid_out, note_unread, samples, share, without_point, words_of

DESCRIPTION = "WordNet mappings (CSV, TSV, XLSX)"

_WORDNET_WORDS = {"wn", "pwn", "wordnet", "offset", "wnoffset", "wn30", "wn31", "pwn30", "pwn31"}
_TYPE_WORDS = {"type", "link", "match", "mapping", "relation", "نوع"}
#: A lexicon's ids need not be numbers. A type such as `equal-to` looks the same, so this is tried last.
_ID = re.compile(r"[a-z][\w.]*-[\w.-]+")


class _Layout(NamedTuple):
    start: int
    header: list[str]
    #: The columns that may hold the lexicon's own ids.
    own: list[int]
    wordnet: int
    pos: int | None
    type: int | None


def matches(path: Path) -> bool:
    return any(map(_find_layout, samples(path)))


def read(path: Path) -> Source:
    source = Source(safe_name(path.stem), "mapping")
    for layout, table in laid_out(path, _find_layout, source):
        if len(layout.own) > 1:
            raise SourceError("several columns could hold the synset ids. Head the right one `synset`.")
        note_unread(source, layout.header, (*layout.own, layout.wordnet, layout.pos, layout.type))
        rows = [Row(row.where, list(map(without_point, row.cells))) for row in table.rows]
        cells = [(row.cell(layout.wordnet), part_of_speech(row.cell(layout.pos)) or "") for row in rows]
        cells = [(cell, "" if pos == "u" else pos) for cell, pos in cells]
        references = References(source, cells, stated_version(layout.header))
        for row, (cell, pos) in zip(rows, cells, strict=True):
            own, kind = row.cell(layout.own[0]), row.cell(layout.type)
            if not own or cell in ("", "?") or (cell.isdecimal() and not pos and not is_wordnet(cell)):
                reason = (
                    "the offset has no part of speech" if own and cell.isdecimal() else "an end is missing"
                )
                source.skipped.append(Skipped(row.where, reason))
                continue
            if not (strength := link_type(kind)):
                source.skipped.append(denied(row.where, kind))
                continue
            own = f"{FARSNET}-{int(own)}" if own.isdecimal() and len(own) < 20 else own
            source.places.setdefault(own, row.where)
            for target in references.names(row.where, cell, pos):
                source.links.append(Link(own, target, strength, (("type", kind),) if kind else ()))
    if not source.links:
        first = source.skipped[0] if source.skipped else Skipped("its header", "no rows follow")
        raise SourceError(f"none of its mappings can be read; at {first.where}, {first.reason}")
    return source


def _find_layout(rows: Sequence[Row]) -> _Layout | None:
    return _layout(rows, any_id=False) or _layout(rows, any_id=True)


def _layout(rows: Sequence[Row], any_id: bool) -> _Layout | None:
    def is_id(cell: str) -> bool:
        return without_point(cell).isdecimal() or is_reference(cell) or bool(any_id and _ID.fullmatch(cell))

    start = next((number for number, row in enumerate(rows) if sum(map(is_id, row.cells)) > 1), None)
    if start is None:
        return None
    # Rows that lack one of their ids are data too, to be reported.
    while start and any(is_id(x) and is_id(rows[start].cell(n)) for n, x in enumerate(rows[start - 1].cells)):
        start -= 1
    body = rows[start:]
    header = header_before(rows, start)
    columns = range(max(len(row.cells) for row in body))
    words = [set(words_of(Row("", header).cell(column))) for column in columns]
    ids = [x for x in columns if share(body, x, is_id) > (0 if words[x] == {FARSNET} else 0.5)]
    parts = [x for x in columns if x not in ids and share(body, x, part_of_speech) > 0.5]
    pos = max(parts, key=lambda column: bool(words[column] & {*_WORDNET_WORDS, "wnpos"}), default=None)

    def likeness(column: int) -> tuple[bool, bool, bool, int]:
        is_long = pos is not None and share(body, column, lambda cell: is_id(cell) and len(cell) > 5) > 0.5
        return share(body, column, is_wordnet) > 0.5, bool(words[column] & _WORDNET_WORDS), is_long, column

    wordnet = max(ids, key=likeness, default=None)
    if wordnet is None or not any(likeness(wordnet)[:3]):
        return None
    own = [column for column in ids if column != wordnet]
    own = [column for column in own if not likeness(column)[0]] or own
    named = [x for x in own if FARSNET in words[x]] or [x for x in own if words[x] & {"synset", "source"}]
    # A numbered glossary may name the synsets of its entries.
    if not own or (not any(FARSNET in x or "offset" in x for x in words) and glossary.find_layout(rows)):
        return None
    others = [column for column in columns if column not in (*ids, *parts)]
    typed = [column for column in others if words[column] & _TYPE_WORDS or (not header and len(others) == 1)]
    return _Layout(start, header, named or own, wordnet, pos, typed[0] if typed else None)
