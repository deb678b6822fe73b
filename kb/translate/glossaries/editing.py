"""List glossaries and their pairs; save, correct and delete pairs."""

from collections.abc import Iterator
from itertools import chain

import msgspec

from kb.edits import Edits
from kb.errors import BadInput, NotFound
from kb.store.names import MAX_NAME_LENGTH, free_name
from kb.store.reader import Store
from kb.text.normalize import fold
from kb.translate.glossaries.loaded import all_pairs, loaded_glossaries
from kb.translate.glossaries.pairs import GlossaryPair
from kb.translate.glossaries.saved import Saved, has_edits, saved_glossaries, write


class GlossaryInfo(msgspec.Struct):
    name: str
    #: The entries of its file; 0 if it has none.
    entries: int
    saved: int
    #: The pairs of its file that were deleted or corrected.
    deleted: int


class GlossaryList(msgspec.Struct):
    #: In the order in which a request that names none consults them.
    glossaries: list[GlossaryInfo]


class GlossaryPairs(msgspec.Struct):
    name: str
    #: How many match, on all pages.
    total: int
    pairs: list[GlossaryPair]


def glossary_name(text: str) -> str:
    """A name is written as that of a loaded file would be, so that both meet: `Client A` is `client-a`."""
    if len(text) > MAX_NAME_LENGTH or not any(map(str.isalnum, text)):
        raise BadInput(f"A glossary's name needs a letter or digit, and at most {MAX_NAME_LENGTH} characters")
    return free_name(text.encode(errors="replace").decode())


def names(store: Store, edits: Edits) -> list[str]:
    return sorted({*store.derived(loaded_glossaries), *saved_glossaries(store, edits)})


def require(given: str, known: list[str]) -> str:
    name = given if given in known else glossary_name(given)
    if name not in known:
        remedy = f"Choose from: {', '.join(known)}" if known else "Save a pair or add a file to make one"
        raise NotFound(f"No glossary is named {given!r}. {remedy}")
    return name


def describe(store: Store, edits: Edits, name: str) -> GlossaryInfo:
    sides = store.derived(loaded_glossaries).get(name)
    pairs = list(saved_glossaries(store, edits).get(name, Saved()).pairs.values())
    deleted = pairs.count(None)
    return GlossaryInfo(name, sides["en"].synsets if sides else 0, len(pairs) - deleted, deleted)


def current_pairs(store: Store, edits: Edits, name: str) -> Iterator[GlossaryPair]:
    """The saved pairs, latest first, and then those of the file that they leave standing."""
    edited = saved_glossaries(store, edits).get(name, Saved()).pairs
    yield from filter(None, edited.values())
    yield from (pair for pair in all_pairs(store, name) if pair.id not in edited)


def list_pairs(
    store: Store, edits: Edits, name: str, search: str, offset: int, limit: int | None
) -> GlossaryPairs:
    if offset < 0 or (limit is not None and limit < 1):
        raise BadInput("offset must be at least 0, and limit at least 1")
    name, key = require(name, names(store, edits)), fold(search)
    pairs = [
        p for p in current_pairs(store, edits, name) if not key or key in fold(p.en) or key in fold(p.fa)
    ]
    return GlossaryPairs(name, len(pairs), pairs[offset:][:limit])


def save(store: Store, edits: Edits, name: str, pair: GlossaryPair) -> GlossaryPair:
    # Unlike `names`, this reads no pairs, so a script that saves many takes the same time for each.
    is_known = name in store.derived(loaded_glossaries) or has_edits(edits, name)
    write(edits, name if is_known else glossary_name(name), (), [pair])
    return pair


def replace(store: Store, edits: Edits, name: str, id: str, new: GlossaryPair | None) -> GlossaryPair:
    """Delete a pair, put `new` in its place if there is one, and give the pair that was there."""
    name = require(name, names(store, edits))
    in_file = next((pair for pair in all_pairs(store, name) if pair.id == id), None)
    saved = saved_glossaries(store, edits).get(name, Saved())
    if (old := saved.pairs.get(id, in_file)) is None:
        raise NotFound(f"The glossary {name} has no pair with the id {id[:50]!r}. List its pairs for the ids")
    write(edits, name, saved.written.get(id, ()), filter(None, [in_file, new]))
    return old


def clear(store: Store, edits: Edits, name: str) -> GlossaryInfo:
    """Forget every edit of a glossary, and say what it held. Its file stays."""
    before = describe(store, edits, name := require(name, names(store, edits)))
    written = saved_glossaries(store, edits).get(name, Saved()).written
    write(edits, name, chain.from_iterable(written.values()), ())
    return before
