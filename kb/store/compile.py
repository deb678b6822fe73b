"""Compile records into the tables that `reader.Store` maps."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np

from kb.errors import SourceError
from kb.model import LINK_TYPES, POS_CODES, Relation, Skipped, Source, Synset
from kb.relations import INVERSE
from kb.store.borrow import Edge, borrow
from kb.store.forms import write_forms
from kb.store.reader import Contents, StoredLexicon, StoredSource, canonical_name
from kb.store.tables import TypeCode, write_blobs, write_column, write_starts, write_trie


def compile_lexicons(sources: Sequence[Source], folder: Path) -> None:
    """Join the sources into one graph. What refers to an unknown synset joins its source's `skipped`."""
    graph = _Graph(sources)
    synsets, lexicons = graph.synsets, graph.lexicons
    stated = graph.resolve()
    (links, more_links), (relations, more_relations), (sense_relations, more_senses) = map(_unique, stated)
    relations += borrow(synsets, lexicons, relations, links)

    counts = _synset_counts(synsets, links)
    write_forms(folder, [lexicon for source in sources for lexicon in source.lexicons], counts, links)
    _write_synsets(folder, synsets, lexicons, counts)
    write_column(
        folder, "name.synset", "i", [graph.rows[name] for name in write_trie(folder, "name", graph.rows)]
    )

    names = sorted({edge[1] for edge in chain(relations, sense_relations)})
    _write_edges(folder, "relation", relations, names, len(synsets))
    _write_edges(folder, "sense_relation", sense_relations, names, graph.first_sense[-1])
    _write_edges(folder, "link", links, LINK_TYPES, len(synsets))
    _write_edges(folder, "relation.restated", more_relations, names, len(synsets))
    _write_edges(folder, "sense_relation.restated", more_senses, names, graph.first_sense[-1])
    _write_edges(folder, "link.restated", more_links, LINK_TYPES, len(synsets))

    stored = [StoredSource(s.name, s.format, len(s.relations), len(s.links), len(s.skipped)) for s in sources]
    (folder / "contents.json").write_bytes(msgspec.json.encode(Contents(lexicons, stored, names)))
    (folder / "skipped.json").write_bytes(msgspec.json.encode({s.name: s.skipped for s in sources}))


