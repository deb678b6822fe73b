"""What an export holds. Choosing lexicons also keeps out what other sources say about them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain, zip_longest
from typing import NamedTuple

import msgspec

from kb.errors import check_choice
from kb.model import (
    BUNDLED,
    LINK_TYPES,
    WORDNET,
    Addition,
    Inflection,
    LexiconInfo,
    LinkType,
    Notes,
    Sense,
    Synset,
)
from kb.store.reader import Edges, Store, StoredLexicon
from kb.translate.glossaries.revised import PairEntry, lexicons_of, revise
from kb.translate.glossaries.saved import Saved
from kb.version import __version__
from loaders.export.additions import without_additions
from loaders.interchange.extras import Extras
from loaders.plan import RECORDS

GENERATOR = f"Vazheh {__version__}"
MODEL_WRITTEN = "model-written, no human review"


class Edge(NamedTuple):
    type: str
    target: int
    source: str
    borrowed: bool = False
    #: For a relation between senses.
    lemma: str = ""
    target_lemma: str = ""
    #: For a link.
    notes: Notes = ()


class _Inflected(msgspec.Struct):
    inflections: list[Inflection]


class _Uncompiled(msgspec.Struct):
    """The parts of a source's records that the compiled tables do not keep apart."""

    lexicons: list[_Inflected]
    additions: list[Addition]


def credit(lexicon: LexiconInfo, brief: bool = False) -> str:
    """Whose a lexicon is and on what terms, in one line."""
    title = f"{lexicon.label or lexicon.name} {lexicon.version}".strip()
    notice = f" ({MODEL_WRITTEN})" * (lexicon.model_written and MODEL_WRITTEN not in title)
    parts = [title + notice, f"licence: {lexicon.license or 'not stated'}"]
    parts += [] if brief else filter(None, (lexicon.citation, lexicon.url))
    return " ".join(", ".join(parts).split())


