import io

import pytest
import rdflib
from rdflib.compare import isomorphic
from rdflib.query import Result

from kb import Limits
from kb.rdf.formats import GRAPH_FORMATS, RESULT_FORMATS
from kb.rdf.vocabulary import ID, VZ
from server.app import create_app
from server.settings import Settings
from tests.rdf_support import ENDLESS
from tests.support import DOG

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

LABEL = 'SELECT ?label { id:fa-02084071-n rdfs:label ?label FILTER(?label = "سگ"@fa) }'
DESCRIBE = "DESCRIBE id:fa-02084071-n"
BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
VOID = rdflib.Namespace("http://rdfs.org/ns/void#")
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")


def get(api, query, accept=None, **parameters):
    headers = {"Accept": accept} if accept else {}
    return api.get("/sparql", query_string={"query": query, **parameters}, headers=headers)


def graph(reply):
    return rdflib.Graph().parse(data=reply.data, format=reply.mimetype)


def test_get_and_both_kinds_of_post_agree(api):
    replies = [
        get(api, LABEL),
        api.post("/sparql", data={"query": LABEL, "default-graph-uri": ""}),
        api.post("/sparql", data=LABEL.encode("utf-8-sig"), content_type="application/sparql-query"),
    ]
    assert [reply.json["results"]["bindings"][0]["label"]["value"] for reply in replies] == ["سگ"] * 3


def test_dataset_parameters(api):
    query = "SELECT DISTINCT ?x { { ?s skos:inScheme ?x } UNION { GRAPH ?x {} } } ORDER BY ?x"
    dataset = {"default-graph-uri": [ID + "fa", ID + "fa"], "named-graph-uri": ID + "borrowed"}
    for reply in (
        get(api, query, **dataset),
        api.post("/sparql", data={"query": query} | dataset),
        api.post("/sparql", data=query, query_string=dataset, content_type="application/sparql-query"),
    ):
        assert [row["x"]["value"] for row in reply.json["results"]["bindings"]] == [
            ID + "borrowed",
            ID + "fa",
        ]
    assert not get(api, "ASK { id:fa-02084071-n wn:hypernym ?x }", borrowed="False").json["boolean"]


@pytest.mark.parametrize("form", RESULT_FORMATS, ids=lambda form: form.name)
def test_result_formats(api, form):
    reply = get(api, LABEL, form.media_type)
    assert reply.mimetype == form.media_type
    assert [str(row[0]) for row in Result.parse(io.BytesIO(reply.data), format=form.name)] == ["سگ"]


@pytest.mark.parametrize("form", GRAPH_FORMATS, ids=lambda form: form.name)
def test_graph_formats(api, form):
    reply = get(api, DESCRIBE, form.media_type)
    assert reply.mimetype == form.media_type
    assert len(graph(reply)) > 5
    assert isomorphic(graph(reply), graph(get(api, DESCRIBE)))


@pytest.mark.parametrize(
    ("query", "accept", "form", "expected"),
    [
        (LABEL, "*/*", None, "application/sparql-results+json"),
        (LABEL, "application/json; charset=utf-8", None, "application/sparql-results+json"),
        (LABEL, "text/csv;q=0.5, text/tab-separated-values", None, "text/tab-separated-values"),
        (LABEL, "*/*, TEXT/CSV", None, "text/csv"),
        (LABEL, "text/*", None, "text/csv"),
        (LABEL, "application/sparql-results+json;q=0, */*", None, "application/sparql-results+xml"),
        (LABEL, BROWSER, "csv", "text/csv"),
        (LABEL, "text/csv", "xml", "text/csv"),
        (LABEL, None, "no-such", "application/sparql-results+json"),
        (DESCRIBE, None, None, "text/turtle"),
        (DESCRIBE, None, "json", "application/ld+json"),
        (DESCRIBE, "application/sparql-results+xml, application/rdf+xml", None, "application/rdf+xml"),
    ],
)
def test_negotiation(api, query, accept, form, expected):
    assert get(api, query, accept, format=form).mimetype == expected


