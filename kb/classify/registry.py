"""The classifiers that a generation sees: the built-in ones, and the user's, which are live edits.

A build never touches live edits. Where it has retrained one of the user's classifiers for its own analyser,
the generation holds the new model, which stands in until the user trains again.
"""

from __future__ import annotations

import hashlib
import os
import threading
import time
import weakref
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

import msgspec

from kb.classify.records import Classifier, ClassifierSummary, Example, Recipe
from kb.edits import Edits
from kb.errors import BadInput, NotFound
from kb.lease import leased
from kb.store.reader import Store
from kb.text.normalize import fold
from kb.text.parse import senses_under

if TYPE_CHECKING:
    from kb.classify.model import Model

PART, CONTENTS, EXAMPLES = "classifiers", "contents.json", "examples.json"

_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS classifiers (id TEXT PRIMARY KEY, entry TEXT NOT NULL, model BLOB NOT NULL)"
)
#: A file's time is too coarse to tell apart two writes that are closer than this.
_SETTLED_SECONDS = 3
_MODEL_BYTES = 64 << 20


class Entry(msgspec.Struct, frozen=True):
    classifier: Classifier
    recipe: Recipe
    #: Digests of its examples, of the analyser and lexicons that it was trained with, and of its model.
    examples: str
    analyser: str
    version: str


class Compiled(msgspec.Struct):
    analyser: str = ""
    built_in: list[Entry] = []
    #: By the id and version of the user's classifier that each stands in for.
    retrained: dict[str, Entry] = {}


def examples_digest(examples: Iterable[Example]) -> str:
    lines = sorted(f"{example.id} {example.label}" for example in examples if not example.gone)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def stand_in_key(entry: Entry) -> str:
    return f"{entry.classifier.id} {entry.version}"


def stored_entries(edits: Edits) -> list[Entry]:
    rows = edits.query("SELECT entry FROM classifiers ORDER BY rowid DESC")
    with edits.decoding():
        return [msgspec.json.decode(entry, type=Entry) for (entry,) in rows]


class Listing:
    """The classifiers at one revision, the user's first and then the most accurate."""

    def __init__(self, store: Store, entries: Sequence[Entry], revision: int) -> None:
        self.revision = revision
        entries = sorted(entries, key=lambda x: (x.classifier.built_in, -x.classifier.accuracy))
        self.by_id = {entry.classifier.id: entry for entry in entries}
        self.by_key: dict[str, list[Entry]] = defaultdict(list)
        self.by_synset: dict[int, list[Entry]] = defaultdict(list)
        for entry in entries:
            self.by_key[fold(entry.classifier.lemma)].append(entry)
            for label in entry.classifier.labels:
                if label.synset and (row := store.row(label.label)) is not None:
                    self.by_synset[row].append(entry)
        senses = [senses_under(store, key) for key in self.by_key]
        #: The senses of all their words, and whether one of the words has none.
        self.senses, self.has_unlisted = frozenset(chain.from_iterable(senses)), not all(senses)


def of_word(store: Store, listing: Listing, word: str, senses: Sequence[int]) -> list[ClassifierSummary]:
    """The classifiers of a word, or of the lemmas that its senses have."""
    if listing.senses.isdisjoint(senses) and not listing.has_unlisted:
        return []
    keys = {fold(word): None} | {fold(store.sense(x).lemma): None for x in senses if x in listing.senses}
    return _summaries(entry for key in keys for entry in listing.by_key.get(key, ()))


def of_synset(store: Store, row: int) -> list[ClassifierSummary]:
    """The classifiers that have a synset among their labels."""
    return _summaries(store.derived(Registry).listing().by_synset.get(row, ()))


def _summaries(entries: Iterable[Entry]) -> list[ClassifierSummary]:
    fields = ClassifierSummary.__struct_fields__
    return [ClassifierSummary(*(getattr(entry.classifier, name) for name in fields)) for entry in entries]


