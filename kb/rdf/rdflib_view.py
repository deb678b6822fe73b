"""A read-only rdflib graph over a generation's triples."""

import rdflib
from oxrdflib import OxigraphStore
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID, ReadOnlyGraphAggregate

from kb.rdf.database import open_database
from kb.rdf.vocabulary import PREFIXES, iri
from kb.store.reader import Store


class _OwnedStore(OxigraphStore):
    def __init__(self, store: Store, owner: object) -> None:
        super().__init__(store=open_database(store.generation))
        # The knowledge base holds the generation on disk, so it must live as long as the view.
        self.owner = owner


def to_rdflib(store: Store, borrowed: bool, owner: object) -> rdflib.Graph:
    backend = _OwnedStore(store, owner)
    if borrowed:
        graph = rdflib.Graph(backend, DATASET_DEFAULT_GRAPH_ID)
    else:
        graph = ReadOnlyGraphAggregate([rdflib.Graph(backend, iri(source.name)) for source in store.sources])
    for prefix, namespace in PREFIXES.items():
        graph.namespace_manager.bind(prefix, namespace, replace=True)
    return graph
