"""The user's labelled examples, which are live edits. An occurrence of a word has one label."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

import msgspec

from kb.classify.labels import present_id, read_label, tally
from kb.classify.records import SEMCOR, TRANSFER, USER, Added, Example, Examples, NewExample, Occurrence
from kb.edits import Edits
from kb.errors import BadInput, LimitExceeded, NotFound
from kb.limits import Limits
from kb.store.reader import Store
from kb.text.analyzer import Analyzer
from kb.text.normalize import fold, normalize, strip_vowels

OWN, BUILT_IN = "example-", "built-in-example-"

_SCHEMA = (
    # A large batch stays in memory until it commits, so that it locks readers out only for that moment.
    "PRAGMA cache_size = -262144",
    """CREATE TABLE IF NOT EXISTS examples (
        id TEXT NOT NULL UNIQUE, lemma TEXT NOT NULL, label TEXT NOT NULL,
        synset INTEGER NOT NULL, origin TEXT NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL,
        text TEXT NOT NULL)""",
    "CREATE INDEX IF NOT EXISTS examples_by_lemma ON examples (lemma)",
)
_COLUMNS = "id, lemma, label, synset, origin, start, end, text"
_Row = tuple[str, str, str, int, str, int, int, str]
_AMONG = "IN (SELECT value FROM json_each(?))"
_SEEDED = (TRANSFER, SEMCOR)


def valid(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise BadInput(f"{text[:50]!a} is not valid Unicode") from None
    return text


def lemma_key(lemma: str) -> str:
    return fold(valid(lemma))


def check_span(target: Occurrence, limits: Limits) -> None:
    text, start, end = valid(target.text), target.start, target.end
    limits.check("max_text_length", len(text), "The text's length")
    if not 0 <= start < end <= len(text):
        raise BadInput(
            f"{start} to {end} is no span of its text. Offsets count code points, from 0 to {len(text):,}, "
            "and the end comes after the start"
        )
    limits.check("max_word_length", end - start, "The marked word's length")
    if not any(map(str.isalnum, text[start:end])):
        raise BadInput(f"its span, {start} to {end}, holds {text[start:end]!r} and no word")


def at_row(where: str, error: BadInput | LimitExceeded, remedy: str = "") -> BadInput | LimitExceeded:
    """The same error, naming its row."""
    if isinstance(error, LimitExceeded):
        return LimitExceeded(f"{where}: {error.args[0]}", error.setting)
    return BadInput(f"{where}: {error}.{remedy}")


def fingerprint(target: Occurrence, key: str) -> str:
    """The same for an occurrence however its letters and spaces were typed."""
    text, start, end = target.text, target.start, target.end
    parts = key, *map(normalize, (text[:start], text[start:end], text[end:]))
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=10).hexdigest()


def checked(
    store: Store, limits: Limits, given: Sequence[NewExample], places: Sequence[str] | None = None
) -> list[Example]:
    """Examples as they would be stored. The first bad one is refused by its place, or else its row."""
    limits.check("max_examples", len(given), "The number of examples")
    label_of, analyzer, examples = cache(partial(read_label, store)), store.derived(Analyzer), []
    for number, new in enumerate(given):
        try:
            check_span(new, limits)
            for name in "lemma", "label", "origin":
                limits.check("max_word_length", len(valid(getattr(new, name))), f"The {name}'s length")
            word = new.text[new.start : new.end]
            lemma = strip_vowels(normalize(new.lemma.replace("_", " "))) or analyzer.lemma(word.strip())
            if not (key := fold(lemma)):
                raise BadInput(f"its lemma, {lemma!r}, is no word")
            _check_word(store, new, key)
            label, synset = label_of(new.label)
        except (BadInput, LimitExceeded) as error:
            where = places[number] if places else f"Row {number + 1} (examples[{number}])"
            raise at_row(where, error, " Nothing was stored.") from None
        id, origin = OWN + fingerprint(new, key), normalize(new.origin).lower() or USER
        examples.append(
            Example(
                new.text, new.start, new.end, id=id, lemma=lemma, label=label, origin=origin, synset=synset
            )
        )
    return examples


def _check_word(store: Store, new: NewExample, key: str) -> None:
    """Offsets that count bytes or UTF-16 units, or belong to another text, cut a word or hold another.

    A lemma that no lexicon has may be any name for the marked words.
    """
    text, start, end = new.text, new.start, new.end
    word = text[start:end]
    if fold(word) == key or any(x.key == key for x in store.derived(Analyzer).readings(word)):
        return
    if any(at > 0 and text[at - 1 : at + 1].isalpha() for at in (start, end) if at < len(text)):
        fault = f"cuts through a word and holds {word!r}"
    elif key in store.forms and key[:2] not in fold(word) and new.lemma:
        fault = f"holds {word!r}, which is no form of {new.lemma!r}"
    else:
        return
    raise BadInput(f"its span, {start} to {end}, {fault}. Offsets count code points")


def add(edits: Edits, limits: Limits, examples: Sequence[Example]) -> Added:
    """Store all or none. A new label for a known occurrence replaces the old one, unless it was seeded."""
    outcome = Added(0, 0, 0, [example.id for example in examples])
    if not examples:
        return outcome
    # Of a batch's repeats the last counts, so that sending the batch again changes nothing.
    distinct = {example.id: example for example in examples}
    with edits.writing(*_SCHEMA) as database:
        found = database.execute(
            f"SELECT id, label, origin FROM examples WHERE id {_AMONG}", [_json(distinct)]
        )
        known = {id: (label, origin) for id, label, origin in found}
        new = [x for x in distinct.values() if x.id not in known]
        (stored,) = database.execute("SELECT COUNT(*) FROM examples").fetchone()
        limits.check("max_examples", stored + len(new) if new else 0, "The number of stored examples")
        database.executemany(
            f"INSERT INTO examples ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            ((x.id, x.lemma, x.label, x.synset, x.origin, x.start, x.end, x.text) for x in new),
        )
        changed = [x for x in distinct.values() if x.id in known and _replaces(x, *known[x.id])]
        database.executemany(
            "UPDATE examples SET label = ?, synset = ?, origin = ? WHERE id = ?",
            ((x.label, x.synset, x.origin, x.id) for x in changed),
        )
    outcome.added, outcome.relabelled = len(new), sum(x.label != known[x.id][0] for x in changed)
    outcome.unchanged = len(examples) - outcome.added - outcome.relabelled
    return outcome


def _replaces(example: Example, label: str, origin: str) -> bool:
    if example.origin in _SEEDED:
        return example.origin == origin and example.label != label
    return example.label != label or origin in _SEEDED


def correct(store: Store, edits: Edits, limits: Limits, id: str, label: str) -> Example:
    """Give an example another label, which makes it the user's own."""
    limits.check("max_word_length", len(valid(label)), "The label's length")
    _require(store, edits, [id])
    try:
        label, synset = read_label(store, label)
    except BadInput as error:
        raise at_row(id, error) from None
    with edits.writing(*_SCHEMA) as database:
        database.execute(
            "UPDATE examples SET label = ?, synset = ?, origin = ? WHERE id = ?", (label, synset, USER, id)
        )
    return _require(store, edits, [id])[id]


