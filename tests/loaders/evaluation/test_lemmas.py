import json
import lzma

import pytest

from kb import SourceError
from loaders.bundle.positions import count_positions
from loaders.evaluation.conllu import TreebankWord, read_conllu
from loaders.evaluation.lemmas import evaluate_lemmas, is_right
from tests.support import shared

ROWS = [
    "1 سگ‌ها سگ NOUN",
    "2-3 پولم _ _",
    "2 پول پول NOUN",
    "3 م من PRON",
    "3.1 را را ADP",
    "4 ژپتوسان ژپتوس NOUN",
    "5 . . PUNCT",
]
SENTENCE = "# text = ...\n" + "".join("\t".join([*row.split(), *"______"]) + "\n" for row in ROWS) + "\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu", (SENTENCE * 2).encode()),
        ("a.conllu", (SENTENCE * 2).replace("\n", "\r\n").encode("utf-16")),
        ("a.conllu.xz", lzma.compress((SENTENCE * 2).strip().encode("utf-8-sig"))),
    ],
    ids=["plain", "windows", "compressed"],
)
def test_a_treebank_gives_its_syntactic_words(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    first, second = read_conllu(tmp_path / name)
    assert first == second
    assert [word.form for word in first] == ["سگ‌ها", "پول", "م", "ژپتوسان", "."]


@pytest.mark.parametrize(("content", "cause"), [("", "no words"), (SENTENCE + "1\tسگ\n", "line 10")])
def test_a_broken_treebank_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.conllu").write_text(content, "utf-8")
    with pytest.raises(SourceError, match=cause):
        read_conllu(tmp_path / "a.conllu")


def test_conventions_for_verbs_do_not_count_as_errors():
    word = TreebankWord("برمی‌گردد", "گشت", "VERB")
    assert [is_right(word, lemma) for lemma in ("برگشتن", "گشت", "برداشتن")] == [True, True, False]


def test_the_command_scores_beside_baselines(home, vazheh, tmp_path):
    (tmp_path / "a.conllu").write_text(SENTENCE, "utf-8")
    result = json.loads(vazheh("evaluate", "lemmas", tmp_path / "a.conllu", "--json").output)
    nouns = {system["name"]: system["accuracy"]["NOUN"] for system in result["systems"]}
    assert (nouns["vazheh"], nouns["the form itself"], result["reached"]) == (2 / 3, 1 / 3, 0.5)
    assert "simplemma" in vazheh("evaluate", "lemmas", tmp_path / "a.conllu").output


def test_lemmas_beat_the_libraries_on_perdt(lexicon):
    result = evaluate_lemmas(lexicon.store, read_conllu(shared("data/gold/ud/fa_perdt-ud-dev.conllu.xz")))
    ours, _, *others = result.systems
    assert all(ours.accuracy[upos] >= other.accuracy[upos] for other in others for upos in ours.accuracy)
    assert result.reached >= 0.87


def test_positions_count_the_starts_of_phrases_and_the_ends_of_sentences():
    counted = count_positions(["کتاب خوب خواند.", "از کتاب خوب خواند، و رفت", "یک کتاب خوب خواند؟"])
    assert counted == [("خواند", 3, 0, 2), ("خوب", 3, 0, 0), ("کتاب", 3, 3, 0)]
