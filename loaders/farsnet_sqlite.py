"""FarsNet 3.0 as a SQLite file."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from kb.errors import BadInput, SourceError
from kb.model import Lexicon, LexiconInfo, Link, Relation, Sense, Skipped, Source, Synset, pos_code
from kb.text.normalize import normalize
from loaders import offsets

NAME = "farsnet"
DESCRIPTION = "FarsNet (SQLite)"
INFO = LexiconInfo(
    NAME,
    "fa",
    label="FarsNet",
    license="FarsNet's own terms; not for redistribution",
    citation="FarsNet, Shahid Beheshti University",
)
#: FarsNet's relation names that WN-LMF spells otherwise. The rest keep theirs, in snake case.
RELATIONS = {
    **{f"{kind}_holonym": f"holo_{kind}" for kind in ("part", "member", "substance", "portion")},
    **{f"{kind}_meronym": f"mero_{kind}" for kind in ("part", "member", "substance", "portion")},
    **{f"is_{role}_of": f"involved_{role}" for role in ("agent", "patient", "instrument", "location")},
    "related_to": "also",
    "domain": "domain_topic",
    "is_domain_of": "has_domain_topic",
    "cause": "causes",
    "entailment": "entails",
    "is_attribute_of": "attribute",
}
# Only known sources are cut off, because a plain gloss may hold a colon too.
_ITEM_SOURCE = re.compile(r"^(--[^:]*--|سخن|ویکی.?پدیا|صدری.?افشار|وردنت|وب|عمید|دهخدا|معین)\s*:\s*")


def matches(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def read(path: Path) -> Source:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as database:
            return _read(database)
    except sqlite3.Error as error:
        raise SourceError(f"not a whole FarsNet database: {error}") from None


def _read(database: sqlite3.Connection) -> Source:
    source = Source(NAME, "farsnet-sqlite")
    synsets: dict[str, Synset] = {}
    for number, pos, gloss, example, category in _select(
        database, "id, pos, gloss, example, semanticCategory", "synset"
    ):
        try:
            synset = Synset(f"{NAME}-{number}", pos_code(pos), [], category=category)
        except BadInput:
            source.skipped.append(Skipped(f"synset {number}", f"unknown part of speech {pos!r}"))
            continue
        synset.definition, synset.examples = "؛ ".join(split_items(gloss)), split_items(example)
        synsets[number] = synset

    sounds = {row[0]: row[1] for row in _select(database, "id, avaInfo", "word")}
    for number, written, word, owner in _select(database, "id, value, word, synset", "sense"):
        lemma = normalize(written)
        if owner not in synsets or not lemma:
            source.skipped.append(
                Skipped(f"sense {number}", "it has no synset" if lemma else "it has no word")
            )
        elif all(sense.lemma != lemma for sense in synsets[owner].senses):
            spelling = written if written != lemma else ""
            synsets[owner].senses.append(Sense(lemma, pronunciation=sounds.get(word, ""), spelling=spelling))

    for first, forward, second, backward in _select(
        database, "synset, type, synset2, reverse_type", "synset_relation"
    ):
        for start, kind, end in (first, forward, second), (second, backward, first):
            if name := re.sub("[^a-z0-9]+", "_", kind.lower()).strip("_"):
                source.relations.append(
                    Relation(f"{NAME}-{start}", RELATIONS.get(name, name), f"{NAME}-{end}")
                )

    mappings = [
        (number, owner, f"{offset:0>8}-{'r' if pos.lower() == 'adverb' else pos[:1].lower()}")
        for number, owner, offset, pos in _select(database, "id, synset, wnOffset, wnPos", "wordnetsynset")
    ]
    version, targets = offsets.resolve([offset for _, _, offset in mappings])
    for number, owner, offset in mappings:
        if offset not in targets:
            reason = f"{offset} of WordNet {version} matches no WordNet 3.0 synset"
            source.skipped.append(Skipped(f"wordnetsynset {number}", reason))
        source.links += [Link(f"{NAME}-{owner}", target) for target in targets.get(offset, ())]

    source.lexicons.append(Lexicon(INFO, list(synsets.values())))
    return source


def _select(database: sqlite3.Connection, columns: str, table: str) -> Iterator[tuple[str, ...]]:
    """Rows as text, with an empty string for NULL and for FarsNet's `Nothing`."""
    for row in database.execute(f"SELECT {columns} FROM {table} ORDER BY id"):
        yield tuple("" if value in (None, "Nothing") else str(value).strip() for value in row)


def split_items(text: str) -> tuple[str, ...]:
    """The texts of a `source:text * source:text *` list, or the one plain text."""
    items = (_ITEM_SOURCE.sub("", normalize(item)) for item in text.split("*"))
    return tuple(item for item in items if item and item != "Nothing")
