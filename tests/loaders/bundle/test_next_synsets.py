import shutil

import pytest
from click.testing import CliRunner

from kb.errors import SourceError
from kb.model import Lexicon, Relation, Sense, Source, Synset
from kb.resources import data_path
from loaders import wordnet30
from loaders.bundle.next_synsets import Work, main

SENSES = {
    "root": Sense("thingumabob", 2),
    "rare": Sense("otter", 1),
    "second": Sense("house", 2),
    "common": Sense("house", 1),
    "obscure": Sense("zymurgy", 1),
    "symbol": Sense("As", 1),
    "tagged": Sense("a", count=2),
    "often": Sense("b", count=9),
    "core": Sense("c", count=1),
    "done": Sense("d", count=99),
    "parent": Sense("e"),
}
SYNSETS = [Synset(name, "n", [sense], ili=f"i-{name}") for name, sense in SENSES.items()]
UP = [Relation("done", "instance_hypernym", "parent"), Relation("parent", "hypernym", "root")]
WORDNET = Source("wn30", "test", [Lexicon(wordnet30.INFO, SYNSETS)], UP)


def test_the_order_is_core_then_tags_then_first_senses_then_hypernyms():
    queue = Work(WORDNET, ["done"]).queue(["i-core"])
    assert list(queue) == ["core", "often", "tagged", "common", "rare", "parent", "root"]


def test_a_withdrawn_id_is_not_offered_again():
    assert "often" not in Work(WORDNET, [], ["often"]).queue()


def test_an_unknown_core_id_is_refused():
    with pytest.raises(SourceError, match="i-nothing"):
        Work(WORDNET, []).queue(["i-nothing"])


def test_the_command_prints_what_a_writer_reads(home, tmp_path, monkeypatch):
    data = shutil.copytree(data_path(), tmp_path / "data", symlinks=True)
    monkeypatch.setenv("VAZHEH_DATA", str(data))
    (data / "fa" / "synsets" / "noun.animal.tsv").unlink()
    (tmp_path / "core.tab").write_text("# core\n02084071-n\tdog\n07844042-n\n")
    result = CliRunner().invoke(main, ["--core", str(tmp_path / "core.tab"), "--limit", "2"])
    _, dog, second = (line.split("\t") for line in result.stdout.splitlines())
    assert dog[:4] == ["02084071-n", "noun.animal", "core", "dog, domestic dog, Canis familiaris"]
    assert dog[5:] == ["the dog barked all night", "canine, canid; domestic animal, domesticated animal"]
    assert second[2].startswith("semcor")


def test_the_command_counts_words_with_no_sense(home, tmp_path):
    (tmp_path / "text.txt").write_text("سگ‌ها و کمربند در dog ۱۲\nكمربند با نعنا\nكمربند با نعنا", "utf-8")
    assert (
        CliRunner().invoke(main, [str(tmp_path / "text.txt")]).stdout == "word\tcount\nکمربند\t2\nنعنا\t1\n"
    )
