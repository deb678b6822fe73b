import pytest

import loaders
from kb import BadInput, KnowledgeBase, SourceError
from loaders.evaluation.gold_senses import read_gold
from loaders.evaluation.senses import evaluate_senses
from tests.support import shared

LOOSE = """<text id=d0>
<sentence id="d00.s00">
<instance id="a" lemma = "شیر" pos="NOUN">شیر</instance>
<wf lemma="&" pos="Con">&</wf>
<instance id="a" lemma = "سگ" pos="NOUN">سگها</instance>
<instance id="c" lemma = "ناشناس" pos="V2">ناشناس</instance>
<instance id="d" lemma = "توله" pos="NOUN">توله</instance>
</sentence>
"""


def gold(tmp_path, keys):
    (tmp_path / "x.xml").write_text(LOOSE, "utf-8")
    (tmp_path / "x.key").write_text(keys, "utf-8")
    return read_gold(tmp_path / "x.xml", tmp_path / "x.key")


def test_precision_and_recall_on_keys_that_agree_by_position(home, farsnet_file, tmp_path):
    documents = gold(tmp_path, 'id="w" 2\nid="x" 9 1\n\nid="y" 3\nid="z" 1\n')
    with KnowledgeBase.open(home) as lexicon, pytest.raises(BadInput, match="add FarsNet"):
        evaluate_senses(lexicon.store, documents, ["default"])
    with loaders.build([farsnet_file], home) as lexicon:
        figures = evaluate_senses(lexicon.store, documents, ["first-sense"])
    (row,) = figures.methods
    assert (figures.lexicon, figures.targets, figures.unreachable) == ("farsnet", 4, 2)
    assert (row.all.precision, row.all.recall, row.all.f1) == (66.7, 50, 57.1)


def test_keys_of_another_corpus_are_refused(tmp_path):
    with pytest.raises(SourceError, match="neither by id nor by position"):
        gold(tmp_path, "x 1\n")


def test_the_sbu_corpus_is_read_whole():
    name = "data/gold/sbu/SBU-WSD-Corpus.tuningset"
    documents = read_gold(shared(f"{name}.data.xml"), shared(f"{name}.gold.key.txt"))
    assert (len(documents), sum(len(document.targets) for document in documents)) == (3, 483)
    sentences = [sentence for document in documents for sentence in document.sentences()]
    assert [s.text[t.start : t.end] for s in sentences for t in s.targets] == [
        d.text[t.start : t.end] for d in documents for t in d.targets
    ]
