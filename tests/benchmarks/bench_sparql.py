"""Uncached queries over the whole graph, beside rdflib's own store and bare Oxigraph.

Loading the graph into rdflib takes minutes and several gigabytes.
"""

import tempfile
import time
from pathlib import Path

import pyoxigraph as ox
import rdflib

from kb import KnowledgeBase, Limits
from kb.rdf.database import open_database
from kb.rdf.vocabulary import PREFIXES
from tests.benchmarks.harness import duration, measure


def run(bench):
    database = open_database(bench.lexicon.store.generation)
    started = time.perf_counter()
    graph = load(database)
    bench.report(
        "rdflib loads the graph", duration(time.perf_counter() - started), details=f"{len(graph):,} triples"
    )

    def bare(query):
        return database.query(query, prefixes=PREFIXES).serialize(format=ox.QueryResultsFormat.CSV)

    def peer(query):
        return graph.query(query, initNs=PREFIXES).serialize(format="csv")

    with KnowledgeBase.open(bench.lexicon.home.path, Limits(max_cache_mb=0)) as lexicon:

        def ours(query):
            return lexicon.sparql(query, accept=["csv"]).body

        for engine in ours, bare, peer:
            engine("SELECT * { ?s ?p ?o } LIMIT 1")
        for work, queries in workloads(bench).items():
            bench.compare(work, queries, ours, {"rdflib": peer}, target=20, same=same_rows)
            # Again, so that neither of the two has the disk's cache to itself.
            own, oxigraph = (sum(measure(engine, queries)[0]) / len(queries) for engine in (ours, bare))
            bench.report(
                "  beside bare Oxigraph", f"{oxigraph / own:.2f}x", details=f"mean {duration(oxigraph)}"
            )


def workloads(bench):
    lexicon, draw = bench.lexicon, bench.random
    nouns = [synset for synset in lexicon.all_synsets("wn30") if synset.pos == "n"]
    leaves = draw.sample(nouns, min(200, len(nouns)))
    tops = {above.id for synset in leaves[:10] for above in lexicon.closure(synset, "hypernym")[-4:]}
    above = draw.randrange(5, 15)
    middling = draw.sample([x.id for x in nouns[::20] if 50 <= len(lexicon.closure(x, "hyponym")) <= 300], 2)
    return {
        "one synset's labels and definition": [
            f"SELECT ?l ?d {{ id:{synset.id} rdfs:label ?l; wn:definition/rdf:value ?d }}"
            for synset in leaves
        ],
        "GROUP BY over all senses": [
            f"SELECT ?e (COUNT(*) AS ?n) {{ ?e ontolex:sense ?s }} GROUP BY ?e HAVING (COUNT(*) > {above})",
            "SELECT ?pos (COUNT(*) AS ?n) { ?s wn:partOfSpeech ?pos } GROUP BY ?pos",
        ],
        "GROUP BY over all triples": ["SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p"],
        "property path: large subtrees": [
            f"SELECT (COUNT(DISTINCT ?o) AS ?n) {{ id:{top} wn:hyponym+ ?o }}" for top in sorted(tops)
        ],
        "property path: large subtrees, listed": [
            f"SELECT ?o {{ id:{top} wn:hyponym+ ?o }}" for top in sorted(tops)
        ],
        "property path joined to labels": [
            f"SELECT ?o ?label {{ id:{top} wn:hyponym+ ?o. ?o rdfs:label ?label }}" for top in sorted(tops)
        ],
        "property path: all ancestors of all": ["SELECT (COUNT(*) AS ?n) { ?s wn:hypernym+ ?o }"],
        "property path: one synset's ancestors": [
            f"SELECT DISTINCT ?o {{ id:{synset.id} wn:hypernym+ ?o }}" for synset in leaves
        ],
        "path to a synset, with labels and definitions": [
            f"SELECT ?s ?l ?d {{ ?s wn:hypernym+ id:{top}; rdfs:label ?l; wn:definition/rdf:value ?d }}"
            " ORDER BY ?l"
            for top in middling
        ],
        "path with NOT EXISTS": [
            f"SELECT ?s {{ id:{top} wn:hyponym+ ?s"
            " FILTER NOT EXISTS { ?s skos:exactMatch/rdfs:label ?l } }"
            for top in middling
        ],
    }


def load(database):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "all.nt")
        database.dump(path, ox.RdfFormat.N_TRIPLES, from_graph=ox.DefaultGraph())
        return rdflib.Graph().parse(path)


def same_rows(ours, theirs):
    return sorted(ours.splitlines()) == sorted(theirs.splitlines())
