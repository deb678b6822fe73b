"""Number the synsets and senses of all sources, and turn the names in their edges into those numbers."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain

import msgspec

from kb.errors import SourceError
from kb.model import (
    BUNDLED,
    SENSE_ID,
    Addition,
    LinkType,
    Notes,
    Relation,
    Skipped,
    Source,
    Synset,
    sense_name,
)
from kb.relations import INVERSE
from kb.store.borrow import Edge
from kb.store.copies import fold_copies
from kb.store.names import make_safe
from kb.store.reader import StoredLexicon, canonical_name
from kb.text.normalize import fold


class Graph:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        for source in sources:
            if source.name not in BUNDLED:
                make_safe(source)
        copies = fold_copies(sources)
        self.synsets: list[Synset] = []
        self.lexicons: list[StoredLexicon] = []
        self._lexicon_of: list[StoredLexicon] = []
        self._number_synsets(copies)
        #: The synset of each id, sense key and ILI id.
        self.rows: dict[str, int] = {}
        self._name_synsets()
        for source in sources:
            for addition in source.additions:
                self._add(source, addition)
        self.first_sense = list(accumulate((len(synset.senses) for synset in self.synsets), initial=0))
        for lexicon in self.lexicons:
            lexicon.senses = self.first_sense[lexicon.rows.stop] - self.first_sense[lexicon.first]

        self.links: list[Edge] = []
        self.link_notes: dict[tuple[int, int], Notes] = {}
        self.relations: list[Edge] = []
        self.inverses: list[Edge] = []
        self.sense_relations: list[Edge] = []

    def _number_synsets(self, copies: dict[str, str]) -> None:
        owners: dict[str, str] = {}
        for source in self.sources:
            for lexicon in source.lexicons:
                name = lexicon.info.name
                if name in owners:
                    raise SourceError(
                        f"The sources {owners[name]!r} and {source.name!r} both have a lexicon named "
                        f"{name!r}. Give the new one another name with --name, or remove the other."
                    )
                owners[name] = source.name
                stored = StoredLexicon(
                    **msgspec.structs.asdict(lexicon.info),
                    source=source.name,
                    first=len(self.synsets),
                    synsets=len(lexicon.synsets),
                    senses=0,
                    copy_of=copies.get(name, ""),
                )
                self.lexicons.append(stored)
                self.synsets += lexicon.synsets
                self._lexicon_of += [stored] * stored.synsets

    def _name_synsets(self) -> None:
        rows = self.rows
        for row, synset in enumerate(self.synsets):
            if rows.setdefault(synset.id, row) != row:
                raise SourceError(f"Two synsets have the id {synset.id}")
        for row, synset in enumerate(self.synsets):
            if synset.ili:
                rows.setdefault(synset.ili, row)
            for sense in synset.senses:
                if "%" in sense.key:
                    rows.setdefault(canonical_name(sense.key), row)
        for source in self.sources:
            for old, new in source.redirects.items():
                if new in rows:
                    rows.setdefault(old, rows[new])

    def _add(self, source: Source, addition: Addition) -> None:
        if (row := self._row(source, addition.synset, "an addition")) is None:
            return
        synset = self.synsets[row]
        for sense in addition.senses:
            if known := next((other for other in synset.senses if other.lemma == sense.lemma), None):
                known.variants = tuple(dict.fromkeys(known.variants + sense.variants))
                known.pronunciation = known.pronunciation or sense.pronunciation
                known.count += sense.count
                known.notes += sense.notes
            else:
                synset.senses.append(msgspec.structs.replace(sense, rank=0, source=source.name))
                if "%" in sense.key:
                    self.rows.setdefault(canonical_name(sense.key), row)
        examples = tuple(text for text in addition.examples if text not in synset.examples)
        definitions = tuple(text for text in addition.definitions if text != synset.definition)
        synset.examples += examples
        synset.notes += addition.notes + tuple((f"added by {source.name}", x) for x in definitions + examples)
        for text in definitions:
            if synset.definition:
                synset.glosses += ((self._lexicon_of[row].lang, text),)
            else:
                synset.definition = text

    def add_edges(self, number: int) -> tuple[int, int]:
        """Add a source's relations and links, and say how many of each were taken."""
        return self._add_relations(number), self._add_links(number)

    def link(self, first: int, kind: LinkType, second: int, number: int, notes: Notes = ()) -> None:
        parts = self.synsets[first].pos, self.synsets[second].pos
        if kind == "exact" and parts[0] != parts[1] and "u" not in parts:
            kind = "close"
        self.links += (first, kind, second, number, False), (second, kind, first, number, False)
        if notes:
            pair = min(first, second), max(first, second)
            self.link_notes[pair] = tuple(dict.fromkeys(self.link_notes.get(pair, ()) + notes))

    def _add_links(self, number: int) -> int:
        source, pairs = self.sources[number], set[tuple[int, int]]()
        for link in source.links:
            ends = self._ends(source, "link", link.source, link.target)
            if not ends or ends[0] == ends[1]:
                continue
            if self._lexicon_of[ends[0]] is self._lexicon_of[ends[1]]:
                where = source.places.get(link.source, f"link from {link.source} to {link.target}")
                source.skipped.append(Skipped(where, "both ends of the link are in one lexicon"))
                continue
            self.link(ends[0], link.type, ends[1], number, link.notes)
            pairs.add((min(ends), max(ends)))
        # An ILI id names the first synset that has it, which is WordNet's if WordNet has the concept.
        for lexicon in self.lexicons:
            for row in lexicon.rows if lexicon.source == source.name else ():
                first = self.rows[ili] if (ili := self.synsets[row].ili) else row
                if self._lexicon_of[first] is not lexicon and (first, row) not in pairs:
                    self.link(row, "exact", first, number)
                    pairs.add((first, row))
        return len(pairs)

    def _add_relations(self, number: int) -> int:
        source, taken = self.sources[number], 0
        is_copy = any(lexicon.copy_of and lexicon.source == source.name for lexicon in self.lexicons)
        original = [
            {edge[:3] for edge in edges if edge[3] < len(BUNDLED)} if is_copy else set()
            for edges in (chain(self.relations, self.inverses), self.sense_relations)
        ]
        for relation in source.relations:
            kind = relation.type
            between_senses = bool(relation.source_lemma)
            if between_senses:
                ends = self._senses(source, relation)
            else:
                ends = self._ends(source, kind, relation.source, relation.target)
            if not ends:
                continue
            first, second = ends
            inverse, known = INVERSE.get(kind), original[between_senses]
            if known and (first, kind, second) in known:
                taken += 1
                continue
            # Copies of WordNet disagree on which way some relations run, and both ways would be a cycle.
            if known and (first, inverse, second) in known:
                source.skipped.append(Skipped(_describe(relation), "the original states it the other way"))
                continue
            taken += 1
            if between_senses:
                self.sense_relations.append((first, kind, second, number, False))
            else:
                self.relations.append((first, kind, second, number, False))
                if inverse:
                    self.inverses.append((second, inverse, first, number, False))
        return taken

    def _ends(self, source: Source, kind: str, first: str, second: str) -> tuple[int, int] | None:
        try:
            return self.rows[first], self.rows[second]
        except KeyError:
            what = f"{kind} from {first} to {second}"
            if (row := self._row(source, first, what)) is None:
                return None
            other = self._row(source, second, what)
            return None if other is None else (row, other)

    def _row(self, source: Source, name: str, what: str) -> int | None:
        row = self.rows.get(name, self.rows.get(canonical_name(name)))
        if row is None:
            place = source.places.get(name)
            source.skipped.append(
                Skipped(f"{place}, {what}" if place else what, f"no synset is named {name!r}")
            )
        return row

    def _senses(self, source: Source, relation: Relation) -> tuple[int, int] | None:
        if relation.source_lemma == SENSE_ID:
            try:
                return self._sense_ids[relation.source], self._sense_ids[relation.target]
            except KeyError as error:
                where = source.places.get(error.args[0]) or _describe(relation)
                source.skipped.append(Skipped(where, f"no sense is named {error}"))
                return None
        if not (rows := self._ends(source, relation.type, relation.source, relation.target)):
            return None
        found = []
        for row, lemma in (rows[0], relation.source_lemma), (rows[1], relation.target_lemma):
            lemmas = [sense.lemma for sense in self.synsets[row].senses]
            if lemma not in lemmas:
                lemma, lemmas = fold(lemma), list(map(fold, lemmas))
            if lemma not in lemmas:
                reason = f"{self.synsets[row].id} has no lemma {lemma!r}"
                source.skipped.append(Skipped(_describe(relation), reason))
                return None
            found.append(self.first_sense[row] + lemmas.index(lemma))
        return found[0], found[1]

    @cached_property
    def _sense_ids(self) -> dict[str, int]:
        return {
            name: self.first_sense[row] + place
            for row, synset in enumerate(self.synsets)
            for place, sense in enumerate(synset.senses)
            if sense.notes and (name := sense_name(self._lexicon_of[row].name, sense))
        }


def _describe(relation: Relation) -> str:
    return f"{relation.type} from {relation.source} to {relation.target}"
