import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from kb import BadInput, KnowledgeBase, LimitExceeded, Limits
from kb.rdf.query import QuerySyntaxError
from tests.rdf_support import ENDLESS, column, is_running, query_workers, untouched_listener
from tests.support import DOG, wait_until

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { sErViCe\nSILENT <URL> { ?s ?p ?o } }",
        "ASK { FILTER(1<2)SERVICE#>\n<URL> { ?s ?p ?o } }",
        "ASK { \\u0053ERVICE <URL> { ?s ?p ?o } }",
        "ASK { SERVIC\\U00000045 <URL> { ?s ?p ?o } }",
        "ASK { VALUES ?at { <URL> } SERVICE?at{ ?s ?p ?o } }",
        "PREFIX service: <URL> ASK { FILTER EXISTS { SERVICE service: { ?s ?p ?o } } }",
    ],
)
def test_service_is_refused_and_opens_no_connection(small, query):
    with untouched_listener() as url, pytest.raises(BadInput, match="SERVICE is not allowed"):
        small.sparql(query.replace("URL", url))


@pytest.mark.parametrize(
    "query",
    [
        "PREFIX : <URL> PREFIX trueSERVICq: <x:> ASK { OPTIONAL { ?s ?p trueSERVICE: {} } }",
        "PREFIX : <URL> PREFIX trueSERVICa: <x:> ASK { ?s ?p trueSERVICE: {} }",
        "ASK { SERVICESILENT<URL> { ?s ?p ?o } }",
    ],
)
def test_service_without_spaces_is_refused_too(small, query):
    with untouched_listener() as url, pytest.raises(BadInput, match=r"syntax error|SERVICE is not allowed"):
        small.sparql(query.replace("URL", url))


def test_the_word_service_is_fine_anywhere_else(small):
    query = """PREFIX service: <x:service/> # SERVICE <x:y> {}
        SELECT ?service { VALUES ?service { "SERVICE <x:y> {}" service:service "servica" } }"""
    assert column(small.sparql(query)) == ["SERVICE <x:y> {}", "x:service/service", "servica"]


@pytest.mark.parametrize(
    "update",
    ["LOAD <URL>", "PREFIX a: <x:> INSERT DATA { a:a a:b a:c }", "delete where { ?s ?p ?o }", "DROP ALL"],
)
def test_updates_are_refused(small, update):
    with untouched_listener() as url, pytest.raises(BadInput, match="read-only"):
        small.sparql(update.replace("URL", url))


def test_from_opens_no_connection_and_no_file(small, tmp_path):
    (tmp_path / "own.nt").write_text("<x:a> <x:b> <x:c> .\n")
    with untouched_listener() as url:
        for graph in url, (tmp_path / "own.nt").as_uri():
            pattern = "{ { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }"
            assert small.sparql(f"SELECT * FROM <{graph}> FROM NAMED <{graph}> {pattern}").rows() == []
            assert small.sparql(f"SELECT * {pattern}", default_graphs=[graph]).rows() == []


@linux
def test_a_confined_process_cannot_connect_even_without_the_check():
    with untouched_listener() as url:
        query = f"ASK {{ SERVICE <{url}> {{ ?s ?p ?o }} }}"
        script = (
            f"import pyoxigraph, kb.rdf.confine as c; c.confine(100); pyoxigraph.Store().query({query!r})"
        )
        failure = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert "not permitted" in failure.stderr


def test_a_syntax_error_has_its_place_and_reason(small):
    with pytest.raises(QuerySyntaxError, match=r"line 3, column \d+.*Prefix not found") as caught:
        small.sparql('SELECT * {\n  ?s rdfs:label "delete service".\n  ?s nope:p ?o }')
    assert (caught.value.line, caught.value.column in range(6, 13)) == (3, True)


@pytest.mark.parametrize(
    "query", ["", "\0", "\ud800", "ASK { ?s ?p '\\uD800' }", "SELECT * { FILTER(" + "(" * 9]
)
def test_nonsense_is_bad_input(small, query):
    with pytest.raises(BadInput):
        small.sparql(query)


