"""The compiled lexicons of a generation. Synsets, senses and forms are row numbers here."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

import msgspec

from kb.errors import BadInput, NotFound, check_choice
from kb.model import WORDNET, LexiconInfo, Notes, Sense, Skipped, Synset
from kb.sense_numbers import numbered_row
from kb.store.generation import MANIFEST
from kb.store.tables import Blobs, open_column, open_trie

PART = "lexicons"
#: The part that has the analyser's answers for lemmas and frequent words.
WORDS = "words"
NAME_TABLES = "name", "added-name"

T = TypeVar("T")


class StoredLexicon(LexiconInfo, kw_only=True):
    source: str
    #: Its synsets are the rows from `first` on.
    first: int
    synsets: int
    senses: int
    #: The bundled lexicon that this is another copy of. It then holds only the synsets which that one lacks.
    copy_of: str = ""

    @property
    def rows(self) -> range:
        return range(self.first, self.first + self.synsets)


class StoredSource(msgspec.Struct):
    name: str
    format: str
    relations: int
    links: int
    skipped: int
    notes: Notes = ()


class Contents(msgspec.Struct):
    """What the codes in the columns stand for."""

    lexicons: list[StoredLexicon]
    sources: list[StoredSource]
    relations: list[str]


class _Glossed(msgspec.Struct, array_like=True, gc=False):
    """The start of a `Synset`, decoded no further than its definition needs."""

    id: msgspec.Raw
    pos: msgspec.Raw
    senses: msgspec.Raw
    definition: str = ""


_decode_glossed = msgspec.msgpack.Decoder(_Glossed).decode


class Edges:
    """Typed edges in compressed sparse rows, sorted by origin and then type.

    `source` is the source that states an edge or, for a borrowed one, the source that lent it.
    """

    def __init__(self, folder: Path, name: str) -> None:
        self.start = open_column(folder, f"{name}.start", "i")
        self.target = open_column(folder, f"{name}.target", "i")
        self.type = open_column(folder, f"{name}.type", "H")
        self.source = open_column(folder, f"{name}.source", "H")
        self.borrowed = open_column(folder, f"{name}.borrowed", "B")

    def of(self, row: int) -> range:
        return range(self.start[row], self.start[row + 1])


class Store:
    def __init__(self, generation: Path) -> None:
        self.generation = generation
        folder = generation / PART
        contents = msgspec.json.decode((folder / "contents.json").read_bytes(), type=Contents)
        self.lexicons, self.sources, self.relation_names = (
            contents.lexicons,
            contents.sources,
            contents.relations,
        )

        self._records = Blobs(folder, "record")
        self._ids = Blobs(folder, "id")
        self.synset_lexicon = open_column(folder, "synset.lexicon", "H")
        self.synset_count = open_column(folder, "synset.count", "i")
        #: A synset's senses are the rows from its entry here to the next one's.
        self.first_sense = open_column(folder, "sense.start", "i")
        self.sense_synset = open_column(folder, "sense.synset", "i")
        self.sense_pos = open_column(folder, "sense.pos", "B")
        self._sense_place = open_column(folder, "sense.place", "i")
        #: A glossary's senses have an estimate here, and no count in their records.
        self.sense_count = open_column(folder, "sense.count", "i")

        #: The names of the first compilation's synsets, and those added since, each with their rows.
        self.names = [(open_trie(folder, x), open_column(folder, f"{x}.synset", "i")) for x in NAME_TABLES]

        #: Folded lemmas and irregular forms, each with its senses, best first.
        self.forms = open_trie(folder, "form")
        self.form_start = open_column(folder, "form.start", "i")
        self.form_senses = open_column(folder, "form.senses", "i")
        #: Whether the senses of a form differ in spelling.
        self.form_mixed = open_column(folder, "form.mixed", "B")
        self._irregular = Blobs(folder, "form.irregular")

        self.relations = Edges(folder, "relation")
        self.sense_relations = Edges(folder, "sense_relation")
        self.links = Edges(folder, "link")
        #: The tables above hold an edge once, under the first source that states it. These hold it again
        #: for each further source, so that every source's RDF graph can be whole.
        self.restated_relations = Edges(folder, "relation.restated")
        self.restated_sense_relations = Edges(folder, "sense_relation.restated")
        self.restated_links = Edges(folder, "link.restated")

        decode, data, start = msgspec.msgpack.Decoder(Synset).decode, self._records.data, self._records.start
        #: For a record that is needed once: making room for it in the cache costs as much as decoding it.
        self.read: Callable[[int], Synset] = lambda row: decode(data[start[row] : start[row + 1]])
        self.record: Callable[[int], Synset] = lru_cache(4096)(self.read)
        self._derived: dict[Hashable, Any] = {}
        self._making: dict[Hashable, RLock] = {}
        #: What must be stopped or closed with the knowledge base.
        self.on_release = ExitStack()

    def __len__(self) -> int:
        return len(self.synset_lexicon)

    def id(self, row: int) -> str:
        start = self._ids.start
        return self._ids.data[start[row] : start[row + 1]].tobytes().decode()

    def definition(self, row: int) -> str:
        start = self._records.start
        return _decode_glossed(self._records.data[start[row] : start[row + 1]]).definition

    def lexicon_of(self, row: int) -> StoredLexicon:
        number: int = self.synset_lexicon[row]
        return self.lexicons[number]

    def lemmas(self, row: int) -> list[str]:
        return [sense.lemma for sense in self.record(row).senses]

    def sense(self, sense: int) -> Sense:
        row = self.sense_synset[sense]
        place: int = sense - self.first_sense[row]
        return self.record(row).senses[place]

    def senses_of(self, form: int) -> memoryview:
        return self.form_senses[self.form_start[form] : self.form_start[form + 1]]

    def in_own_order(self, senses: list[int], spelling: str) -> list[int]:
        """Put each lemma's senses as their lexicon ranks them, and not beside those they are linked to.

        The lemmas keep their order, and those pronounced as `spelling` count as one of their own.
        """
        lemmas: dict[tuple[str, bool], int] = {}

        def order(number: int) -> tuple[int, int]:
            sense = self.sense(number)
            lemma = lemmas.setdefault((sense.lemma, sense.pronunciation == spelling), len(lemmas))
            return lemma, self._sense_place[number]

        return sorted(senses, key=order)

    def irregular(self, form: int) -> list[tuple[str, str]]:
        """The (folded lemma, part of speech) pairs of which this is an irregular form."""
        blob = self._irregular[form]
        return [(item[1:], item[0]) for item in str(blob, "utf-8").split("\n")] if blob else []

    def row(self, name: str) -> int | None:
        """The synset with this id, withdrawn id, sense key, ILI id, NLTK name or WordNet offset."""
        if (row := self._named(name)) is None and (row := self._named(canonical_name(name))) is None:
            if name[:1].isdigit() and (row := self._named(canonical_name(f"{WORDNET}-{name}"))) is not None:
                return row
            return numbered_row(self, name) if "." in name else None
        return row

    def _named(self, name: str) -> int | None:
        for names, rows in self.names:
            if (number := names.get(name)) is not None:
                return int(rows[number])
        return None

    def require(self, name: str) -> int:
        row = self.row(name.encode(errors="replace").decode())
        if row is None:
            raise NotFound(f"No synset has the id {name[:200]!r}. Ids look like wn30-02084071-n.")
        return row

    def select_lexicons(self, name: str) -> set[int]:
        """The lexicons that have this language or this name."""
        chosen = {
            number for number, lexicon in enumerate(self.lexicons) if name in (lexicon.lang, lexicon.name)
        }
        if not chosen:
            known = sorted({value for lexicon in self.lexicons for value in (lexicon.name, lexicon.lang)})
            raise BadInput(f"Unknown language or lexicon {name!r}. Choose from: {', '.join(known)}")
        return chosen

    def lexicon_named(self, name: str) -> int:
        names = [lexicon.name for lexicon in self.lexicons]
        check_choice("lexicon", name, names)
        return names.index(name)

    def rows(self, lexicon: str | None = None) -> range:
        """The synsets of one lexicon, or of all."""
        return self.lexicons[self.lexicon_named(lexicon)].rows if lexicon else range(len(self))

    def skipped(self, source: str) -> list[Skipped]:
        """What the loader and the compiler left out of a source."""
        content = (self.generation / PART / "skipped.json").read_bytes()
        return msgspec.json.decode(content, type=dict[str, list[Skipped]])[source]

    def link_notes(self, row: int, other: int) -> Notes:
        """What the sources say about the link between two synsets, such as a mapping's type."""
        return self.derived(_link_notes).get((min(row, other), max(row, other)), ())

    def derived(self, make: Callable[[Store], T]) -> T:
        """`make(self)`, computed once: for indexes and helpers that belong to this generation."""
        if make not in self._derived:
            # Threads that ask at once would each build it, and the memory of all the copies would stay taken.
            with self._making.setdefault(make, RLock()):
                if make not in self._derived:
                    self._derived[make] = make(self)
        value: T = self._derived[make]
        return value

    def finished(self, part: str) -> Path | None:
        """A part's folder, if the generation has it and no build may still be writing it."""
        folder = self.generation / part
        return folder if folder.exists() and (self.generation / MANIFEST).exists() else None

    def release(self) -> None:
        """Drop what was derived, which refers back to the store and would keep its files mapped."""
        self.on_release.close()
        self._derived.clear()


def _link_notes(store: Store) -> dict[tuple[int, int], Notes]:
    content = (store.generation / PART / "link.notes.msgpack").read_bytes()
    return msgspec.msgpack.decode(content, type=dict[tuple[int, int], Notes])


def canonical_name(name: str) -> str:
    """One spelling for the ids and sense keys of satellite adjectives, which have two.

    >>> canonical_name("First%5:00:00:ordinal:00"), canonical_name("wn30-01010862-s")
    ('first%3:00:00:ordinal:00', 'wn30-01010862-a')
    """
    name = name.strip()
    if "%" in name:
        return name.lower().replace("%5:", "%3:")
    return name[:-1] + "a" if name.endswith("-s") else name
