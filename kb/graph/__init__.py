"""Walks, extended glosses, synset transfer and the networkx view."""