@pytest.mark.parametrize("stray", ["\u00a0", "\u200f"])
def test_an_invisible_character_outside_a_string_is_named(small, stray):
    with pytest.raises(QuerySyntaxError, match=f"U\\+{ord(stray):04X}"):
        small.sparql(f'ASK {{ ?s ?p "\u200e"{stray}}}')


@pytest.mark.parametrize("brackets", ["{}", "()"])
def test_deep_nesting_is_refused_and_the_next_query_runs(small, brackets):
    nested = brackets[0] * 40_000 + brackets[1] * 40_000
    with pytest.raises(BadInput, match="nested too deeply"):
        small.sparql(f"ASK {{ {'FILTER' * (brackets == '()')}{nested} }}")
    assert small.sparql("ASK { FILTER(RAND() < 2) }").json()["boolean"]


@pytest.mark.parametrize(
    ("setting", "limit", "query"),
    [
        ("max_query_length", 50, "ASK {}" + " " * 50),
        ("max_result_mb", 1, "SELECT * { ?a ?b ?c. ?d ?e ?f }"),
        ("max_result_mb", 1, "CONSTRUCT { ?a ?e ?f } { ?a ?b ?c. ?d ?e ?f }"),
        pytest.param("max_query_memory_mb", 20, "SELECT * { ?a ?b ?c. ?d ?e ?f } ORDER BY ?c", marks=linux),
    ],
)
def test_each_limit_names_itself_and_the_next_query_runs(home, setting, limit, query):
    with KnowledgeBase.open(home, Limits(**{setting: limit})) as lexicon:
        with pytest.raises(LimitExceeded) as caught:
            lexicon.sparql(query)
        assert caught.value.setting == setting
        assert lexicon.sparql("ASK {}").json()["boolean"]


def test_the_time_limit_frees_the_cpu(home):
    others = query_workers()
    with KnowledgeBase.open(home, Limits(max_query_seconds=0.5)) as lexicon:
        with pytest.raises(LimitExceeded, match="max_query_seconds"):
            lexicon.sparql(ENDLESS)
        assert query_workers() == others


def test_closing_leaves_no_worker(home):
    others = query_workers()
    with KnowledgeBase.open(home) as lexicon:
        lexicon.sparql("ASK {}")
        assert len(query_workers() - others) == 1
    assert query_workers() == others


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
def test_a_busy_worker_ends_with_its_parent(home):
    script = f"import kb; k = kb.KnowledgeBase.open(); k.sparql('ASK {{}}'); print(); k.sparql({ENDLESS!r})"
    with subprocess.Popen([sys.executable, "-uc", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        (worker,) = query_workers(psutil.Process(parent.pid))
        idle = worker.cpu_times().user
        wait_until(lambda: worker.cpu_times().user > idle + 0.1)
        parent.kill()
    # Well before the worker's own alarm.
    wait_until(lambda: not is_running(worker), seconds=20)


def test_16_threads_get_the_answers_of_one(home):
    queries = [f"SELECT ?o {{ id:{DOG} wn:hypernym+ ?o }} ORDER BY ?o OFFSET {n % 12}" for n in range(64)]
    others = query_workers()
    with KnowledgeBase.open(home, Limits(max_query_queue=16, max_cache_mb=0)) as lexicon:

        def ask(query):
            return lexicon.sparql(query).rows(), lexicon.lookup("شیر")

        with ThreadPoolExecutor(16) as pool:
            assert list(pool.map(ask, queries)) == list(map(ask, queries))
        assert len(query_workers() - others) <= lexicon.limits.max_query_workers


def test_grouping_the_whole_graph_fits_the_default_limits(lexicon):
    query = "SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?s ORDER BY DESC(?n) LIMIT 1"
    assert int(lexicon.sparql(query).rows()[0]["n"]) > 600
