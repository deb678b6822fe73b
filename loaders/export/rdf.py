"""OntoLex RDF: the triples that SPARQL sees, and what else the sources say."""

from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, groupby, islice
from operator import itemgetter
from typing import BinaryIO

import numpy as np
import pyoxigraph as ox

from kb.model import BUNDLED
from kb.rdf.glossaries import link_statements, records_in, touching
from kb.rdf.triples import (
    detail_statements,
    edge_sets,
    edge_statements,
    lexicon_statements,
    note_statements,
    sense_iri,
)
from kb.rdf.vocabulary import BORROWED, HEADER, ID, escape, graph_name, iri, literal
from kb.store import edge_tables
from kb.store.reader import StoredLexicon
from loaders.export.markup import write_text
from loaders.export.selection import GENERATOR, Selection, credit

_EXPORT = f"<{ID}export/about>"
_CHUNK = 5000

#: A graph's name under `id:`, empty for the default graph, and its statements in Turtle.
Graphs = Iterator[tuple[str, Iterable[str]]]


def write_turtle(selection: Selection, file: BinaryIO) -> None:
    write_text(file, chain([HEADER], chain.from_iterable(part for _, part in _graphs(selection, False))))


def write_ntriples(selection: Selection, file: BinaryIO) -> None:
    ox.serialize(_quads(selection, named=False), file, ox.RdfFormat.N_TRIPLES)


def write_nquads(selection: Selection, file: BinaryIO) -> None:
    ox.serialize(_quads(selection, named=True), file, ox.RdfFormat.N_QUADS)


def write_jsonld(selection: Selection, file: BinaryIO) -> None:
    """Without named graphs, because most tools would read the empty default graph alone."""
    ox.serialize(_quads(selection, named=False), file, ox.RdfFormat.JSON_LD)


def _quads(selection: Selection, named: bool) -> Iterator[ox.Quad]:
    for name, statements in _graphs(selection, named):
        opening, rest = f"<{ID}{name}>" if named and name else "", iter(statements)
        while chunk := "".join(islice(rest, _CHUNK)):
            yield from ox.parse(f"{HEADER}{opening} {{{chunk}}}", ox.RdfFormat.TRIG, lenient=True)


def _graphs(selection: Selection, named: bool) -> Graphs:
    yield "", [f"{_EXPORT} a vz:Export; dc:creator {literal(GENERATOR)}.\n"]
    withdrawn, entries = selection.withdrawn, selection.revised
    for lexicon in selection.lexicons:
        standing = map(selection.record, filterfalse(withdrawn.__contains__, lexicon.rows))
        yield from _by_source(lexicon_statements(lexicon, chain(records_in(lexicon, entries), standing)))
        if lexicon in selection.store.lexicons:
            yield graph_name(lexicon.source), _further(selection, lexicon, withdrawn)
    yield from _by_source(link_statements(selection.store, entries))
    yield from _edges(selection, withdrawn)
    if selection.borrowed and not named:
        yield BORROWED, _borrowed_marks(selection)
    yield "", [f"{_EXPORT} vz:complete true.\n"]


def _by_source(statements: Iterable[tuple[str, str]]) -> Graphs:
    for source, run in groupby(statements, itemgetter(0)):
        yield graph_name(source), map(itemgetter(1), run)


def _edges(selection: Selection, withdrawn: set[int]) -> Graphs:
    """What is borrowed from a source that may not lend counts as that source's own."""
    store = selection.store
    names = [source.name for source in store.sources]
    lends = np.array([selection.may_lend(name) for name in names])
    for edges in edge_sets(store):
        source = edges.table[:, edge_tables.SOURCE]
        holder = np.where((edges.table[:, edge_tables.BORROWED] != 0) & lends[source], len(names), source)
        if withdrawn:
            holder[touching(store, edges, withdrawn)] = -1
        for number, name in enumerate([*names, ""] if selection.borrowed else names):
            table = edges.table[holder == number]
            if not selection.is_whole:
                origins = table[:, edge_tables.ORIGIN]
                rows = np.take(store.sense_synset, origins) if edges.of_senses else origins
                table = table[np.array(_chosen(selection, name, rows.tolist()), bool)]
            yield graph_name(name) if name else BORROWED, edge_statements(store, edges, table)


def _chosen(selection: Selection, source: str, rows: list[int]) -> list[bool]:
    """Which edges of a source, or which borrowed ones, are exported, by the synsets that they start at."""
    if source and source not in selection.sources | selection.tables:
        return [False] * len(rows)
    if source in selection.sources and all(x.source != source for x in selection.store.lexicons):
        return [True] * len(rows)
    return [selection.has(row) and (not source or selection.may_state(source, row)) for row in rows]


def _further(selection: Selection, lexicon: StoredLexicon, withdrawn: set[int]) -> Iterator[str]:
    """What look-ups show and the triple store leaves out."""
    name = escape(lexicon.name)
    yield f"<{ID}{name}> dc:rights {literal(credit(lexicon))}; dc:source {literal(lexicon.source)}.\n"
    if lexicon.url:
        yield f"<{ID}{name}> <http://schema.org/url> {literal(lexicon.url)}.\n"
    forms: dict[tuple[str, str], list[str]] = {}
    for item in selection.inflections(lexicon):
        forms.setdefault((item.lemma.lower(), item.pos), []).append(item.form)
    inflected, is_bundled = set(), lexicon.name in BUNDLED
    for row in filterfalse(withdrawn.__contains__, lexicon.rows):
        synset = selection.record(row)
        local = escape(synset.id)
        for link in selection.links(row):
            if link.notes and (link.target < row or not selection.has(link.target)):
                other = escape(selection.store.id(link.target))
                node = f"<{ID}link/{local}/{other}>"
                yield f"{node} a rdf:Statement; rdf:subject <{ID}{local}>; rdf:object <{ID}{other}>.\n"
                yield from note_statements(node, link.notes)
        if is_bundled:
            yield from detail_statements(synset)
        for sense in synset.senses:
            if is_bundled and sense.notes and not sense.source:
                yield from note_statements(sense_iri(local, sense), sense.notes)
            for variant in sense.variants:
                yield f"{sense_iri(local, sense)} vz:variant {literal(variant)}@{lexicon.lang}.\n"
            key = sense.lemma.lower(), synset.pos
            if key in forms and (sense.lemma, synset.pos) not in inflected:
                inflected.add((sense.lemma, synset.pos))
                word = f"{name}/{synset.pos}/{escape(sense.lemma)}"
                for form in forms[key]:
                    node = f"<{ID}form/{word}/{escape(form)}>"
                    yield f"<{ID}entry/{word}> ontolex:otherForm {node}.\n"
                    yield f"{node} ontolex:writtenRep {literal(form)}@{lexicon.lang}.\n"


def _borrowed_marks(selection: Selection) -> Iterator[str]:
    """Without named graphs, these tell a borrowed relation from one that a source states."""
    store, edges = selection.store, selection.store.relations
    for row in chain.from_iterable(lexicon.rows for lexicon in selection.lexicons):
        if any(edges.borrowed[edges.start[row] : edges.start[row + 1]]):
            relations = selection.relations(row)
            for target in sorted(
                {x.target for x in relations} - {x.target for x in relations if not x.borrowed}
            ):
                yield f"<{iri(store.id(row))}> vz:borrowedRelationTo <{iri(store.id(target))}>.\n"
