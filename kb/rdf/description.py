"""The endpoint's SPARQL 1.1 Service Description, with VoID counts."""

from collections.abc import Callable, Iterator

import pyoxigraph as ox

from kb.rdf.functions import FUNCTIONS
from kb.rdf.query import QueryResult
from kb.rdf.vocabulary import ID, PREFIXES, VZ, graph_name
from kb.store.reader import Store

_NAMESPACES = PREFIXES | {
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "void": "http://rdfs.org/ns/void#",
    "formats": "http://www.w3.org/ns/formats/",
}
_FORMATS = (
    *(f"SPARQL_Results_{name}" for name in ("JSON", "XML", "CSV", "TSV")),
    *("Turtle", "N-Triples", "JSON-LD", "RDF_XML"),
)
_PER_GRAPH = "SELECT ?key (COUNT(*) AS ?n) { GRAPH ?key { ?s ?p ?o } } GROUP BY ?key"
_PER_PROPERTY = "SELECT ?key (COUNT(*) AS ?n) { ?s ?key ?o } GROUP BY ?key"
_PER_CLASS = "SELECT ?key (COUNT(*) AS ?n) { ?s a ?key } GROUP BY ?key"

_Statement = tuple[str, str, str | int | ox.Literal]


def describe_service(store: Store, sparql: Callable[[str], QueryResult], endpoint: str) -> list[ox.Triple]:
    """The counts come from queries, which the result cache then holds."""

    def count(query: str) -> dict[str, int]:
        return dict(sorted((row["key"], int(row["n"])) for row in sparql(query).rows()))

    def node(name: str) -> ox.NamedNode:
        prefix, _, local = name.partition(":")
        return ox.NamedNode(_NAMESPACES[prefix] + local if prefix in _NAMESPACES else name)

    def value(item: str | int | ox.Literal) -> ox.NamedNode | ox.Literal:
        return node(item) if isinstance(item, str) else ox.Literal(item) if isinstance(item, int) else item

    statements = (
        *_service(endpoint),
        *_union(f"{endpoint}#default", count(_PER_PROPERTY), count(_PER_CLASS)),
        *_sources(store, endpoint, count(_PER_GRAPH)),
    )
    return [ox.Triple(node(subject), node(predicate), value(item)) for subject, predicate, item in statements]


def _service(endpoint: str) -> Iterator[_Statement]:
    yield endpoint, "rdf:type", "sd:Service"
    yield endpoint, "sd:endpoint", endpoint
    yield endpoint, "sd:supportedLanguage", "sd:SPARQL11Query"
    yield endpoint, "sd:feature", "sd:UnionDefaultGraph"
    yield from ((endpoint, "sd:resultFormat", f"formats:{name}") for name in _FORMATS)
    yield from ((endpoint, "sd:extensionFunction", VZ + name) for name in FUNCTIONS)
    yield endpoint, "sd:defaultDataset", f"{endpoint}#dataset"
    yield f"{endpoint}#dataset", "rdf:type", "sd:Dataset"
    yield f"{endpoint}#dataset", "sd:defaultGraph", f"{endpoint}#default"


def _union(graph: str, properties: dict[str, int], classes: dict[str, int]) -> Iterator[_Statement]:
    yield from _graph(graph, sum(properties.values()))
    yield graph, "void:sparqlEndpoint", graph.partition("#")[0]
    yield graph, "void:uriSpace", ox.Literal(ID)
    yield graph, "void:properties", len(properties)
    yield graph, "void:classes", len(classes)
    for kind, unit, counts in ("property", "triples", properties), ("class", "entities", classes):
        for number, (name, amount) in enumerate(counts.items(), 1):
            partition = f"{graph}-{kind}-{number}"
            yield graph, f"void:{kind}Partition", partition
            yield partition, f"void:{kind}", name
            yield partition, f"void:{unit}", amount


def _sources(store: Store, endpoint: str, sizes: dict[str, int]) -> Iterator[_Statement]:
    for graph, size in sizes.items():
        named = f"{endpoint}#graph/{graph.removeprefix(ID)}"
        yield f"{endpoint}#dataset", "sd:namedGraph", named
        yield named, "rdf:type", "sd:NamedGraph"
        yield named, "sd:name", graph
        yield named, "sd:graph", graph
        yield from _graph(graph, size)
    for lexicon in store.lexicons:
        if lexicon.license:
            yield ID + graph_name(lexicon.source), "dc:license", ox.Literal(lexicon.license)


def _graph(graph: str, size: int) -> Iterator[_Statement]:
    yield graph, "rdf:type", "sd:Graph"
    yield graph, "rdf:type", "void:Dataset"
    yield graph, "void:triples", size