def delete(store: Store, edits: Edits, ids: Sequence[str]) -> int:
    """Delete all or none."""
    if not _require(store, edits, ids):
        return 0
    with edits.writing(*_SCHEMA) as database:
        return database.execute(f"DELETE FROM examples WHERE id {_AMONG}", [_json(ids)]).rowcount


def _require(store: Store, edits: Edits, ids: Sequence[str]) -> dict[str, Example]:
    found = by_id(store, edits, map(valid, ids))
    for id in ids:
        if id.startswith(BUILT_IN):
            raise BadInput(f"{id[:50]} is built in. To train without such examples, name the origins to use.")
        if id not in found:
            raise NotFound(f"No example has the id {id[:50]!r}")
    return found


def by_id(store: Store, edits: Edits, ids: Iterable[str]) -> dict[str, Example]:
    rows = edits.query(f"SELECT {_COLUMNS} FROM examples WHERE id {_AMONG}", [_json(ids)], _Row)
    return {example.id: example for example in _examples(store, rows)}


def versions(edits: Edits) -> dict[str, int]:
    """By id, a number that changes with the example. It means nothing to another process."""
    sql = "SELECT id, label, origin, lemma, start, length(text) FROM examples ORDER BY rowid"
    return {row[0]: hash(row) for row in edits.query(sql)}


