import html
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.support import DOG, MILK


def equivalents(client, word):
    return {
        e["lemma"] for sense in client.get(f"/api/words/{word}").json["senses"] for e in sense["equivalents"]
    }


def test_bank_has_its_riverside_and_financial_senses(client):
    first, second = client.get("/api/words/bank?pos=n").json["senses"][:2]
    assert "sloping land" in first["definition"]
    assert "financial institution" in second["definition"]
    assert second["equivalents"][0]["lemma"] == "بانک"


@pytest.mark.parametrize("spelling", ["شیر", "شير"])
def test_shir_gives_milk_lion_and_tap(client, spelling):
    assert {"milk", "lion", "tap"} <= equivalents(client, spelling)


@pytest.mark.parametrize(("form", "lemma"), [("geese", "goose"), ("talks", "talk"), ("gave up", "give up")])
def test_inflected_english_finds_its_lemma(client, form, lemma):
    assert lemma in {sense["lemma"] for sense in client.get(f"/api/words/{form}").json["senses"]}


def test_a_concept_that_wordnet_lacks_gives_its_english_name(client):
    (english,) = client.get("/api/words/مهریه").json["senses"][0]["equivalents"]
    assert (english["lang"], english["gap"], english["lemma"].isascii()) == ("en", True, True)
    assert client.post("/api/translate", json={"text": "مهریه"}).json["phrase"] == english["lemma"]


def test_milk_has_its_extended_gloss_and_transfers(client):
    hypernyms = client.get(f"/api/synsets/{MILK}/extended-gloss").json["hypernym"]
    assert ["dairy product"] in [synset["lemmas"] for synset in hypernyms]
    (persian,) = client.get(f"/api/synsets/{MILK}/transfer?to=fa").json["equivalents"]
    assert (persian["lemmas"][0], persian["link"], persian["source"]) == ("شیر", "exact", "fa")


def test_a_sense_key_with_a_slash_passes_through_a_url(client):
    (sense,) = client.get("/api/words/km%2Fh").json["senses"]
    key = quote(sense["sense_key"], safe="")
    assert client.get(f"/api/synsets/{key}").json["id"] == sense["synset"]
    assert client.get(f"/api/synsets/{key}/walk").json["nodes"][0]["id"] == sense["synset"]
    assert client.get(f"/api/words/{key}").json["senses"] == [sense]


def test_an_unknown_word_gets_suggestions(client):
    reply = client.get("/api/words/recieve")
    assert (reply.status_code, reply.json["senses"]) == (200, [])
    assert reply.json["suggestions"][0] == "receive"


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/synsets/wn30-99999999-n", None, 404, "wn30-99999999-n"),
        ("/api/words/dog?pos=q", None, 400, "'q'"),
        ("/api/words/dog?lang=xx", None, 400, "'xx'"),
        ("/api/words/" + "a" * 600, None, 414, "max_word_length"),
        (f"/api/synsets/{DOG}/walk?relation=cousin", None, 400, "cousin"),
        (f"/api/synsets/{DOG}/walk?depth=deep", None, 400, "depth"),
        (f"/api/synsets/{DOG}/transfer?to=xx", None, 400, "'xx'"),
        ("/nowhere", None, 404, "not found"),
        ("/api/translate", None, 405, "not allowed"),
        ("/api/translate", b"{", 400, "JSON"),
        ("/api/translate", b"{}", 400, "text"),
        ("/api/translate", b'{"text": "\xff"}', 400, "JSON"),
        ("/api/translate", b'{"text": "dog", "method": "guess"}', 400, "guess"),
        ("/api/translate", json.dumps({"text": "a " * 60_000}), 413, "max_text_length"),
        ("/api/translate", b" " * 10_000_001, 413, "max_body_bytes"),
    ],
    ids=lambda value: str(value)[:30] if not isinstance(value, bytes) else "body",
)
def test_bad_requests_get_problem_details(client, path, body, status, cause):
    reply = client.get(path) if body is None else client.post(path, data=body)
    assert (reply.status_code, reply.mimetype) == (status, "application/problem+json")
    assert reply.json["status"] == status
    assert cause in reply.json["detail"]


def test_sixteen_threads_get_the_answers_of_one(lexicon):
    words = [lemma for synset in lexicon.all_synsets()[::400] for lemma in synset.lemmas]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lexicon.lookup, words)) == list(map(lexicon.lookup, words))


def test_the_search_page_shows_the_english_gloss_of_a_concept_that_wordnet_lacks(client, lexicon):
    concept = lexicon.describe(lexicon.synsets("مهریه")[0])
    page = html.unescape(client.get("/?q=مهریه").text)
    assert (page.count(concept.definition), page.count(concept.glosses["en"])) == (1, 1)


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        (
            "/api/synsets/dog.n.01/walk?relations=hyponym",
            None,
            "'relations'. Choose from: borrowed, relation,",
        ),
        ("/api/similarity?a=dog&b=cat&metric=path", None, "'metric'"),
        ("/api/similarity/pairs", {"pairs": [["dog", "cat"]], "metric": "path"}, "`metric`"),
        ("/api/translate", {"text": "bank", "glossary": ["client"]}, "`glossary`"),
    ],
)
def test_a_misspelt_parameter_is_refused_and_not_passed_over(client, path, body, named):
    reply = client.post(path, json=body) if body else client.get(path)
    assert reply.status_code == 400
    assert named in reply.json["detail"]


def test_a_parameter_against_caches_is_passed_over(client):
    assert client.get("/api/words/dog?_=1&borrowed=false&").json == client.get("/api/words/dog").json
