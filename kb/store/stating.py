"""Turn the names in the sources' relations and links into the numbers of synsets and senses."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kb.model import BUNDLED, LINK_TYPES, SENSE_ID, LinkType, Notes, Relation, Skipped, Source, sense_name
from kb.relations import INVERSE
from kb.store.edge_tables import BORROWED, KIND, ORIGIN, SOURCE, TARGET, Edge, Table, among, table_of
from kb.store.joining import Graph
from kb.store.reader import StoredLexicon
from kb.text.normalize import fold

_UNKNOWN = -1


class Statements:
    """The edges of a graph's base, and then those of each of its sources."""

    def __init__(self, graph: Graph) -> None:
        self.graph, base = graph, graph.base
        self.link_notes = base.link_notes
        #: Each source's number.
        self.numbers = {x.name: number for number, x in enumerate(graph.sources, len(base.sources))}
        self._kinds = {name: code for code, name in enumerate(base.relation_names)}
        self._links: list[Edge] = []
        self._relations, self._sense_relations = [base.relations], [base.sense_relations.copy()]
        for end in ORIGIN, TARGET:
            self._sense_relations[0][:, end] = graph.moved[base.sense_relations[:, end]]
        #: How many of each source's relations and links were taken.
        self.totals = [(self._add_relations(source), self._add_links(source)) for source in graph.sources]

    @property
    def has_more(self) -> bool:
        """Whether the sources have added any edge to the base's."""
        return bool(self._links) or any(x.size for x in self._relations[1:] + self._sense_relations[1:])

    def relations(self) -> tuple[list[str], Table, Table]:
        """The kinds in alphabetical order, which codes them; the edges of synsets; and those of senses."""
        tables = np.concatenate(self._relations), np.concatenate(self._sense_relations)
        used = np.bincount(np.concatenate([table[:, KIND] for table in tables]), minlength=len(self._kinds))
        names = sorted(name for name, code in self._kinds.items() if used[code])
        return names, self._recoded(tables[0], names), self._recoded(tables[1], names)

    def links(self) -> Table:
        return np.concatenate([self.graph.base.links, table_of(self._links)])

    def relinked(self) -> set[int]:
        """The base's synsets that have got a link to one another."""
        size = len(self.graph.base.synsets)
        return {row for row, _, other, _, _ in self._links if row < size and other < size}

    def borrowing(self, names: list[str]) -> tuple[Table, list[StoredLexicon]]:
        """The borrowed relations that stay as the base has them, and the lexicons that have yet to borrow."""
        base, lexicons = self.graph.base, self.graph.lexicons
        origins = [x[:, ORIGIN] for x in self._relations[1:]]
        origins += (np.take(self.graph.sense_synset, x[:, ORIGIN]) for x in self._sense_relations[1:])
        if self.relinked() or any((rows < len(base.synsets)).any() for rows in origins):
            return table_of(), lexicons
        return self._recoded(base.borrowed.copy(), names), lexicons[len(base.lexicons) :]

    def link(self, first: int, kind: LinkType, second: int, source: str, notes: Notes = ()) -> None:
        parts = self.graph.synsets[first].pos, self.graph.synsets[second].pos
        if kind == "exact" and parts[0] != parts[1] and "u" not in parts:
            kind = "close"
        code, number = LINK_TYPES.index(kind), self.numbers[source]
        self._links += (first, code, second, number, False), (second, code, first, number, False)
        if notes:
            pair = min(first, second), max(first, second)
            self.link_notes[pair] = tuple(dict.fromkeys(self.link_notes.get(pair, ()) + notes))

    def _recoded(self, table: Table, names: list[str]) -> Table:
        codes = {name: code for code, name in enumerate(names)}
        table[:, KIND] = np.array([codes.get(name, 0) for name in self._kinds], np.int32)[table[:, KIND]]
        return table

    def _add_links(self, source: Source) -> int:
        graph, pairs = self.graph, set[tuple[int, int]]()
        for link in source.links:
            first, second = self._ends(source, "link", link.source, link.target)
            if first == second:
                continue
            if graph.lexicon_of(first) is graph.lexicon_of(second):
                where = source.places.get(link.source, f"link from {link.source} to {link.target}")
                source.skipped.append(Skipped(where, "both ends of the link are in one lexicon"))
                continue
            self.link(first, link.type, second, source.name, link.notes)
            pairs.add((min(first, second), max(first, second)))
        # An ILI id names the first synset that has it, which is WordNet's if WordNet has the concept.
        for rows in (lexicon.rows for lexicon in graph.lexicons if lexicon.source == source.name):
            for row in rows:
                first = graph.rows[ili] if (ili := graph.synsets[row].ili) else row
                if first not in rows and (first, row) not in pairs:
                    self.link(row, "exact", first, source.name)
                    pairs.add((first, row))
        return len(pairs)

    def _add_relations(self, source: Source) -> int:
        for kind in dict.fromkeys([relation.type for relation in source.relations]):
            for name in kind, INVERSE.get(kind, kind):
                self._kinds.setdefault(name, len(self._kinds))
        whole = [relation for relation in source.relations if not relation.source_lemma]
        lexical = [relation for relation in source.relations if relation.source_lemma]
        new, taken = self._new(source, whole, self._between_synsets(source, whole), self._relations)
        inverses = self._inverses(new)[:, [TARGET, KIND, ORIGIN, SOURCE, BORROWED]]
        self._relations += new, inverses[inverses[:, KIND] != _UNKNOWN]
        new, more = self._new(source, lexical, self._between_senses(source, lexical), self._sense_relations)
        self._sense_relations.append(new)
        return taken + more

    def _new(
        self, source: Source, relations: Sequence[Relation], ends: Table, earlier: list[Table]
    ) -> tuple[Table, int]:
        """The edges to add, and how many relations are taken, with those that a copy's original has."""
        table = np.zeros((len(relations), 5), np.int32)
        table[:, [ORIGIN, TARGET]], table[:, SOURCE] = ends, self.numbers[source.name]
        table[:, KIND] = [self._kinds[relation.type] for relation in relations]
        places = np.flatnonzero(table[:, ORIGIN] != _UNKNOWN)
        table = table[places]
        if not any(lexicon.copy_of and lexicon.source == source.name for lexicon in self.graph.lexicons):
            return table, len(table)

        original = np.concatenate(earlier)
        original = original[original[:, SOURCE] < len(BUNDLED)]
        is_new = ~among(table, original)
        table, places, opposites = table[is_new], places[is_new], self._inverses(table[is_new])
        # Copies of WordNet disagree on which way some relations run, and both ways would be a cycle.
        is_reversed = opposites[:, KIND] != _UNKNOWN
        is_reversed[is_reversed] = among(opposites[is_reversed], original)
        for place in places[is_reversed]:
            source.skipped.append(
                Skipped(_describe(relations[place]), "the original states it the other way")
            )
        return table[~is_reversed], len(is_new) - int(is_reversed.sum())

    def _inverses(self, table: Table) -> Table:
        """The same ends, joined by the inverse of each kind."""
        codes = [self._kinds.get(INVERSE.get(name, ""), _UNKNOWN) for name in self._kinds]
        inverses = table.copy()
        inverses[:, KIND] = np.array(codes, np.int32)[table[:, KIND]]
        return inverses

    def _between_synsets(self, source: Source, relations: Sequence[Relation]) -> Table:
        row, ends = self.graph.rows.get, np.empty((len(relations), 2), np.int32)
        ends[:, 0] = [row(relation.source, _UNKNOWN) for relation in relations]
        ends[:, 1] = [row(relation.target, _UNKNOWN) for relation in relations]
        for place in np.flatnonzero((ends == _UNKNOWN).any(axis=1)).tolist():
            relation = relations[place]
            ends[place] = self._ends(source, relation.type, relation.source, relation.target)
        return ends

    def _between_senses(self, source: Source, relations: Sequence[Relation]) -> Table:
        return np.array([self._senses(source, relation) for relation in relations], np.int32).reshape(-1, 2)

    def _ends(self, source: Source, kind: str, first: str, second: str) -> tuple[int, int]:
        """Both are unknown if either is."""
        graph = self.graph
        try:
            return graph.rows[first], graph.rows[second]
        except KeyError:
            what = f"{kind} from {first} to {second}"
            row = graph.row(source, first, what)
            if row is None or (other := graph.row(source, second, what)) is None:
                return _UNKNOWN, _UNKNOWN
            return row, other

    def _senses(self, source: Source, relation: Relation) -> tuple[int, int]:
        if relation.source_lemma == SENSE_ID:
            try:
                return self._sense_ids[relation.source], self._sense_ids[relation.target]
            except KeyError as error:
                where = source.places.get(error.args[0]) or _describe(relation)
                source.skipped.append(Skipped(where, f"no sense is named {error}"))
                return _UNKNOWN, _UNKNOWN
        row, other = self._ends(source, relation.type, relation.source, relation.target)
        if row == _UNKNOWN:
            return row, other
        try:
            return self._sense(row, relation.source_lemma), self._sense(other, relation.target_lemma)
        except LookupError as error:
            source.skipped.append(Skipped(_describe(relation), str(error)))
            return _UNKNOWN, _UNKNOWN

    def _sense(self, row: int, lemma: str) -> int:
        synset, first = self.graph.synsets[row], self.graph.first_sense.item(row)
        for number, sense in enumerate(synset.senses, first):
            if sense.lemma == lemma:
                return number
        for number, sense in enumerate(synset.senses, first):
            if fold(sense.lemma) == fold(lemma):
                return number
        raise LookupError(f"{synset.id} has no lemma {fold(lemma)!r}")

    @cached_property
    def _sense_ids(self) -> dict[str, int]:
        graph = self.graph
        return {
            name: graph.first_sense.item(row) + place
            for row, synset in enumerate(graph.synsets)
            for place, sense in enumerate(synset.senses)
            if sense.notes and (name := sense_name(graph.lexicon_of(row).name, sense))
        }


def _describe(relation: Relation) -> str:
    return f"{relation.type} from {relation.source} to {relation.target}"