def select(store: Store, edits: Edits, lemma: str | None = None) -> list[Example]:
    """In the order in which they were added."""
    where, values = _where(lemma=_spellings(store, edits, lemma))
    sql = f"SELECT {_COLUMNS} FROM examples {where} ORDER BY rowid"
    return _examples(store, edits.query(sql, values, _Row))


def page(
    store: Store,
    edits: Edits,
    lemma: str | None,
    label: str | None,
    origin: str | None,
    offset: int,
    limit: int,
) -> Examples:
    chosen = {"lemma": _spellings(store, edits, lemma), "origin": None if origin is None else [origin]}
    where, values = _where(**chosen)
    sql = f"SELECT label, synset, COUNT(*) FROM examples {where} GROUP BY 1, 2"
    groups = edits.query(sql, values, tuple[str, int, int])
    counts, labels = Counter[tuple[str, bool]](), []
    for name, synset, count in groups:
        present = (synset and present_id(store, name)) or name
        if label in (None, name, present):
            counts[present, bool(synset)] += count
            labels.append(name)
    where, values = _where(**chosen, label=None if label is None else labels)
    sql = f"SELECT {_COLUMNS} FROM examples {where} ORDER BY rowid LIMIT ? OFFSET ?"
    examples = _examples(store, edits.query(sql, [*values, limit, offset], _Row))
    return as_page(store, examples, counts, offset + limit, bool(lemma))


def as_page(
    store: Store, examples: list[Example], counts: Counter[tuple[str, bool]], end: int, with_labels: bool
) -> Examples:
    total = counts.total()
    return Examples(
        examples, total, end if end < total else None, tally(store, counts) if with_labels else []
    )


class _Lemmas:
    def __init__(self, _: Store) -> None:
        #: A revision, and its stored lemmas by their keys.
        self.read: tuple[int, dict[str, list[str]]] = 0, {}


def _spellings(store: Store, edits: Edits, lemma: str | None) -> list[str] | None:
    """The stored lemmas that have this one's key. No key is stored, since an upgrade may fold otherwise."""
    if lemma is None:
        return None
    latest, revision = store.derived(_Lemmas), edits.revision()
    known, by_key = latest.read
    if known != revision:
        by_key = {}
        for (stored,) in edits.query("SELECT DISTINCT lemma FROM examples", row=tuple[str]):
            by_key.setdefault(fold(stored), []).append(stored)
        latest.read = revision, by_key
    return by_key.get(lemma_key(lemma), [])


def _where(**wanted: list[str] | None) -> tuple[str, list[str]]:
    given = {column: _json(values) for column, values in wanted.items() if values is not None}
    return "WHERE " + " AND ".join(["1", *(f"{column} {_AMONG}" for column in given)]), [*given.values()]


def _examples(store: Store, rows: list[tuple[Any, ...]]) -> list[Example]:
    present = cache(partial(present_id, store))
    examples = []
    for id, lemma, label, synset, origin, start, end, text in rows:
        example = Example(
            text, start, end, id=id, lemma=lemma, label=label, origin=origin, synset=bool(synset)
        )
        if synset:
            example.label, example.gone = present(label) or label, not present(label)
        examples.append(example)
    return examples


def _json(ids: Iterable[str]) -> str:
    return msgspec.json.encode(list(ids)).decode()
