"""OntoLex RDF: the triples that SPARQL sees, and what else the sources say."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain, islice
from typing import BinaryIO
from urllib.parse import unquote

import pyoxigraph as ox
from msgspec.structs import replace

from kb.model import BUNDLED
from kb.rdf.triples import _add_edges, _add_lexicon, _notes, _sense_iri, _string
from kb.rdf.vocabulary import BORROWED, ID, PREFIXES, escape, graph_name, iri
from kb.store.reader import Store, StoredLexicon
from loaders.export.markup import write_text
from loaders.export.selection import GENERATOR, Selection, credit

_HEADER = "".join(f"@prefix {prefix}: <{namespace}>.\n" for prefix, namespace in PREFIXES.items())
_EXPORT = f"<{ID}export/about>"
_CHUNK = 5000

#: A graph's name under `id:`, empty for the default graph, and its statements in Turtle.
Graphs = Iterator[tuple[str, Iterable[str]]]


def write_turtle(selection: Selection, file: BinaryIO) -> None:
    write_text(file, chain([_HEADER], chain.from_iterable(part for _, part in _graphs(selection, False))))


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
            yield from ox.parse(f"{_HEADER}{opening} {{{chunk}}}", ox.RdfFormat.TRIG, lenient=True)


def _graphs(selection: Selection, named: bool) -> Graphs:
    yield "", [f"{_EXPORT} a vz:Export; dc:creator {_string(GENERATOR)}.\n"]
    for lexicon in selection.lexicons:
        yield from _lexicon(selection, lexicon)
        yield graph_name(lexicon.source), _further(selection, lexicon)
    sources = [*(source.name for source in selection.store.sources), None]
    edges: list[list[str]] = [[] for _ in sources]
    _add_edges(_with_lenders_chosen(selection), edges)
    for source, statements in zip(sources, edges, strict=True):
        if source or selection.borrowed:
            graph = graph_name(source) if source else BORROWED
            yield graph, statements if selection.is_whole else _chosen(selection, source, statements)
    if selection.borrowed and not named:
        yield BORROWED, _borrowed_marks(selection)
    yield "", [f"{_EXPORT} vz:complete true.\n"]


def _lexicon(selection: Selection, lexicon: StoredLexicon) -> Graphs:
    """A few synsets at a time. What each part repeats of the lexicon and its entries is written once."""
    chosen = copy(selection.store)
    chosen.record = selection.record
    shared, seen = (f"<{iri(lexicon.name)}> ", f"<{ID}entry/"), set[tuple[str, str]]()
    for at in range(0, lexicon.synsets or 1, _CHUNK):
        part = replace(lexicon, first=lexicon.first + at, synsets=min(_CHUNK, lexicon.synsets - at))
        by_source: dict[str, list[str]] = {source.name: [] for source in chosen.sources}
        _add_lexicon(chosen, part, by_source)
        for source, statements in by_source.items():
            new = [statement for statement in statements if (source, statement) not in seen]
            seen.update([(source, statement) for statement in new if statement.startswith(shared)])
            yield graph_name(source), new


def _with_lenders_chosen(selection: Selection) -> Store:
    """A view in which what is borrowed from a source that is not chosen is that source's own."""
    store = copy(selection.store)
    edges = store.relations = copy(store.relations)
    lends = [selection.may_lend(source.name) for source in store.sources]
    marks = zip(edges.borrowed, edges.source, strict=True)
    edges.borrowed = memoryview(bytes([borrowed and lends[source] for borrowed, source in marks]))
    return store


def _chosen(selection: Selection, source: str | None, statements: list[str]) -> Iterator[str]:
    """The edges of a source, or the borrowed ones, that start in a chosen lexicon."""
    store = selection.store
    if source and source not in selection.sources | selection.tables:
        return
    is_named_table = source in selection.sources and all(x.source != source for x in store.lexicons)
    for statement in statements:
        subject = statement[len(ID) + 1 : statement.index(">")]
        row = store.require(unquote(subject.removeprefix("sense/").partition("/")[0]))
        if is_named_table or (selection.has(row) and (not source or selection.may_state(source, row))):
            yield statement


def _further(selection: Selection, lexicon: StoredLexicon) -> Iterator[str]:
    """What look-ups show and the triple store leaves out."""
    name = escape(lexicon.name)
    yield f"<{ID}{name}> dc:rights {_string(credit(lexicon))}; dc:source {_string(lexicon.source)}.\n"
    if lexicon.url:
        yield f"<{ID}{name}> <http://schema.org/url> {_string(lexicon.url)}.\n"
    forms: dict[tuple[str, str], list[str]] = {}
    for item in selection.inflections(lexicon):
        forms.setdefault((item.lemma.lower(), item.pos), []).append(item.form)
    inflected, is_bundled = set(), lexicon.name in BUNDLED
    for row in lexicon.rows:
        synset = selection.record(row)
        local = escape(synset.id)
        for link in selection.links(row):
            if link.notes and (link.target < row or not selection.has(link.target)):
                other = escape(selection.store.id(link.target))
                node = f"<{ID}link/{local}/{other}>"
                yield f"{node} a rdf:Statement; rdf:subject <{ID}{local}>; rdf:object <{ID}{other}>.\n"
                yield from _notes(node, link.notes)
        if is_bundled:
            yield from _notes(f"<{ID}{local}>", synset.notes)
            if synset.category:
                yield f"<{ID}{local}> dc:subject {_string(synset.category)}.\n"
        for sense in synset.senses:
            if is_bundled and sense.notes and not sense.source:
                yield from _notes(_sense_iri(local, sense), sense.notes)
            for variant in sense.variants:
                yield f"{_sense_iri(local, sense)} vz:variant {_string(variant)}@{lexicon.lang}.\n"
            if (key := (sense.lemma.lower(), synset.pos)) in forms and (
                sense.lemma,
                synset.pos,
            ) not in inflected:
                inflected.add((sense.lemma, synset.pos))
                word = f"{name}/{synset.pos}/{escape(sense.lemma)}"
                for form in forms[key]:
                    node = f"<{ID}form/{word}/{escape(form)}>"
                    yield f"<{ID}entry/{word}> ontolex:otherForm {node}.\n"
                    yield f"{node} ontolex:writtenRep {_string(form)}@{lexicon.lang}.\n"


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
