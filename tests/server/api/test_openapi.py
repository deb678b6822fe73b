import re

import msgspec
import pytest
import schemathesis
from flask import Response
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from kb import Limits
from server.api.typed import produces, typed
from server.app import create_app
from server.settings import Settings
from tests.support import DOG, ROOT

#: Random text seldom names a synset or a word, so half of the cases get these.
KNOWN = {"id": DOG, "word": "شیر"}
VARIABLE = re.compile(r"[{<]\w+[}>]")


def test_the_document_is_valid_and_has_every_route_of_the_api(api):
    document = api.get("/openapi.json").json
    schemathesis.openapi.from_dict(document).validate()
    rules = {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule) for rule in api.application.url_map.iter_rules()}
    expected = {rule for rule in rules if re.match("/(api/(?!docs)|sparql|id/)", rule)}
    assert expected <= document["paths"].keys()
    assert all(operation["summary"] for path in document["paths"].values() for operation in path.values())


def test_the_docs_name_every_route_and_limit(api):
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    named = {VARIABLE.sub("*", path) for path in re.findall(r"/[\w./{}<>-]*", pages)}
    paths = api.get("/openapi.json").json["paths"]
    assert [path for path in paths if VARIABLE.sub("*", path) not in named] == []
    guards = (ROOT / "docs/sparql.md").read_text("utf-8")
    assert [name for name in Limits.__struct_fields__ if "query" in name and name not in guards] == []


class Filter(msgspec.Struct):
    size: int
    tags: list[str] | None = None


def test_a_new_route_appears_by_itself(home):
    app = create_app(Settings(kb=str(home), token="secret"))

    @app.put("/api/things/<int:number>")
    @produces("text/csv")
    @typed
    def thing(number: int, query: Filter) -> Filter | Response:
        """Keep a thing."""
        return query

    client = app.test_client()
    operation = client.get("/openapi.json").json["paths"]["/api/things/{number}"]["put"]
    assert [(item["name"], item["required"], item["schema"]["type"]) for item in operation["parameters"]] == [
        ("number", True, "integer"),
        ("size", True, "integer"),
        ("tags", False, "array"),
    ]
    assert operation["responses"]["200"]["content"].keys() == {"application/json", "text/csv"}
    assert operation["security"] == [{"token": []}]
    reply = client.put("/api/things/1?size=2&tags=a,b", headers={"Authorization": "Bearer secret"})
    assert reply.json == {"size": 2, "tags": ["a", "b"]}


def test_the_explorer_needs_no_other_host(api):
    page = api.get("/api/docs", follow_redirects=True).text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert assets
    for asset in assets:
        with api.get(asset) as reply:
            assert (asset[:5], reply.status_code) == ("/api/", 200)
    assert '"validatorUrl": null' in page


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_document(home):
    app = create_app(Settings(kb=str(home), token="secret"))
    schema = schemathesis.openapi.from_wsgi("/openapi.json", app)
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 10
    for operation in operations:
        fuzz(operation)


def fuzz(operation):
    modes = schemathesis.GenerationMode

    @seed(5)
    @settings(max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(modes.POSITIVE), st.booleans())
    def check(case, known):
        if known:
            case.path_parameters = {
                name: KNOWN.get(name, value) for name, value in case.path_parameters.items()
            }
        checks = [not_a_server_error, content_type_conformance, response_schema_conformance]
        case.call_and_validate(headers={"Authorization": "Bearer secret"}, checks=checks)

    check()
