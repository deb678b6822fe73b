import json
import tarfile
from xml.etree import ElementTree

import msgspec
import pytest

from kb import KnowledgeBase
from kb.classify import service
from server.app import create_app
from server.settings import Settings
from tests.corpus_support import add_lines
from tests.examples_support import MONEY, RIVER, TEXTS, bank_examples, target
from tests.support import ROOT, shared

TOKEN = {"Authorization": "Bearer secret"}
EXAMPLES = {"examples": msgspec.to_builtins(bank_examples())}
TARGETS = {"targets": [msgspec.to_builtins(target("Muddy water covered the bank."))]}


@pytest.fixture
def api(home):
    return create_app(Settings(kb=str(home), token="secret")).test_client()


@pytest.mark.parametrize("long_job", [5000, 0])
def test_label_train_find_and_call(api, monkeypatch, long_job):
    monkeypatch.setattr(service, "_LONG_JOB", long_job)
    assert api.post("/api/examples", json=EXAMPLES, headers=TOKEN).json["added"] == 12
    refusal = api.post("/api/classifiers", json={"lemma": "bank", "origins": ["semcor"]}, headers=TOKEN)
    assert refusal.status_code == 400 and "no examples" in refusal.json["detail"]
    trained = api.post("/api/classifiers", json={"lemma": "bank", "method": "knn"}, headers=TOKEN).json
    assert api.get(f"/api/classifiers/{trained['id']}").json == trained
    (listed,) = api.get("/api/words/banks").json["classifiers"]
    assert api.get(f"/api/synsets/{RIVER}").json["classifiers"] == [listed]
    assert api.post(listed["call"], json=TARGETS).json["results"][0]["labels"][0]["label"] == RIVER
    assert "vz:distinguishes" in api.get(f"/id/{trained['id']}", headers={"Accept": "text/turtle"}).text


def test_writing_needs_the_token(api):
    id = api.post("/api/examples", json=EXAMPLES, headers=TOKEN).json["ids"][0]
    classifier = api.post("/api/classifiers", json={"lemma": "bank", "method": "knn"}, headers=TOKEN).json[
        "id"
    ]
    for method, path, body in (
        ("POST", "/api/examples", EXAMPLES),
        ("POST", "/api/classifiers", {"lemma": "bank", "method": "knn"}),
        ("PATCH", f"/api/examples/{id}", {"label": RIVER}),
        ("DELETE", f"/api/examples/{id}", None),
        ("DELETE", f"/api/classifiers/{classifier}", None),
    ):
        assert api.open(path, method=method, json=body).status_code == 401
        assert api.open(path, method=method, json=body, headers=TOKEN).status_code == 200
    assert api.get("/api/examples?lemma=bank").json["total"] == 11
    assert api.post(f"/api/classifiers/{classifier}/classify", json=TARGETS).status_code == 404


def test_suggestions_are_unlabelled_and_the_least_certain_come_first(api, tmp_path):
    unsure, sure = "Nobody expected that bank.", "The muddy river bank was under water."
    add_lines(tmp_path, "field", [sure, TEXTS[MONEY][0], unsure, "A dog barked."])
    tagged = api.get("/api/examples/suggestions?lemma=bank").json
    assert (tagged["classifier"], len(tagged["suggestions"])) == (None, 3)
    api.post("/api/examples", json=EXAMPLES, headers=TOKEN)
    id = api.post("/api/classifiers", json={"lemma": "bank", "method": "knn"}, headers=TOKEN).json["id"]
    ranked = api.get("/api/examples/suggestions?lemma=bank").json
    assert (ranked["classifier"], [x["text"] for x in ranked["suggestions"]]) == (id, [unsure, sure])


def test_translations_seed_examples(api, tmp_path):
    assert "parallel" in api.post("/api/examples/seed", json={"lemma": "شیر"}, headers=TOKEN).json["detail"]
    add_lines(
        tmp_path,
        "memory",
        ["The lion roared.\tشیر در جنگل غرید.", "We have no cream.\tشیر را ندیدم."],
        ".tsv",
    )
    assert api.post("/api/examples/seed", json={"lemma": "شیر"}, headers=TOKEN).json["added"] == 1
    (seeded,) = api.get("/api/examples?origin=transfer").json["examples"]
    assert seeded["label"] == "fa-02129165-n"


def test_semcor_seeds_examples(home, vazheh, tmp_path):
    (tmp_path / "a.xml").write_text('<p><s><wf>Two</wf><wf lemma="bank" lexsn="1:17:01::">banks</wf></s></p>')
    with tarfile.open(tmp_path / "semcor.tar", "w") as archive:
        archive.add(tmp_path / "a.xml", "a.xml")
    assert vazheh("examples", "seed", "bank", "--semcor", tmp_path / "semcor.tar").output.startswith(
        "1 added"
    )
    assert f"{RIVER}  semcor  Two [[banks]]" in vazheh("examples", "list").output
    assert "not a whole tar" in vazheh("examples", "seed", "bank", "--semcor", tmp_path / "a.xml").output


def test_the_commands(home, vazheh, tmp_path):
    for label, texts in TEXTS.items():
        assert vazheh("examples", "add", "bank", label, *texts).output.startswith("6 added")
    assert "baseline 50.0%" in vazheh("train", "bank", "--method", "naive-bayes", "--no-stem").output
    (listed,) = json.loads(vazheh("train", "bank", "--list", "--json").output)["classifiers"]
    assert listed["settings"]["stem"] is False
    lines = vazheh("classify", "bank", "Muddy banks").output.splitlines()
    assert RIVER in lines[1] and "muddy" in lines[3]
    assert "no form of" in vazheh("classify", "bank", "A dog").output

    assert vazheh("examples", "export", tmp_path / "bank.xlsx").exit_code == 0
    result = vazheh("evaluate", "classifiers", tmp_path / "bank.xlsx", "--plot", tmp_path / "p.svg", "--json")
    (word,) = json.loads(result.output)["words"]
    held_out = {(run["method"], sum(map(sum, run["confusion"]))) for run in word["runs"]}
    assert (len(word["runs"]), held_out) == (28, {("knn", 25), ("naive-bayes", 12)})
    assert len(ElementTree.parse(tmp_path / "p.svg").findall(".//{*}polyline")) == 6


@pytest.mark.parametrize("method", ["knn", "naive-bayes", "linear", None])
def test_examples_without_any_context_train_a_guess(home, vazheh, method):
    vazheh("examples", "add", "bank", "a", "bank", "the bank")
    vazheh("examples", "add", "bank", "b", "a bank", "Banks ء")
    with KnowledgeBase.open(home) as kb:
        id = kb.train("bank", method, collocations=False, pos=False, stop_words=["a", "the", "ء"]).id
        assert kb.classify(id, [target("river bank")]).results[0].guess


def test_the_built_in_classifiers_beat_the_most_frequent_sense_on_real_text(lexicon, vazheh):
    options = "--occurrences", ROOT / "tests/benchmarks/real-occurrences.tsv", "--texts", shared("data/text")
    trials = json.loads(
        vazheh("evaluate", "classifiers", *options, "--kb", lexicon.home.path, "--json").output
    )
    assert len(trials["trials"]) == 8
    assert sum(x["accuracy"] - x["baseline"] for x in trials["trials"]) > 0
    assert min(label.examples for x in lexicon.classifiers().classifiers for label in x.labels) >= 40
