"""GraphML: a node per synset, and an edge per relation and link."""

from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from kb.model import LexiconInfo
from loaders.export.markup import DECLARATION, escape, write_text
from loaders.export.selection import GENERATOR, Edge, Selection, credit
from loaders.interchange.graphml import Details, join_lemmas

_KEYS = {
    "graph": ("rights", "generator", "lexicons"),
    "node": ("label", "lexicon", "lang", "pos", "lemmas", "definition", "ili", "category", "details"),
    "edge": ("relation", "source", "borrowed", "source_lemma", "target_lemma", "link_notes"),
}


def write(selection: Selection, file: BinaryIO) -> None:
    write_text(file, _pieces(selection))


def _pieces(selection: Selection) -> Iterator[str]:
    yield DECLARATION + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for scope, names in _KEYS.items():
        for name in names:
            kind = "boolean" if name == "borrowed" else "string"
            yield f'  <key id="{name}" for="{scope}" attr.name="{name}" attr.type="{kind}"/>\n'
    infos = msgspec.convert(msgspec.to_builtins(selection.lexicons), list[LexiconInfo])
    about = _data(rights="\n".join(map(credit, infos)), generator=GENERATOR, lexicons=_json(infos))
    yield f'  <graph edgedefault="directed">\n    {about}\n'
    # Some tools want every node before the first edge.
    for lexicon in selection.lexicons:
        for row in selection.rows(lexicon):
            yield _node(selection, row)
    for lexicon in selection.lexicons:
        for row in selection.rows(lexicon):
            origin = escape(selection.id(row))
            links = [link._replace(type=f"{link.type}_match") for link in selection.links(row)]
            for edge in (*_relations(selection, row), *links):
                if selection.has(edge.target):
                    facts = _data(
                        relation=edge.type,
                        source=edge.source,
                        borrowed="true" if edge.borrowed else "false",
                        source_lemma=edge.lemma,
                        target_lemma=edge.target_lemma,
                        link_notes=_json(edge.notes) if edge.notes else "",
                    )
                    target = escape(selection.id(edge.target))
                    yield f'    <edge source="{origin}" target="{target}">{facts}</edge>\n'
    yield "  </graph>\n</graphml>\n"


def _relations(selection: Selection, row: int) -> list[Edge]:
    return [*selection.relations(row), *selection.sense_relations(row)]


def _node(selection: Selection, row: int) -> str:
    synset, lexicon = selection.record(row), selection.lexicon_of(row)
    edges = ([], []) if selection.is_whole else (selection.links(row), _relations(selection, row))
    # An edge needs both of its nodes, so what leads out of the graph is kept in the details.
    links, relations = ([edge for edge in found if not selection.has(edge.target)] for found in edges)
    extras = selection.extras(synset, synset.ili, links, relations)
    facts = _data(
        label=synset.senses[0].lemma if synset.senses else synset.paraphrase,
        lexicon=lexicon.name,
        lang=lexicon.lang,
        pos=synset.pos,
        lemmas=join_lemmas(synset.senses),
        definition=synset.definition,
        ili=synset.ili,
        category=synset.category,
        details=_json(Details(synset.senses, synset.examples, synset.glosses, extras)),
    )
    return f'    <node id="{escape(synset.id)}">{facts}</node>\n'


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _data(**values: str) -> str:
    return "".join([f'<data key="{name}">{escape(value)}</data>' for name, value in values.items() if value])
