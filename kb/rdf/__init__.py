"""The RDF form of a knowledge base: vocabulary, triples, SPARQL and the rdflib view."""