class Registry:
    """Get one with `store.derived(Registry)`."""

    def __init__(self, store: Store) -> None:
        self._store, self._folder = store, store.generation / PART
        self.edits = Edits(store.generation.parent.parent)
        self._file = str(self.edits.path)
        contents = self._folder / CONTENTS
        self.compiled = (
            msgspec.json.decode(contents.read_bytes(), type=Compiled) if contents.exists() else Compiled()
        )
        self._listing = Listing(store, self.compiled.built_in, 0)
        self._settled: tuple[int, int] | None = None
        self._models: dict[str, Model] = {}
        self._lock = threading.Lock()
        # A bound method would make a cycle, and keep a replaced generation's files mapped.
        self.listing = leased(partial(Registry._latest_listing, weakref.proxy(self)))

    @cached_property
    def built_in_examples(self) -> dict[str, Example]:
        path = self._folder / EXAMPLES
        examples = msgspec.json.decode(path.read_bytes(), type=list[Example]) if path.exists() else []
        return {example.id: example for example in examples}

    def _latest_listing(self) -> Listing:
        """Look-ups call this all the time, so it opens the edits only if their file has changed of late."""
        try:
            status = os.stat(self._file)  # noqa: PTH116
        except FileNotFoundError:
            return self._listing
        if (seen := (status.st_mtime_ns, status.st_size)) != self._settled:
            settled = time.time() - status.st_mtime > _SETTLED_SECONDS
            with self._lock:
                if (revision := self.edits.revision()) != self._listing.revision:
                    own = list(map(self._up_to_date, stored_entries(self.edits)))
                    self._listing = Listing(self._store, own + self.compiled.built_in, revision)
                self._settled = seen if settled else None
        return self._listing

    def _up_to_date(self, entry: Entry) -> Entry:
        if entry.analyser == self.compiled.analyser:
            return entry
        return self.compiled.retrained.get(stand_in_key(entry), entry)

    def find(self, name: str) -> Entry:
        """The classifier with this id, or the first of this word."""
        listing = self.listing()
        entry = listing.by_id.get(name) or next(iter(listing.by_key.get(fold(name), ())), None)
        if entry is None:
            raise NotFound(f"No classifier has the id or the word {name[:100]!r}. `vazheh train` makes one.")
        return entry

    def model(self, entry: Entry) -> Model:
        from kb.classify.model import Model

        if model := self._models.get(key := stand_in_key(entry)):
            return model
        if (path := self._folder / f"{entry.version}.npz").exists():
            model = Model(self._store, entry.classifier, path.read_bytes())
        else:
            sql = "SELECT entry, model FROM classifiers WHERE id = ?"
            if not (rows := self.edits.query(sql, [entry.classifier.id])):
                raise NotFound(f"The classifier {entry.classifier.id} has just been deleted")
            # It may have been trained again since it was listed.
            with self.edits.decoding():
                entry = msgspec.json.decode(rows[0][0], type=Entry)
                key, model = stand_in_key(entry), Model(self._store, entry.classifier, rows[0][1])
        with self._lock:
            while self._models and model.size + sum(x.size for x in self._models.values()) > _MODEL_BYTES:
                del self._models[next(iter(self._models))]
            self._models[key] = model
        return model

    def save(self, entry: Entry, model: bytes) -> None:
        with self.edits.writing(_SCHEMA) as database:
            values = entry.classifier.id, msgspec.json.encode(entry).decode(), model
            database.execute("INSERT OR REPLACE INTO classifiers VALUES (?, ?, ?)", values)

    def delete(self, id: str) -> None:
        if (entry := self.listing().by_id.get(id)) is None:
            raise NotFound(f"No classifier has the id {id[:100]!r}")
        if entry.classifier.built_in:
            raise BadInput(f"{id} is built in. A classifier that you train for its word takes precedence.")
        with self.edits.writing(_SCHEMA) as database:
            database.execute("DELETE FROM classifiers WHERE id = ?", [id])