@pytest.mark.parametrize(
    ("query", "accept"),
    [(LABEL, "image/png"), (LABEL, "text/turtle"), (DESCRIBE, "text/csv"), (LABEL, "*/*;q=0")],
)
def test_an_accept_that_cannot_be_met_gets_406(api, query, accept):
    reply = get(api, query, accept)
    assert (reply.status_code, reply.mimetype) == (406, "application/problem+json")
    assert "Choose from" in reply.json["detail"]


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"data": {"update": "DROP ALL"}}, 400, "read-only"),
        ({"data": "DROP ALL", "content_type": "application/sparql-update"}, 400, "read-only"),
        ({"data": {"query": "DROP ALL"}}, 400, "read-only"),
        ({"data": {"query": ["ASK {}", "ASK {}"]}}, 400, "one `query`"),
        ({"data": {"other": "x"}}, 400, "one `query`"),
        ({"data": {"query": "ASK {}", "borrowed": "maybe"}}, 400, "true or false"),
        ({"data": b"\xff", "content_type": "application/sparql-query"}, 400, "UTF-8"),
        ({"json": {"query": "ASK {}"}}, 415, "application/sparql-query"),
        ({"data": {"query": "ASK " + "{" * 5000 + "}" * 5000}}, 400, "nested"),
        ({"data": {"query": "ASK {}" + " " * 100_000}}, 413, "max_query_length"),
    ],
)
def test_refusals(api, request_, status, cause):
    reply = api.post("/sparql", **request_)
    assert (reply.status_code, reply.mimetype) == (status, "application/problem+json")
    assert cause in reply.json["detail"]


def test_a_syntax_error_gives_line_and_column(api):
    problem = get(api, "ASK {\n  ?s ?p ?o ?extra }").json
    assert (problem["status"], problem["line"]) == (400, 2)
    assert f"line 2, column {problem['column']}" in problem["detail"]


def test_a_stopped_query_names_its_limit(home):
    api = create_app(Settings(kb=str(home), token=""), Limits(max_query_seconds=0.2)).test_client()
    problem = get(api, ENDLESS).json
    assert (problem["status"], problem["setting"]) == (422, "max_query_seconds")


def test_etags(api):
    headers = {"If-None-Match": get(api, LABEL).headers["ETag"]}
    again = api.get("/sparql", query_string={"query": LABEL}, headers=headers)
    assert (again.status_code, again.data) == (304, b"")
    other = api.get("/sparql", query_string={"query": LABEL}, headers=headers | {"Accept": "text/csv"})
    assert other.status_code == 200
    assert "ETag" not in get(api, "SELECT (RAND() AS ?x) {}").headers


def test_the_service_description_has_true_counts(api):
    def count(pattern):
        return int(get(api, f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}", "text/csv").text.split()[1])

    described, endpoint = graph(api.get("/sparql")), rdflib.URIRef("http://localhost/sparql")
    default = described.value(described.value(endpoint, SD.defaultDataset), SD.defaultGraph)
    assert int(described.value(default, VOID.triples)) == count("?s ?p ?o")
    assert int(described.value(rdflib.URIRef(ID + "fa"), VOID.triples)) == count("GRAPH id:fa { ?s ?p ?o }")
    labels = described.value(predicate=VOID.property, object=rdflib.RDFS.label)
    assert int(described.value(labels, VOID.triples)) == count("?s rdfs:label ?o")
    assert (endpoint, SD.extensionFunction, rdflib.URIRef(VZ + "lemma")) in described


@pytest.mark.parametrize(
    ("path", "subject"),
    [
        (f"/id/{DOG}", ID + DOG),
        ("/id/dog%251:05:00::", ID + DOG),
        ("/id/entry/wn30/n/dairy%20product", ID + "entry/wn30/n/dairy%20product"),
        ("/id/form/fa/n/سگ", ID + "form/fa/n/سگ"),
        ("/id/vz:senseKey", VZ + "senseKey"),
        ("/ontology", VZ + "lemma"),
    ],
)
def test_resources_resolve_as_rdf_or_json(api, path, subject):
    as_json = api.get(path, headers={"Accept": "application/json"})
    assert subject in {node["@id"] for node in as_json.json}
    assert isomorphic(graph(as_json), graph(api.get(path)))


def test_an_unknown_resource_or_format(api):
    assert api.get("/id/nothing").status_code == 404
    assert api.get(f"/id/{DOG}", headers={"Accept": "text/csv"}).status_code == 406


def test_the_command(api, home, vazheh, tmp_path):
    (tmp_path / "query.rq").write_bytes(LABEL.encode("utf-16"))
    for arguments, options in ([LABEL], {}), (["-"], {"input": LABEL}), (["-f", tmp_path / "query.rq"], {}):
        assert vazheh("sparql", *arguments, **options).stdout == '?label\n"سگ"@fa\n'
    assert vazheh("sparql", DESCRIBE).stdout.startswith("@prefix")
    assert vazheh("sparql", "--example", "is-a").stdout == "true\n"
    assert vazheh("sparql", "--examples", "--json").stdout.strip() == api.get("/api/cookbook").text
    for arguments in [], ["--example", "nothing"], [DESCRIBE, "--format", "csv"]:
        assert vazheh("sparql", *arguments).exit_code == 1
