"""The triples as of the latest edit: the generation's, with the user's examples, classifiers and saved pairs.

The first query after an edit makes a new snapshot, while running queries keep theirs. So that this stays
quick, many edits are loaded once into a snapshot of their own, and later ones hold only the difference.
"""

import threading
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path

from kb.classify import examples
from kb.classify.registry import Registry
from kb.classify.service import describe
from kb.errors import StoreError
from kb.rdf.amend import Amendment, amend
from kb.rdf.classifiers import classifier_statement, example_statement
from kb.rdf.database import database_folder
from kb.rdf.glossaries import Changes, changes
from kb.rdf.snapshot import Copy, Snapshot
from kb.rdf.vocabulary import CLASSIFIERS
from kb.store.disk import scratch_folder
from kb.store.reader import Store
from kb.translate.glossaries.saved import saved_glossaries

#: With more changed examples and statements of glossaries than this, all are loaded anew.
_MAX_DIFFERENCE = 1000
#: Examples read at a time, which bounds the memory.
_CHUNK = 4000


class LiveTriples:
    """Get one with `store.derived(LiveTriples)`."""

    def __init__(self, store: Store) -> None:
        self._store, self._registry = store, store.derived(Registry)
        self._compiled = self._bulk = self._latest = Snapshot(database_folder(store.generation))
        #: What is in `_bulk`: a hash of each example by id, and the glossaries' changes.
        self._examples: dict[str, int] = {}
        self._pairs = Changes()
        #: A hash of all that is in `_latest`.
        self._content = hash(((), (), self._pairs))
        self._revision = 0
        self._lock = threading.Lock()

    def current(self) -> Snapshot:
        """Keep hold of it for as long as its triples are being read."""
        with self._lock:
            if self._latest is not self._compiled and not (self._latest.folder / "CURRENT").exists():
                # Some systems clear old temporary files away.
                self._load_all({}, Changes())
                self._content = self._revision = 0
            if (listing := self._registry.listing()).revision != self._revision:
                own = [entry for entry in listing.by_id.values() if not entry.classifier.built_in]
                try:
                    self._refresh([classifier_statement(self._store, x) for x in describe(self._store, own)])
                except OSError as error:
                    raise StoreError(
                        f"Cannot add the edits to the graph: {error}. Set TMPDIR to a folder with room."
                    ) from None
                self._revision = listing.revision
            return self._latest

    def _refresh(self, classifiers: list[str]) -> None:
        wanted = examples.versions(self._registry.edits)
        pairs = changes(self._store, saved_glossaries(self._store, self._registry.edits))
        if (content := hash((tuple(wanted.values()), tuple(classifiers), pairs))) == self._content:
            return
        added = [id for id, version in wanted.items() if self._examples.get(id) != version]
        removed = [id for id, version in self._examples.items() if wanted.get(id) != version]
        lost = (pairs.removed - self._pairs.removed).union(x for _, x in self._pairs.added - pairs.added)
        gained = pairs.added - self._pairs.added
        if (
            len(added) + len(removed) + len(lost) + len(gained) > _MAX_DIFFERENCE
            # Only the generation knows which graphs had a removed triple.
            or not self._pairs.removed <= pairs.removed
            # An emptied graph would still be listed.
            or (self._examples and not wanted)
            or not dict(self._pairs.added).keys() <= dict(pairs.added).keys()
        ):
            self._load_all(wanted, pairs)
            added, removed, lost, gained = [], [], frozenset(), frozenset()
        latest = self._bulk
        if classifiers or added or removed or lost or gained:
            others = [*((CLASSIFIERS, statement) for statement in classifiers), *gained]
            latest = self._amended(self._bulk, removed, lost, added, others)
        self._latest, self._content = latest, content

    def _load_all(self, wanted: dict[str, int], pairs: Changes) -> None:
        bulk = self._compiled
        if wanted or any(pairs):
            bulk = self._amended(bulk, [], pairs.removed, list(wanted), pairs.added)
        self._bulk, self._examples, self._pairs = bulk, wanted, pairs

    def _amended(
        self,
        original: Snapshot,
        removed: list[str],
        lost: Iterable[str],
        added: list[str],
        gained: Iterable[tuple[str, str]],
    ) -> Copy:
        """`removed` and `added` are ids of examples. A gained statement comes after its graph's name."""
        copy, files = Copy(original), dict[str, str]()
        with scratch_folder() as folder:
            for name, run in groupby(chain(self._example_statements(added), sorted(gained)), itemgetter(0)):
                path = Path(files.setdefault(name, str(folder / f"{len(files)}.ttl")))
                with path.open("a", encoding="utf-8") as file:
                    file.writelines(statement for _, statement in run)
            amend(Amendment(str(copy.folder), removed, list(lost), files))
        return copy

    def _example_statements(self, ids: list[str]) -> Iterator[tuple[str, str]]:
        for at in range(0, len(ids), _CHUNK):
            found = examples.by_id(self._store, self._registry.edits, ids[at : at + _CHUNK])
            yield from ((CLASSIFIERS, example_statement(example)) for example in found.values())