class Selection:
    """Glossaries are as they stand. The synsets that their edits make have the rows after the store's."""

    def __init__(self, store: Store, names: Sequence[str], borrowed: bool, edits: dict[str, Saved]) -> None:
        """`names` are those of lexicons, sources or glossaries; none chooses everything."""
        known = dict.fromkeys([*(x.name for x in store.sources), *(x.name for x in store.lexicons), *edits])
        for name in names:
            check_choice("lexicon", name, known)
        self.store, self.borrowed = store, borrowed
        self.lexicons = [x for x in store.lexicons if not names or x.name in names or x.source in names]
        self.sources = {lexicon.source for lexicon in self.lexicons} | set(names)
        if not names or self.sources - set(BUNDLED):
            # A table of mappings or relations belongs with the user's lexicons, never with the bundled ones.
            self.tables = {source.name for source in store.sources} - {x.source for x in store.lexicons}
        else:
            self.tables = set()
        self.is_whole = not names
        #: What was saved and deleted in the chosen glossaries. The store does not have it.
        self.edits = {name: saved for name, saved in edits.items() if not names or name in self.sources}
        #: What the format cannot hold, and how much of it there was.
        self.left_out: Counter[str] = Counter()
        self._chosen = [lexicon in self.lexicons for lexicon in store.lexicons]
        self._wordnet = store.rows(WORDNET)
        for row, _ in self._additions(self.sources) if names else ():
            if not self.has(row):
                self.left_out[f"additions to {store.lexicon_of(row).name}, which is not chosen"] += 1
        self.withdrawn: set[int] = set()
        self.revised: list[PairEntry] = []
        self._made: dict[int, tuple[StoredLexicon, Synset]] = {}
        self._made_links: defaultdict[int, list[Edge]] = defaultdict(list)
        #: The rows of the saved pairs, and those that take the place of each withdrawn row.
        self.saved: list[int] = []
        self._left: defaultdict[int, list[int]] = defaultdict(list)
        for name, saved in self.edits.items():
            self.lexicons += [x for x in lexicons_of(store, name) if x not in store.lexicons]
            withdrawn, entries = revise(store, name, saved, self.record)
            self.withdrawn |= withdrawn
            for entry in entries:
                self._add(name, entry)

    def _add(self, source: str, entry: PairEntry) -> None:
        """Of the synsets that the original entry names, only the pair's own stays linked."""
        pair, rows = entry.pair, list[int]()
        sense = self.store.row(pair.synset) if pair.synset else None
        for side, old in zip_longest(entry.sides, entry.rows):
            if side[0] in self.lexicons:
                self._made[row := len(self.store) + len(self._made)] = side
                (self.saved if pair.saved else self._left[old]).append(row)
                links = [
                    Edge("exact", x, source) for x in (*rows, sense if old is None else None) if x is not None
                ]
                links += [
                    x
                    for x in (() if old is None else self.links(old))
                    if x.target == sense or x.type == "inferred"
                ]
                for link in links:
                    self._made_links[row].append(link)
                    self._made_links[link.target].append(link._replace(target=row))
                rows.append(row)
        self.revised.append(entry._replace(sides=[self._made[row] for row in rows]))

    def rows(self, lexicon: StoredLexicon) -> Collection[int]:
        """The saved pairs come first, as they do in a translation."""
        if lexicon.source not in self.edits:
            return lexicon.rows
        saved = (row for row in self.saved if self.lexicon_of(row) == lexicon)
        standing = (self._left[row] if row in self.withdrawn else (row,) for row in lexicon.rows)
        return dict.fromkeys(chain(saved, *standing))

    def id(self, row: int) -> str:
        return self._made[row][1].id if row in self._made else self.store.id(row)

    def lexicon_of(self, row: int) -> StoredLexicon:
        return self._made[row][0] if row in self._made else self.store.lexicon_of(row)

    def has(self, row: int) -> bool:
        chosen: bool = row in self._made or self._chosen[self.store.synset_lexicon[row]]
        return chosen

    def may_state(self, source: str, row: int) -> bool:
        """Whether what a source says of a synset belongs in the export."""
        if self.is_whole or source in self.sources:
            return True
        return source in self.tables and self.store.lexicon_of(row).name not in BUNDLED

    def may_lend(self, lender: str) -> bool:
        """A relation that a private source adds to WordNet is as private once it is borrowed."""
        return self.is_whole or lender == WORDNET or lender in self.sources

    def record(self, row: int) -> Synset:
        if row in self._made:
            return self._made[row][1]
        synset = self.store.record(row)
        if self.is_whole:
            return synset
        return without_additions(synset, self.sources, self._unchosen_senses.get(row, ()))

    @cached_property
    def _unchosen_senses(self) -> dict[int, list[Sense]]:
        senses: dict[int, list[Sense]] = {}
        for row, addition in self._additions({source.name for source in self.store.sources} - self.sources):
            senses.setdefault(row, []).extend(addition.senses)
        return senses

    def _additions(self, sources: set[str]) -> Iterator[tuple[int, Addition]]:
        for source in self.store.sources:
            if source.name in sources and source.name not in BUNDLED:
                for addition in self._uncompiled(source.name).additions:
                    if (row := self.store.row(addition.synset)) is not None:
                        yield row, addition

    def relations(self, row: int) -> list[Edge]:
        store = self.store
        edges = self._edges((store.relations, store.restated_relations), store.relation_names, row, row)
        return [edge for edge in edges if edge.target not in self.withdrawn]

    def links(self, row: int) -> list[Edge]:
        store = self.store
        stored = [
            # What is noted on a bundled link is another source's, and as private as that.
            link._replace(notes=notes)
            if (self.is_whole or link.source not in BUNDLED) and (notes := store.link_notes(row, link.target))
            else link
            for link in self._edges((store.links, store.restated_links), LINK_TYPES, row, row)
        ]
        return [x for x in (*stored, *self._made_links.get(row, ())) if x.target not in self.withdrawn]

    def sense_relations(self, row: int) -> Iterator[Edge]:
        store = self.store
        tables = store.sense_relations, store.restated_sense_relations
        for sense in (
            range(store.first_sense[row], store.first_sense[row + 1]) if row not in self._made else ()
        ):
            for kind, target, source, *_ in self._edges(tables, store.relation_names, sense, row):
                lemmas = store.sense(sense).lemma, store.sense(target).lemma
                if store.sense_synset[target] not in self.withdrawn:
                    yield Edge(kind, store.sense_synset[target], source, False, *lemmas)

    def _edges(self, tables: tuple[Edges, Edges], names: Sequence[str], origin: int, row: int) -> list[Edge]:
        found: dict[tuple[str, int], Edge] = {}
        for table in () if row in self._made else tables[: 1 if self.is_whole else 2]:
            for at in table.of(origin):
                source, borrowed = self.store.sources[table.source[at]].name, bool(table.borrowed[at])
                if (self.borrowed and self.may_lend(source)) if borrowed else self.may_state(source, row):
                    edge = Edge(names[table.type[at]], table.target[at], source, borrowed)
                    found.setdefault(edge[:2], edge)
        return list(found.values())

    def in_wordnet(self, links: Sequence[Edge], *kinds: LinkType) -> list[int]:
        """The WordNet synsets that links of these types lead to."""
        return [link.target for link in links if link.type in kinds and link.target in self._wordnet]

    def ili(self, synset: Synset, links: Sequence[Edge]) -> str:
        """A synset's own ILI id, or that of its first exact equivalent."""
        return synset.ili or next((self.store.record(row).ili for row in self.in_wordnet(links, "exact")), "")

    def extras(self, synset: Synset, ili: str, links: Sequence[Edge], relations: Sequence[Edge]) -> Extras:
        """For a format that has no place for these edges. A link that `ili` implies is left to it."""
        store = self.store
        implied = [row for row in self.in_wordnet(links, "exact") if ili and store.record(row).ili == ili]
        return Extras(
            paraphrase=synset.paraphrase,
            notes=synset.notes,
            links=tuple(
                [
                    (kind, self.id(x.target), x.notes)
                    for x in links
                    for kind in LINK_TYPES
                    if kind == x.type and (x.notes or x.target not in implied)
                ]
            ),
            relations=tuple([(x.type, self.id(x.target), x.lemma, x.target_lemma) for x in relations]),
        )

    def inflections(self, lexicon: StoredLexicon) -> list[Inflection]:
        """As the source spells them; the compiled tables hold only their search keys."""
        if lexicon not in self.store.lexicons:
            return []
        siblings = [other.name for other in self.store.lexicons if other.source == lexicon.source]
        return self._uncompiled(lexicon.source).lexicons[siblings.index(lexicon.name)].inflections

    def _uncompiled(self, source: str) -> _Uncompiled:
        records = self.store.generation / f"source.{source}" / RECORDS
        return msgspec.msgpack.decode(records.read_bytes(), type=_Uncompiled)