class _Graph:
    """Numbers the synsets and senses of all sources, and turns names into those numbers."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.synsets: list[Synset] = []
        self.lexicons: list[StoredLexicon] = []
        for source in sources:
            for lexicon in source.lexicons:
                self.lexicons.append(
                    StoredLexicon(
                        **msgspec.structs.asdict(lexicon.info),
                        source=source.name,
                        first=len(self.synsets),
                        synsets=len(lexicon.synsets),
                        senses=sum(len(synset.senses) for synset in lexicon.synsets),
                    )
                )
                self.synsets += lexicon.synsets
        self.first_sense: list[int] = np.cumsum(
            [0] + [len(synset.senses) for synset in self.synsets]
        ).tolist()

        self.rows: dict[str, int] = {}
        for row, synset in enumerate(self.synsets):
            if self.rows.setdefault(synset.id, row) != row:
                raise SourceError(f"Two synsets have the id {synset.id}")
        for row, synset in enumerate(self.synsets):
            if synset.ili:
                self.rows.setdefault(synset.ili, row)
            for sense in synset.senses:
                if sense.key:
                    self.rows.setdefault(canonical_name(sense.key), row)
        for source in sources:
            self.rows |= {old: self.rows[new] for old, new in source.redirects.items() if new in self.rows}

    def resolve(self) -> tuple[list[Edge], list[Edge], list[Edge]]:
        """Links, synset relations and sense relations. The first two get their inverses."""
        links: list[Edge] = []
        relations: list[Edge] = []
        inverses: list[Edge] = []
        sense_relations: list[Edge] = []
        for number, source in enumerate(self.sources):
            for link in source.links:
                if ends := self._ends(source, "link", link.source, link.target):
                    first, second = ends
                    crosses = self.synsets[first].pos != self.synsets[second].pos
                    kind = "close" if crosses and link.type == "exact" else link.type
                    links += (first, kind, second, number, False), (second, kind, first, number, False)
            for relation in source.relations:
                if not (ends := self._ends(source, relation.type, relation.source, relation.target)):
                    continue
                first, second = ends
                if not relation.source_lemma:
                    relations.append((first, relation.type, second, number, False))
                    if inverse := INVERSE.get(relation.type):
                        inverses.append((second, inverse, first, number, False))
                elif senses := self._senses(source, relation, first, second):
                    sense_relations.append((senses[0], relation.type, senses[1], number, False))
        return links, relations + inverses, sense_relations

    def _ends(self, source: Source, kind: str, first: str, second: str) -> tuple[int, int] | None:
        try:
            return self._row(first), self._row(second)
        except KeyError as error:
            source.skipped.append(Skipped(f"{kind} from {first} to {second}", f"no synset is named {error}"))
            return None

    def _row(self, name: str) -> int:
        row = self.rows.get(name)
        return self.rows[canonical_name(name)] if row is None else row

    def _senses(self, source: Source, relation: Relation, first: int, second: int) -> tuple[int, int] | None:
        found = []
        for row, lemma in (first, relation.source_lemma), (second, relation.target_lemma):
            lemmas = [sense.lemma for sense in self.synsets[row].senses]
            if lemma not in lemmas:
                where = f"{relation.type} from {relation.source} to {relation.target}"
                source.skipped.append(Skipped(where, f"{self.synsets[row].id} has no lemma {lemma!r}"))
                return None
            found.append(self.first_sense[row] + lemmas.index(lemma))
        return found[0], found[1]


def _unique(edges: Iterable[Edge]) -> tuple[list[Edge], list[Edge]]:
    """Each edge once, credited to the first source that states it; and once for each further source."""
    first: dict[tuple[int, str, int], Edge] = {}
    further = [edge for edge in edges if first.setdefault(edge[:3], edge)[3] != edge[3]]
    return list(first.values()), list(dict.fromkeys(further))


def _synset_counts(synsets: Sequence[Synset], links: Iterable[Edge]) -> list[int]:
    """How often each synset is tagged; one with no tags of its own takes those of its equivalents."""
    own = [sum([sense.count for sense in synset.senses]) for synset in synsets]
    counts = own.copy()
    for row, _, other, _, _ in links:
        if not own[row]:
            counts[row] = max(counts[row], own[other])
    return counts


def _write_synsets(
    folder: Path, synsets: Sequence[Synset], lexicons: Sequence[StoredLexicon], counts: list[int]
) -> None:
    sizes = [len(synset.senses) for synset in synsets]
    write_blobs(folder, "record", list(map(msgspec.msgpack.Encoder().encode, synsets)))
    write_blobs(folder, "id", [synset.id.encode() for synset in synsets])
    write_column(
        folder, "synset.lexicon", "H", np.repeat(range(len(lexicons)), [x.synsets for x in lexicons])
    )
    write_column(folder, "synset.count", "i", counts)
    write_starts(folder, "sense", sizes)
    write_column(folder, "sense.synset", "i", np.repeat(np.arange(len(synsets)), sizes))
    write_column(folder, "sense.pos", "B", np.repeat([POS_CODES.index(s.pos) for s in synsets], sizes))
    write_column(folder, "sense.count", "i", [sense.count for synset in synsets for sense in synset.senses])


def _write_edges(folder: Path, name: str, edges: Sequence[Edge], types: Sequence[str], rows: int) -> None:
    codes = {kind: code for code, kind in enumerate(types)}
    flat = chain.from_iterable((a, codes[kind], b, source, lent) for a, kind, b, source, lent in edges)
    table = np.fromiter(flat, np.int32).reshape(-1, 5)
    table = table[np.lexsort((table[:, 1], table[:, 0]))]
    write_starts(folder, name, np.bincount(table[:, 0], minlength=rows).tolist())
    columns: dict[str, TypeCode] = {"type": "H", "target": "i", "source": "H", "borrowed": "B"}
    for position, (column, code) in enumerate(columns.items(), 1):
        write_column(folder, f"{name}.{column}", code, table[:, position])
