import pytest

import loaders
from kb import KnowledgeBase
from kb.rdf.cache import ResultCache
from kb.rdf.query import QueryResult

COUNT = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"


def test_a_result_is_reused_only_for_the_same_request(small):
    first = small.sparql(COUNT)
    assert small.sparql(COUNT) is first
    others = [{"borrowed": False}, {"accept": ["csv"]}, {"default_graphs": ["x:y"]}]
    assert len({first.body, *(small.sparql(COUNT, **options).body for options in others)}) == 4


@pytest.mark.parametrize("call", ["RAND()", "uuid ()", "STRUUID#\n()", "NOW()", "BNODE()", "R\\u0041ND()"])
def test_a_result_that_varies_is_not_kept(small, call):
    first, second = (small.sparql(f"SELECT ({call} AS ?x) {{}}") for _ in range(2))
    assert first.etag is None
    assert first.body != second.body


def test_an_edit_or_a_build_changes_the_etag(home, farsnet_file):
    with KnowledgeBase.open(home) as lexicon:
        first = lexicon.sparql(COUNT)
        with lexicon.edits.writing("CREATE TABLE IF NOT EXISTS test(x)") as connection:
            connection.execute("INSERT INTO test VALUES (1)")
        edited = lexicon.sparql(COUNT)
    with loaders.build([farsnet_file], home) as lexicon:
        built = lexicon.sparql(COUNT)
    assert len({first.etag, edited.etag, built.etag}) == 3
    assert first.body == edited.body != built.body


def test_the_least_recently_used_results_go():
    cache = ResultCache("generation", 100_000)
    for number in range(100):
        cache.put(str(number), QueryResult("text/csv", bytes(10_000)))
        assert cache.get("0")
        assert cache.size <= 100_000
    cache.put("large", QueryResult("text/csv", bytes(90_000)))
    assert [bool(cache.get(key)) for key in ("1", "99", "large")] == [False, True, False]
