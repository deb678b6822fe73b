"""Write a store's content as OntoLex-Lemon triples, in Turtle without its prefix lines."""

from collections.abc import Iterator

import msgspec

from kb.model import LINK_TYPES, PARTS_OF_SPEECH, PERSIAN_WORDNET, WORDNET, Notes, Sense, Synset
from kb.rdf.vocabulary import BORROWED, ID, NOTE, PREFIXES, escape, graph_name, language_tag, relation_iri
from kb.relations import STANDARD
from kb.store.reader import Store, StoredLexicon
from kb.text.normalize import fold

_LINK_PROPERTIES = dict(
    zip(LINK_TYPES, ("skos:exactMatch", "skos:closeMatch", "vz:inferredMatch"), strict=True)
)


def _string(text: str) -> str:
    """JSON's string escapes are also Turtle's."""
    return msgspec.json.encode(text).decode()


def graph_statements(store: Store) -> dict[str, list[str]]:
    """The content of each graph, by its name under `id:`. Each item ends its statements."""
    by_source: dict[str, list[str]] = {source.name: [] for source in store.sources}
    borrowed: list[str] = []
    _add_edges(store, [*by_source.values(), borrowed])
    for lexicon in store.lexicons:
        _add_lexicon(store, lexicon, by_source)
    return {graph_name(name): statements for name, statements in by_source.items()} | {BORROWED: borrowed}


def _add_lexicon(store: Store, lexicon: StoredLexicon, by_source: dict[str, list[str]]) -> None:
    name, lang, own = escape(lexicon.name), language_tag(lexicon.lang), by_source[lexicon.source]
    facts = {
        "rdfs:label": lexicon.label,
        "dc:hasVersion": lexicon.version,
        "dc:license": lexicon.license,
        "dc:bibliographicCitation": lexicon.citation,
    }
    own.append(f"<{ID}{name}> a lime:Lexicon; lime:language {_string(lang)}" + _optional(facts) + ".\n")
    if lexicon.model_written:
        own.append(f"<{ID}{name}> vz:modelWritten true.\n")
    if lexicon.glossary:
        own.append(f"<{ID}{name}> a vz:Glossary.\n")
    # The bundled lexicons' notes and categories would add a tenth to every first build.
    detailed = lexicon.name not in (WORDNET, PERSIAN_WORDNET)

    entries = set()
    for row in lexicon.rows:
        synset = store.record(row)
        local = escape(synset.id)
        own += _synset(synset, local, name, lang)
        if detailed:
            own += _notes(f"<{ID}{local}>", synset.notes)
            if synset.category:
                own.append(f"<{ID}{local}> dc:subject {_string(synset.category)}.\n")
        for sense in synset.senses:
            graph = by_source[sense.source] if sense.source else own
            word = f"{name}/{synset.pos}/{escape(sense.lemma)}"
            if (key := sense.source + " " + word) not in entries:
                entries.add(key)
                graph.append(_entry(word, sense.lemma, synset.pos, lang))
            graph += _sense(sense, local, word, lang)
            if detailed or sense.source:
                graph += _notes(_sense_iri(local, sense), sense.notes)


def _synset(synset: Synset, local: str, lexicon: str, lang: str) -> Iterator[str]:
    subject, pos = f"<{ID}{local}>", PARTS_OF_SPEECH[synset.pos]
    yield f"{subject} a ontolex:LexicalConcept; wn:partOfSpeech wn:{pos}; skos:inScheme <{ID}{lexicon}>.\n"
    if synset.ili:
        yield f"{subject} wn:ili {_ili(synset.ili)}.\n"
    if synset.paraphrase:
        yield f"{subject} vz:paraphrase {_string(synset.paraphrase)}@{lang}.\n"
    glosses = [(language_tag(language), text) for language, text in synset.glosses]
    for kind, texts in (
        ("definition", [(lang, synset.definition), *glosses]),
        ("example", [(lang, example) for example in synset.examples]),
    ):
        for number, (language, text) in enumerate(texts, 1):
            if text:
                node = f"<{ID}{kind}/{local}/{number}>"
                yield f"{subject} wn:{kind} {node}. {node} rdf:value {_string(text)}@{language}.\n"


def _entry(word: str, lemma: str, pos: str, lang: str) -> str:
    form = f"<{ID}form/{word}>"
    return (
        f"<{ID}entry/{word}> a ontolex:LexicalEntry; wn:partOfSpeech wn:{PARTS_OF_SPEECH[pos]}; "
        f"ontolex:canonicalForm {form}; vz:searchKey {_string(fold(lemma))}. "
        f"{form} ontolex:writtenRep {_string(lemma)}@{lang}.\n"
    )


def _sense(sense: Sense, synset: str, word: str, lang: str) -> Iterator[str]:
    subject, entry, node = f"<{ID}{synset}>", f"<{ID}entry/{word}>", _sense_iri(synset, sense)
    facts = {
        "vz:senseKey": sense.key,
        "vz:register": sense.register,
        "vz:pronunciation": sense.pronunciation,
        "vz:sourceSpelling": sense.spelling,
    }
    yield (
        f"{subject} rdfs:label {_string(sense.lemma)}@{lang}. {entry} ontolex:sense {node}. "
        f"{node} a ontolex:LexicalSense; ontolex:isLexicalizedSenseOf {subject}; "
        f"vz:senseNumber {sense.rank}{_optional(facts)}.\n"
    )
    if sense.count:
        yield f"{node} vz:count {sense.count}.\n"
    for variant in sense.variants:
        if fold(variant) != fold(sense.lemma):
            yield f"{entry} vz:searchKey {_string(fold(variant))}.\n"
        yield f"{entry} vz:variant {_string(variant)}@{lang}.\n"


def _notes(subject: str, notes: Notes) -> Iterator[str]:
    return (f"{subject} <{NOTE}{escape(name)}> {_string(value)}.\n" for name, value in notes)


def _add_edges(store: Store, graphs: list[list[str]]) -> None:
    """`graphs` has one list for each source, and a last one for what is borrowed."""
    ids = [escape(store.id(row)) for row in range(len(store))]
    synsets = [f"<{ID}{local}>" for local in ids]
    senses = [_sense_iri(local, sense) for row, local in enumerate(ids) for sense in store.record(row).senses]
    relations = [
        f"wn:{name}" if name in STANDARD else f"<{relation_iri(name)}>" for name in store.relation_names
    ]
    for tables, nodes, properties in (
        ((store.relations, store.restated_relations), synsets, relations),
        ((store.sense_relations, store.restated_sense_relations), senses, relations),
        ((store.links, store.restated_links), synsets, list(_LINK_PROPERTIES.values())),
    ):
        for edges in (table for table in tables if len(table.target)):
            for row, subject in enumerate(nodes):
                for edge in edges.of(row):
                    graph = graphs[-1 if edges.borrowed[edge] else edges.source[edge]]
                    graph.append(f"{subject} {properties[edges.type[edge]]} {nodes[edges.target[edge]]}.\n")


def _ili(name: str) -> str:
    return f"ili:{name}" if name.isascii() and name.isalnum() else f"<{PREFIXES['ili']}{escape(name)}>"


def _sense_iri(synset: str, sense: Sense) -> str:
    return f"<{ID}sense/{synset}/{escape(sense.lemma)}>"


def _optional(facts: dict[str, str]) -> str:
    return "".join([f"; {name} {_string(value)}" for name, value in facts.items() if value])
