"""The pairs that translators save, and those of a file that they delete, as live edits."""

import threading
from collections.abc import Iterable

import msgspec

from kb.edits import Edits
from kb.store.reader import Store
from kb.text.normalize import fold
from kb.translate.glossaries.pairs import GlossaryPair

#: A pair that is not `saved` hides that pair of the file. A later row has a higher rowid.
_SCHEMA = """CREATE TABLE IF NOT EXISTS glossary_pairs(
    glossary TEXT NOT NULL, id TEXT NOT NULL, pair BLOB NOT NULL, PRIMARY KEY (glossary, id))"""


class Saved:
    """The edits of one glossary."""

    def __init__(self) -> None:
        #: By id, the latest first; None for a deleted pair of the file.
        self.pairs: dict[str, GlossaryPair | None] = {}
        self.deleted: list[GlossaryPair] = []
        #: By language and folded term.
        self.terms: dict[tuple[str, str], list[GlossaryPair]] = {}
        #: Those that hold for one sense, by its synset.
        self.senses: dict[str, list[GlossaryPair]] = {}
        #: The ids under which each was written. They differ once an upgrade folds its terms otherwise.
        self.written: dict[str, list[str]] = {}


class _Latest:
    def __init__(self, _: Store) -> None:
        self.read: tuple[int, dict[str, Saved]] = 0, {}
        self.lock = threading.Lock()


def saved_glossaries(store: Store, edits: Edits, revision: int | None = None) -> dict[str, Saved]:
    """They are read again only after a write. A caller that knows the latest revision spares a query."""
    latest, revision = store.derived(_Latest), edits.revision() if revision is None else revision
    if latest.read[0] != revision:
        with latest.lock:  # Else each request that follows a write would read its own copy.
            if latest.read[0] != revision:
                latest.read = revision, _read(edits)
    return latest.read[1]


def _read(edits: Edits) -> dict[str, Saved]:
    glossaries, decode = dict[str, Saved](), msgspec.json.Decoder(GlossaryPair).decode
    sql = "SELECT glossary, id, pair FROM glossary_pairs ORDER BY -rowid"
    rows = edits.query(sql, row=tuple[str, str, object])
    with edits.decoding():
        decoded = [(name, id, decode(blob)) for name, id, blob in rows]
    for name, id, pair in decoded:
        saved = glossaries.get(name) or glossaries.setdefault(name, Saved())
        saved.written.setdefault(pair.id, []).append(id)
        if saved.pairs.setdefault(pair.id, pair if pair.saved else None) is pair:
            for lang in "en", "fa":
                saved.terms.setdefault((lang, fold(pair.term(lang))), []).append(pair)
            if pair.synset:
                saved.senses.setdefault(pair.synset, []).append(pair)
        elif saved.pairs[pair.id] is None:
            saved.deleted.append(pair)
    return glossaries


def has_edits(edits: Edits, name: str) -> bool:
    sql = "SELECT 1 FROM glossary_pairs WHERE glossary = ? LIMIT 1"
    return bool(edits.query(sql, [name.encode(errors="replace").decode()]))


def write(edits: Edits, name: str, drop: Iterable[str], pairs: Iterable[GlossaryPair]) -> None:
    """In one transaction: forget what was written under some ids, and save or hide pairs."""
    rows = [(name, x.id, msgspec.json.encode(msgspec.to_builtins(x) | {"id": ""})) for x in pairs]
    with edits.writing(_SCHEMA) as database:
        database.executemany(
            "DELETE FROM glossary_pairs WHERE glossary = ? AND id = ?", [(name, id) for id in drop]
        )
        database.executemany("INSERT OR REPLACE INTO glossary_pairs VALUES (?, ?, ?)", rows)
