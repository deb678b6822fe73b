"""Real clients against a real server."""

import shutil
import subprocess
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import psutil
import pytest
import rdflib
import SPARQLWrapper
from rdflib.plugins.stores.sparqlstore import SPARQLStore

from kb.rdf.vocabulary import ID, PREFIXES
from tests.rdf_support import ENDLESS, query_workers
from tests.support import DOG, serving

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

CHAIN = f"SELECT ?synset {{ id:{DOG} wn:hypernym+ ?synset }}"


@pytest.fixture(scope="module")
def server(miniature_template):
    limits = {"VAZHEH_MAX_QUERY_WORKERS": "1", "VAZHEH_MAX_QUERY_QUEUE": "1", "VAZHEH_MAX_QUERY_SECONDS": "2"}
    environment = limits | {"VAZHEH_DATA": str(miniature_template / "data")}
    with serving(miniature_template / "kb", "--workers", "1", env=environment) as client:
        client.endpoint = str(client.base_url.join("/sparql"))
        yield client


@pytest.fixture(scope="module")
def walked(server):
    nodes = server.get(f"/api/synsets/{DOG}/walk?relation=hypernym").json()["nodes"]
    assert len(nodes) > 10
    return sorted(ID + node["id"] for node in nodes if node["id"] != DOG)


@pytest.mark.parametrize(
    ("method", "encoding"), [("GET", "urlencoded"), ("POST", "urlencoded"), ("POST", "postdirectly")]
)
def test_sparqlwrapper_gets_the_hypernym_chain_of_the_walk(server, walked, method, encoding):
    client = SPARQLWrapper.SPARQLWrapper(server.endpoint, returnFormat="json", defaultGraph=ID + "wn30")
    client.setMethod(method)
    client.setRequestMethod(encoding)
    client.setQuery(CHAIN)
    assert sorted(row["synset"]["value"] for row in client.queryAndConvert()["results"]["bindings"]) == walked


@pytest.mark.parametrize(
    ("query", "form"),
    [
        *((CHAIN, form) for form in ("xml", "csv", "tsv")),
        *((f"DESCRIBE id:{DOG}", form) for form in ("xml", "rdf+xml", "turtle", "n3", "json-ld")),
    ],
)
def test_sparqlwrapper_gets_each_format_that_it_asks_for(server, query, form, recwarn):
    client = SPARQLWrapper.SPARQLWrapper(server.endpoint, returnFormat=form)
    client.setQuery(query)
    answer = client.queryAndConvert()
    assert not [warning for warning in recwarn if warning.category is RuntimeWarning]
    text = answer.serialize() if isinstance(answer, rdflib.Graph) else answer
    assert "wn30-02083346-n" in (text.toxml() if hasattr(text, "toxml") else str(text))


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflib_s_store_walks_and_queries(server, walked, method):
    graph = rdflib.Graph(SPARQLStore(server.endpoint, method=method), identifier=ID + "wn30")
    dog, hypernym = rdflib.URIRef(ID + DOG), rdflib.URIRef(PREFIXES["wn"] + "hypernym")
    assert sorted(map(str, set(graph.transitive_objects(dog, hypernym)) - {dog})) == walked
    assert sorted(str(row.synset) for row in graph.query(CHAIN)) == walked
    assert (dog, rdflib.RDFS.label, rdflib.Literal("dog", "en")) in graph
    assert len(graph) > len(graph.query(f"DESCRIBE <{dog}>").graph) > 0


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is absent")
@pytest.mark.parametrize(
    "options",
    [
        ["--get", "--data-urlencode", f"query={CHAIN}"],
        ["--data-urlencode", f"query={CHAIN}"],
        ["-H", "Content-Type: application/sparql-query", "--data-binary", CHAIN],
    ],
)
def test_curl(server, walked, options):
    command = ["curl", "-sf", "--noproxy", "*", "-H", "Accept: text/csv", *options, server.endpoint]
    assert sorted(subprocess.check_output(command, text=True).split()[1:]) == walked


def test_slow_queries_fill_the_queue_while_look_ups_go_on_and_then_free_the_cpu(server):
    with ThreadPoolExecutor(3) as pool:
        queries = [pool.submit(server.get, "/sparql", params={"query": ENDLESS}) for _ in range(3)]
        (refused,), slow = wait(queries, return_when=FIRST_COMPLETED)
        assert (refused.result().status_code, refused.result().json()["setting"]) == (429, "max_query_queue")
        assert server.get("/api/words/dog").is_success
        assert server.get(f"/id/{DOG}").is_success
        assert not all(query.done() for query in slow)
    assert [query.result().json()["setting"] for query in slow] == ["max_query_seconds"] * 2
    assert not query_workers(psutil.Process(server.process.pid))
