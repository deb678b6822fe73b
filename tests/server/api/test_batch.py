import pytest

from kb import Limits
from server.app import create_app
from server.settings import Settings
from tests.support import DOG


def test_a_batch_of_words_equals_single_look_ups(api):
    words = ["bank", "شير", "geese", "bank", "talks"]
    results = api.post("/api/words", json={"words": [*words, "dogg", ""], "pos": "n"}).json["results"]
    assert results[:-2] == [api.get(f"/api/words/{word}?pos=n").json for word in words]
    assert [(item["word"], item["senses"]) for item in results[-2:]] == [("dogg", []), ("", [])]


def test_a_batch_of_synsets_equals_single_look_ups(api):
    ids = [DOG, "fa-02084071-n", "dog%1:05:00::"]
    results = api.post("/api/synsets", json={"ids": [*ids, "nothing"], "borrowed": False}).json["results"]
    singles = [api.get(f"/api/synsets/{id.replace('%', '%25')}?borrowed=false").json for id in ids]
    assert results == [*singles, None]


def test_a_body_may_start_with_a_byte_order_mark(api):
    assert api.post("/api/words", data='{"words": ["dog"]}'.encode("utf-8-sig")).json["results"][0]["senses"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"words": ["dog"] * 1001}, 413, "max_batch_size"),
        ({"words": ["bank"] * 1000}, 422, "max_result_mb"),
        ({"words": ["a" * 501]}, 413, "max_word_length"),
        ({"words": "dog"}, 400, "array"),
        ({"words": ["dog"], "language": "fa"}, 400, "language"),
        ({"words": ["qqq"], "lang": "xx"}, 400, "Unknown language"),
    ],
)
def test_refusals(home, body, status, cause):
    app = create_app(Settings(kb=str(home), token=""), Limits(max_batch_size=1000, max_result_mb=1))
    problem = app.test_client().post("/api/words", json=body).json
    assert problem["status"] == status
    assert cause in problem["detail"]
