import json

import pytest
from lxml import etree

from loaders.evaluation.conllu import read_conllu
from loaders.evaluation.gold_senses import keys_beside, read_gold
from tests.support import shared

TEXT = "«او با ما <صحبت> کرد» & رفت... شیر را نوشید!\n\nکار سختی کرد."
PARALLEL = "doc\ten\tfa\na\tI saw the lion.\tشیر را دیدم.\nb\tI saw the milk.\tشیر را دیدم.\n"
LION, MILK = "fa-02129165-n", "fa-07844042-n"


@pytest.fixture
def run(vazheh, lexicon, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_text(TEXT, "utf-8")
    (tmp_path / "texts/b.tsv").write_text(PARALLEL, "utf-8")
    return lambda *arguments, **options: vazheh(*arguments, "--kb", lexicon.home.path, **options)


def first_synsets(output):
    return [json.loads(line)["tokens"][0]["senses"][0]["synset"] for line in output.splitlines()]


def test_the_command_prints_the_apis_body(run, client):
    body = {"text": "the river bank", "targets": [{"start": 10, "end": 14, "pos": "n"}]}
    printed = run("tag", "the river", "bank", "--target", "10:14::n", "--json").stdout
    assert json.loads(printed) == client.post("/api/disambiguate", json=body).json
    body = {"source_text": "the lion", "target_text": "شیر"}
    printed = run("tag", "شیر", "--source", "the lion", "--json").stdout
    assert json.loads(printed) == client.post("/api/transfer", json=body).json


def test_the_api_refuses_a_target_outside_the_text(client):
    reply = client.post("/api/disambiguate", json={"text": "bank", "targets": [{"start": 2, "end": 9}]})
    assert (reply.status_code, "no span" in reply.json["detail"]) == (400, True)


def test_plain_output_gives_senses_and_reasons(run):
    output = run("tag", "-", input="The bank lends qzxv money.").stdout
    assert "financial institution" in output
    assert "Close in topic to" in output
    assert "qzxv: no senses in wn30" in output


def test_a_word_that_names_a_folder_is_a_word(run):
    assert "(text, n; default)" in run("tag", "texts").stdout


def test_a_folder_becomes_json_lines(run, tmp_path):
    assert "Wrote" in run("tag", "texts", "-o", "out.jsonl").stderr
    lines = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()
    records = list(map(json.loads, lines))
    assert [(r["document"], r["line"]) for r in records] == [("a.txt", 1), ("b.tsv#a", 2), ("b.tsv#b", 3)]
    assert first_synsets("\n".join(lines[1:])) == [LION, MILK]
    assert all(r["text"][t["start"] : t["end"]] == t["text"] for r in records for t in r["tokens"])


def test_a_parallel_file_can_be_tagged_in_english(run):
    lines = run("tag", "texts/b.tsv", "--lang", "en", "--format", "jsonl").stdout.splitlines()
    lion = json.loads(lines[0])["tokens"][-1]
    assert (lion["senses"][0]["key"], lion["method"]) == ("lion%1:05:00::", "transfer")


def test_conllu_keeps_all_of_the_text(run, tmp_path):
    run("tag", "texts/a.txt", "-o", "out.conllu")
    assert len(read_conllu(tmp_path / "out.conllu")) >= 2
    forms = ""
    for sentence in (tmp_path / "out.conllu").read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in sentence.splitlines() if line[0] != "#"]
        assert [(row[0], len(row)) for row in rows] == [(str(n + 1), 10) for n in range(len(rows))]
        rebuilt = "".join(row[1] + " " * ("SpaceAfter=No" not in row[9]) for row in rows)
        assert f"# text = {rebuilt.strip()}\n" in sentence
        forms += rebuilt
    assert forms.split() == TEXT.split()


def test_xml_is_well_formed_and_can_be_evaluated(run, tmp_path):
    run("tag", "texts", "-o", "out.data.xml")
    data = tmp_path / "out.data.xml"
    instances = etree.parse(data).findall("text/sentence/instance")
    assert len(instances) == sum(len(gold.keys) for gold in read_gold(data, keys_beside(data))) > 5
    figures = json.loads(run("evaluate", "senses", data, "--json").stdout)
    assert (figures["lexicon"], figures["targets"], figures["unreachable"]) == ("fa", len(instances), 0)


def test_counterparts_in_files_and_folders(run, tmp_path):
    for name, text in (
        ("fa/x.txt", "شیر\n\nشیر\n"),
        ("en/x.txt", "lion\n\nmilk"),
        ("tags", "t0 lion%1:05:00::"),
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    assert first_synsets(run("tag", "fa/", "--source", "en/", "--mode", "aligned", "--json").stdout) == [
        LION,
        MILK,
    ]
    tagged = run("tag", "fa/x.txt", "--source", "milk", "--source-tags", "tags", "--json")
    assert first_synsets(tagged.stdout) == [LION]


def test_a_failure_leaves_no_output_and_nothing_is_overwritten(run, tmp_path):
    (tmp_path / "old.jsonl").write_text("kept")
    assert "--force" in run("tag", "texts", "-o", "old.jsonl").stderr
    (tmp_path / "texts/c.tmx").write_text("<tmx>")
    assert "c.tmx: line 1" in run("tag", "texts", "-o", "old.jsonl", "--force").stderr
    assert "c.tmx: line 1" in run("tag", "texts", "-o", "new.xml").stderr
    assert (tmp_path / "old.jsonl").read_text() == "kept"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old.jsonl", "texts"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.tsv"], "does not exist"),
        (["bank", "--format", "xml"], "needs --output"),
        (["bank", "-o", "out.txt"], "Give --format"),
        (["bank", "--target", "one"], "START:END"),
        (["texts/", "--source", "milk"], "a folder of files"),
    ],
)
def test_bad_arguments_are_named(run, arguments, message):
    result = run("tag", *arguments)
    assert result.exit_code
    assert message in result.stderr


def test_the_default_beats_the_baselines_in_english(run):
    """Its few weights were fitted on this data, so this guards against faults and measures nothing."""
    figures = json.loads(
        run("evaluate", "senses", shared("data/gold/english-wsd/dev.data.xml"), "--json").stdout
    )
    f1 = {row["method"]: row["all"]["f1"] for row in figures["methods"]}
    assert f1["first-sense"] == pytest.approx(64.9, abs=0.3)
    assert f1["random"] < f1["lesk"] < f1["first-sense"] < 71 < f1["default"]
