"""OntoLex RDF: the triples that SPARQL sees, and what else the sources say."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain, islice
from typing import BinaryIO
from urllib.parse import unquote

import msgspec
import pyoxigraph as ox

from kb.model import Notes
from kb.rdf.triples import edge_statements, lexicon_statements
from kb.rdf.vocabulary import BORROWED, ID, PREFIXES, escape, iri
from kb.store.reader import StoredLexicon
from loaders.export.markup import write_text
from loaders.export.selection import GENERATOR, Selection, credit

_HEADER = "".join(f"@prefix {prefix}: <{namespace}>.\n" for prefix, namespace in PREFIXES.items())
_EXPORT = f"<{ID}export/about>"
_CHUNK = 5000

#: A graph's name under `id:`, empty for the default graph, and its statements in Turtle.
Graphs = Iterator[tuple[str, Iterable[str]]]


def write_turtle(selection: Selection, file: BinaryIO) -> None:
    write_text(file, chain([_HEADER], *(statements for _, statements in _graphs(selection, False))))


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
    store, chosen = selection.store, copy(selection.store)
    chosen.record = selection.record
    edges = edge_statements(store)
    graphs = dict(zip([*(source.name for source in store.sources), None], edges, strict=True))
    for lexicon in selection.lexicons:
        yield graphs[lexicon.source], chain(lexicon_statements(chosen, lexicon), _further(selection, lexicon))
    for source, graph in graphs.items():
        if source or selection.borrowed:
            statements = edges.pop(graph)
            yield graph, statements if selection.is_whole else _chosen(selection, source, statements)
    if selection.borrowed and not named:
        yield BORROWED, _borrowed_marks(selection)
    yield "", [f"{_EXPORT} vz:complete true.\n"]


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
    if lexicon.glossary:
        yield f"<{ID}{name}> vz:glossary true.\n"
    forms: dict[tuple[str, str], list[str]] = {}
    for item in selection.inflections(lexicon):
        forms.setdefault((item.lemma.lower(), item.pos), []).append(item.form)
    inflected = set()
    for row in lexicon.rows:
        synset = selection.record(row)
        local = escape(synset.id)
        if synset.category:
            yield f"<{ID}{local}> dc:subject {_string(synset.category)}.\n"
        yield from _notes(local, synset.notes)
        for sense in synset.senses:
            if sense.notes or sense.variants:
                owner = f"sense/{local}/{escape(sense.lemma)}"
                yield from _notes(owner, sense.notes)
                yield from (
                    f"<{ID}{owner}> vz:variant {_string(x)}@{lexicon.lang}.\n" for x in sense.variants
                )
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


def _notes(owner: str, notes: Notes) -> Iterator[str]:
    for number, (name, text) in enumerate(notes, 1):
        node = f"<{ID}note/{owner}/{number}>"
        yield f"<{ID}{owner}> vz:note {node}. {node} rdfs:label {_string(name)}; rdf:value {_string(text)}.\n"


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


def _string(text: str) -> str:
    return msgspec.json.encode(text).decode()
