"""Write a store's content as OntoLex-Lemon triples, in Turtle without its prefix lines."""

from collections.abc import Iterator

import msgspec

from kb.model import LINK_TYPES, PARTS_OF_SPEECH, Sense
from kb.rdf.vocabulary import BORROWED, ID, escape
from kb.relations import STANDARD
from kb.store.reader import Store, StoredLexicon
from kb.text.normalize import fold

_LINK_PROPERTIES = dict(
    zip(LINK_TYPES, ("skos:exactMatch", "skos:closeMatch", "vz:inferredMatch"), strict=True)
)


def _string(text: str) -> str:
    """JSON's string escapes are also Turtle's."""
    return msgspec.json.encode(text).decode()


def lexicon_statements(store: Store, lexicon: StoredLexicon) -> Iterator[str]:
    """A lexicon's synsets, senses and entries; each item ends its statements."""
    name, lang = escape(lexicon.name), lexicon.lang
    facts = {
        "rdfs:label": lexicon.label,
        "dc:hasVersion": lexicon.version,
        "dc:license": lexicon.license,
        "dc:bibliographicCitation": lexicon.citation,
    }
    yield f"<{ID}{name}> a lime:Lexicon; lime:language {_string(lang)}" + _optional(facts) + ".\n"
    if lexicon.model_written:
        yield f"<{ID}{name}> vz:modelWritten true.\n"

    entries = set()
    for row in lexicon.rows:
        synset = store.record(row)
        local, pos = escape(synset.id), PARTS_OF_SPEECH[synset.pos]
        subject = f"<{ID}{local}>"
        yield f"{subject} a ontolex:LexicalConcept; wn:partOfSpeech wn:{pos}; skos:inScheme <{ID}{name}>.\n"
        if synset.ili:
            yield f"{subject} wn:ili ili:{synset.ili}.\n"
        if synset.paraphrase:
            yield f"{subject} vz:paraphrase {_string(synset.paraphrase)}@{lang}.\n"
        for kind, texts in (
            ("definition", [(lang, synset.definition), *synset.glosses]),
            ("example", [(lang, example) for example in synset.examples]),
        ):
            for number, (language, text) in enumerate(texts, 1):
                if text:
                    node = f"<{ID}{kind}/{local}/{number}>"
                    yield f"{subject} wn:{kind} {node}. {node} rdf:value {_string(text)}@{language}.\n"
        for sense in synset.senses:
            word, written = f"{name}/{synset.pos}/{escape(sense.lemma)}", f"{_string(sense.lemma)}@{lang}"
            entry, node = f"<{ID}entry/{word}>", _sense_iri(local, sense)
            if word not in entries:
                entries.add(word)
                form = f"<{ID}form/{word}>"
                yield (
                    f"{entry} a ontolex:LexicalEntry; wn:partOfSpeech wn:{pos}; "
                    f"ontolex:canonicalForm {form}; vz:searchKey {_string(fold(sense.lemma))}. "
                    f"{form} ontolex:writtenRep {written}.\n"
                )
            facts = {
                "vz:senseKey": sense.key,
                "vz:register": sense.register,
                "vz:pronunciation": sense.pronunciation,
                "vz:sourceSpelling": sense.spelling,
            }
            yield (
                f"{subject} rdfs:label {written}. {entry} ontolex:sense {node}. "
                f"{node} a ontolex:LexicalSense; ontolex:isLexicalizedSenseOf {subject}; "
                f"vz:senseNumber {sense.rank}{_optional(facts)}.\n"
            )
            if sense.count:
                yield f"{node} vz:count {sense.count}.\n"
            for variant in sense.variants:
                yield f"{entry} vz:searchKey {_string(fold(variant))}.\n"
                yield f"{entry} vz:variant {_string(variant)}@{lang}.\n"


def edge_statements(store: Store) -> dict[str, list[str]]:
    """All relations and links, by the name of their graph."""
    graphs: dict[str, list[str]] = {
        name: [] for name in (*(source.name for source in store.sources), BORROWED)
    }
    by_source = list(graphs.values())
    ids = [escape(store.id(row)) for row in range(len(store))]
    synsets = [f"<{ID}{local}>" for local in ids]
    senses = [_sense_iri(local, sense) for row, local in enumerate(ids) for sense in store.record(row).senses]
    relations = [f"{'wn' if name in STANDARD else 'vz'}:{name}" for name in store.relation_names]
    for edges, nodes, properties in (
        (store.relations, synsets, relations),
        (store.sense_relations, senses, relations),
        (store.links, synsets, list(_LINK_PROPERTIES.values())),
    ):
        for row, subject in enumerate(nodes):
            for edge in edges.of(row):
                graph = by_source[-1 if edges.borrowed[edge] else edges.source[edge]]
                graph.append(f"{subject} {properties[edges.type[edge]]} {nodes[edges.target[edge]]}.\n")
    return graphs


def _sense_iri(synset: str, sense: Sense) -> str:
    return f"<{ID}sense/{synset}/{escape(sense.lemma)}>"


def _optional(facts: dict[str, str]) -> str:
    return "".join([f"; {name} {_string(value)}" for name, value in facts.items() if value])
