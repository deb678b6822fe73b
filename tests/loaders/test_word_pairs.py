import json

import pytest

from kb import SourceError
from loaders.word_pairs import read_word_pairs
from tests.support import shared


@pytest.mark.parametrize(
    "text",
    [
        "dog\tcat\t7.5\nشیر\tice cream\t2\n",
        "#id;word1;word2;score;\n0;dog;cat;7,5;\n\u202a\u202c1;شير;ice cream;۲;\n",
        "Mine\r\n\r\nFirst,Second,POS,Human (mean),SD\r\ndog,cat,N,7.5,1\r\n,,,,\r\nشیر,ice cream,N,2,1",
        "Score,Word 1,,Word 2\n7.5,dog,,cat\n2,شیر,,ice cream\n",
        'dog cat 7.5\nشیر  "ice cream" 2\n',
    ],
)
def test_layouts_read_alike(tmp_path, text):
    (tmp_path / "pairs").write_text(text, "utf-16")
    assert read_word_pairs(tmp_path / "pairs", rated=True) == [("dog", "cat", 7.5), ("شیر", "ice cream", 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no rows"), ("a,b\n", "no rows"), ("x,y,1\n\nx,y,high\n", "line 3 should have")],
)
def test_faults_are_named(tmp_path, text, message):
    (tmp_path / "pairs").write_text(text)
    with pytest.raises(SourceError, match=message):
        read_word_pairs(tmp_path / "pairs", rated=True)


def test_the_evaluation_counts_unknown_pairs_as_unrelated(home, vazheh, tmp_path):
    (tmp_path / "set.csv").write_text("dog,puppy,9\ndog,cat,7\ndog,money,1\ndog,zzz,10\n")
    [result] = json.loads(
        vazheh("evaluate", "similarity", tmp_path / "set.csv", "-m", "path", "--json").stdout
    )
    assert (result["known_pairs"], result["unknown_words"]) == (3, ["zzz"])
    path, baseline = result["correlations"]
    assert (path["all_pairs"], path["known_pairs"]) == pytest.approx((-0.2, 1))
    assert "baseline" in baseline["measure"]


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_the_measures_follow_people_s_ratings(lexicon, vazheh, lang):
    gold = shared(f"data/gold/similarity/{lang}-rg.dataset")
    [result] = json.loads(vazheh("evaluate", "similarity", gold, "--kb", lexicon.home.path, "--json").stdout)
    *measures, baseline = (found["all_pairs"] for found in result["correlations"])
    assert min(measures) > max(baseline, 0.5)
