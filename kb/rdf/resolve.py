"""The triples about one resource. No query text is parsed, so this needs no worker."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice, pairwise

import pyoxigraph as ox

from kb.errors import NotFound
from kb.rdf.classifiers import PARTS
from kb.rdf.live import LiveTriples
from kb.rdf.snapshot import Snapshot
from kb.rdf.vocabulary import ID, NOTE, VZ, escape, expand, iri, relation_iri
from kb.resources import data_path
from kb.store.reader import Store


def term(name: str) -> ox.NamedNode:
    """The node of a prefixed name, such as `wn:ili`."""
    return ox.NamedNode(expand(name))


#: What these lead to has no meaning apart from its owner, so it comes along.
_OWNED = {term(name) for name in ("wn:definition", "wn:example", "ontolex:canonicalForm", *PARTS)}
#: These point at a resource from its other half.
_INCOMING = [term(name) for name in ("ontolex:isLexicalizedSenseOf", "ontolex:sense")]
#: The segments of an IRI after its kind.
_SEGMENTS = {"entry": 3, "form": 3, "sense": 2, "definition": 2, "example": 2, "source": 1}


def resolve(store: Store, name: str, borrowed: bool) -> list[ox.Triple]:
    """`name` is an unescaped path under `id:`, any name of a synset, `vz:<term>`, or `vz:` for all terms."""
    snapshot = store.derived(LiveTriples).current()
    if name.startswith("vz:"):
        wanted = ox.NamedNode(VZ + escape(name[3:]))
        triples = [triple for triple in ontology(store) if name == "vz:" or triple.subject == wanted]
        if wanted.value.startswith(NOTE) and any(snapshot.database.quads_for_pattern(None, wanted, None)):
            triples.append(ox.Triple(wanted, term("rdfs:subPropertyOf"), term("skos:note")))
    else:
        found = (
            _about(snapshot, ox.NamedNode(candidate), borrowed) for candidate in _candidates(store, name)
        )
        triples = next(filter(None, found), [])
    if not triples:
        raise NotFound(
            f"No resource has the id {name[:200]!r}. Ids look like wn30-02084071-n or vz:senseKey."
        )
    return triples


def _about(snapshot: Snapshot, node: ox.NamedNode, borrowed: bool) -> list[ox.Triple]:
    database, graphs = snapshot.database, snapshot.graphs
    dataset = graphs.select(borrowed=borrowed)
    triples = [quad.triple for quad in dataset.quads(database, node, None, None)]
    for triple in triples:
        if triple.predicate in _OWNED:
            triples += [quad.triple for quad in dataset.quads(database, triple.object, None, None)]
    for predicate in _INCOMING:
        triples += (quad.triple for quad in dataset.quads(database, None, predicate, node))
    if node.value in graphs.public:
        triples.insert(0, ox.Triple(node, term("rdf:type"), term("vz:Graph")))
    return triples


def _candidates(store: Store, name: str) -> Iterator[str]:
    """A server sees %2F as a slash, so a slash may be part of an id or a lemma."""
    kind, *pieces = name.split("/")
    if kind in _SEGMENTS and len(pieces) >= _SEGMENTS[kind]:
        for cuts in islice(combinations(range(1, len(pieces)), _SEGMENTS[kind] - 1), 100):
            segments = ("/".join(pieces[start:end]) for start, end in pairwise((0, *cuts, len(pieces))))
            yield ID + "/".join([kind, *map(escape, segments)])
    yield iri(name)
    if (row := store.row(name)) is not None:
        yield iri(store.id(row))


def ontology(store: Store) -> list[ox.Triple]:
    """Our own terms, with the relations of the loaded sources that Global WordNet has no name for."""
    triples = list(_fixed_terms())
    for name in store.relation_names:
        if (node := ox.NamedNode(relation_iri(name))).value.startswith(VZ):
            triples += (
                ox.Triple(node, term("rdf:type"), term("rdf:Property")),
                ox.Triple(node, term("rdfs:label"), ox.Literal(name)),
            )
    return triples


@cache
def _fixed_terms() -> list[ox.Triple]:
    return [quad.triple for quad in ox.parse(path=data_path("rdf/ontology.ttl"))]
