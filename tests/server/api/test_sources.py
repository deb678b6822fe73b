import io
import json

import pytest

from kb import Limits
from server.app import create_app
from server.settings import Settings

TOKEN = {"Authorization": "Bearer secret"}
LINES = TOKEN | {"Accept": "application/x-ndjson"}
TERMS = "English,Persian\nzorb,زورب\n".encode()


@pytest.fixture
def site(home):
    return create_app(
        Settings(kb=str(home), token="secret"), Limits(max_upload_mb=1, max_body_bytes=500)
    ).test_client()


def upload(site, name, content, headers=TOKEN, **query):
    data = {"file": (io.BytesIO(content), name)}
    return site.post("/api/sources", data=data, headers=headers, query_string=query, buffered=True)


def equivalents(site, word):
    return [
        x["lemma"] for sense in site.get(f"/api/words/{word}").json["senses"] for x in sense["equivalents"]
    ]


def test_a_source_is_added_replaced_exported_and_removed(site):
    added = upload(site, "../up/terms.csv", TERMS + b"\n" * 1000).json
    assert added["files"] == [{"file": "terms.csv", "source": "terms", "new": True}]
    assert added["reports"] == [site.get("/api/sources/terms").json]
    assert equivalents(site, "zorb") == ["زورب"]

    changed = TERMS.replace("زورب".encode(), "گوی".encode())
    assert upload(site, "terms.csv", changed).status_code == 400
    *steps, last = map(
        json.loads, upload(site, "terms.csv", changed, LINES, if_taken="replace").text.splitlines()
    )
    assert steps[0] == {"step": "Reading terms.csv"} and last["result"]["files"][0]["new"]

    with site.post("/api/export", json={"format": "tbx", "lexicons": ["terms"]}, headers=TOKEN) as reply:
        assert "گوی" in reply.text and "vazheh.tbx" in reply.headers["Content-Disposition"]
    left = site.delete("/api/sources/terms", headers=TOKEN).json["sources"]
    assert [source["name"] for source in left] == ["wn30", "fa"]
    assert equivalents(site, "zorb") == []


def test_a_file_that_cannot_be_read_changes_nothing(site):
    before = site.get("/api/info").json
    problem = json.loads(upload(site, "photo.png", b"\x89PNG\r\n\x1a\n\0\0", LINES).text.splitlines()[-1])[
        "problem"
    ]
    assert (
        problem["status"] == 400 and "photo.png" in problem["detail"] and "vazheh-" not in problem["detail"]
    )
    assert site.get("/api/info").json == before


def test_refusals(site):
    assert upload(site, "terms.csv", TERMS, {}).status_code == 401
    assert site.delete("/api/sources/fa").status_code == 401
    assert site.post("/api/export", json={"format": "csv"}).status_code == 401
    assert upload(site, "large.csv", TERMS * 50_000).json["setting"] == "max_upload_mb"
    assert site.post("/api/sources", json={"file": "terms.csv"}, headers=TOKEN).status_code == 400
    assert "bundled" in site.delete("/api/sources/fa", headers=TOKEN).json["detail"]
    assert site.delete("/api/sources/none", headers=TOKEN).status_code == 404
    assert "lmf" in site.post("/api/export", json={"format": "doc"}, headers=TOKEN).json["detail"]
