"""The pairs that translators save, and those of a file that they delete, as live edits."""

from collections.abc import Sequence

import msgspec

from kb.edits import Edits
from kb.store.reader import Store
from kb.text.normalize import fold
from kb.translate.glossaries.pairs import GlossaryPair

#: A row without a pair hides the file's pair of that id. A later row has a higher rowid.
_SCHEMA = """CREATE TABLE IF NOT EXISTS glossary_pairs(
    glossary TEXT NOT NULL, id TEXT NOT NULL, pair BLOB, PRIMARY KEY (glossary, id))"""


class Saved:
    """The edits of one glossary."""

    def __init__(self) -> None:
        #: By id, the latest first; None for a deleted pair of the file.
        self.pairs: dict[str, GlossaryPair | None] = {}
        #: By language and folded term.
        self.terms: dict[tuple[str, str], list[GlossaryPair]] = {}


class _Latest:
    def __init__(self, _: Store) -> None:
        self.read: tuple[int, dict[str, Saved]] = 0, {}


def saved_glossaries(store: Store, edits: Edits) -> dict[str, Saved]:
    """They are read again only after a write."""
    latest, revision = store.derived(_Latest), edits.revision()
    known, glossaries = latest.read
    if known != revision:
        glossaries, decode = {}, msgspec.json.Decoder(GlossaryPair).decode
        for name, id, blob in edits.query("SELECT glossary, id, pair FROM glossary_pairs ORDER BY -rowid"):
            saved = glossaries.get(name) or glossaries.setdefault(name, Saved())
            pair = saved.pairs[id] = decode(blob) if blob else None
            if pair:
                for lang in "en", "fa":
                    saved.terms.setdefault((lang, fold(pair.term(lang))), []).append(pair)
        latest.read = revision, glossaries
    return glossaries


def write(
    edits: Edits, name: str, drop: Sequence[str], hide: Sequence[str], add: Sequence[GlossaryPair]
) -> None:
    """In one transaction: forget the edits of some ids, hide the file's pairs of others, and save pairs."""
    rows = [(name, id, None) for id in hide] + [(name, pair.id, msgspec.json.encode(pair)) for pair in add]
    with edits.writing(_SCHEMA) as database:
        database.executemany(
            "DELETE FROM glossary_pairs WHERE glossary = ? AND id = ?", [(name, id) for id in drop]
        )
        database.executemany("INSERT OR REPLACE INTO glossary_pairs VALUES (?, ?, ?)", rows)
