import io
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import loaders
from kb import BadInput, KnowledgeBase, NotFound
from kb.classify import training
from kb.classify.validation import Dataset, cross_validate
from kb.wsd.results import Target
from loaders.steps import classify as step
from tests.examples_support import MONEY, RIVER, TEXTS, bank_examples, example, target

WET = target("Muddy water covered the bank.")
LION, MILK = "fa-02129165-n", "fa-07844042-n"


@pytest.mark.parametrize("method", ["knn", "naive-bayes", "linear", None])
def test_a_classifier_labels_new_text_and_says_why(banks, method):
    trained = banks.train("bank", method)
    assert trained.accuracy > trained.baseline == 0.5
    assert np.sum(trained.confusion) == trained.examples == trained.origins["user"] == 12
    assert bool(trained.trials) == (method is None)
    wet, dry = banks.classify(trained.id, [WET, target("A bank loan costs money.")]).results
    assert (wet.labels[0].label, dry.labels[0].label) == (RIVER, MONEY)
    assert sum(x.score for x in wet.labels) == pytest.approx(1, abs=1e-5)
    if trained.method == "knn":
        assert wet.neighbours[0].text == TEXTS[RIVER][3]
    else:
        assert {"muddy", "water"} & {clue.word for clue in wet.words}


def test_a_refusal_says_what_is_missing(kb):
    for new, message in (
        ([], "no examples"),
        (bank_examples()[:3], "only one label.*2 of a second label"),
        (bank_examples()[6:7], f"too few examples.*1 more of '{RIVER}'"),
    ):
        kb.add_examples(new)
        with pytest.raises(BadInput, match=message):
            kb.train("bank")
    with pytest.raises(BadInput, match="context"):
        kb.train("bank", context=0)


def test_another_reader_sees_each_change_at_once(banks, home):
    with KnowledgeBase.open(home) as other:
        assert other.lookup("bank").classifiers == []
        id = banks.train("bank", "knn").id
        assert [x.id for x in other.lookup("banks").classifiers + other.describe(RIVER).classifiers] == [
            id,
            id,
        ]
        assert other.classify(id, [WET]).results[0].labels[0].label == RIVER
        banks.add_examples(bank_examples(RIVER, MONEY))
        assert other.classifier(id).stale
        assert banks.train("bank", "knn").id == id
        assert not other.classifier(id).stale
        assert other.classify(id, [WET]).results[0].labels[0].label == MONEY
        banks.delete_classifier(id)
        with pytest.raises(NotFound):
            other.classify(id, [WET])


def test_a_model_is_arrays_and_needs_only_numpy(banks, home):
    banks.train("bank", "linear")
    ((blob,),) = banks.edits.query("SELECT model FROM classifiers")
    assert all(array.dtype.kind in "biuf" for array in np.load(io.BytesIO(blob), allow_pickle=False).values())
    script = """if True:
        import sys, kb
        from kb.classify.records import Occurrence
        opened = kb.KnowledgeBase.open()
        assert opened.lookup("bank").classifiers and "numpy" not in sys.modules
        opened.classify("bank", [Occurrence("river bank", 6, 10)])
        assert not {"sklearn", "scipy"} & sys.modules.keys()
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_new_analyser_retrains_without_touching_the_edits(banks, home, monkeypatch):
    id, revision = banks.train("bank", "knn").id, banks.edits.revision()
    calls, version = [], step.version
    monkeypatch.setattr(step, "version", lambda lexicons: version(lexicons) + "new")
    monkeypatch.setattr(training, "pack", lambda *x, pack=training.pack: calls.append(len(x[2])) or pack(*x))
    with loaders.build([], home) as rebuilt:
        assert (calls[-1], rebuilt.edits.revision()) == (12, revision)
        assert rebuilt.classify(id, [WET]).results[0].labels[0].label == RIVER


def test_random_labels_score_no_better_than_chance(kb):
    """Neither the choice of a method nor two uses in one text may leak a label."""
    rng, new = random.Random(1), []
    for _ in range(100):
        text, label = (
            " ".join(["bank", *(f"w{rng.randrange(9999)}" for _ in range(5)), "banks"]),
            rng.choice("ab"),
        )
        twin = example(text, label, "banks")
        twin.lemma = "bank"
        new += example(text, label), twin
    kb.add_examples(new)
    assert kb.train("bank").accuracy < 0.62


def test_no_choice_sees_the_fold_that_scores_it(banks):
    data, seen = Dataset(banks.store, banks.examples().examples), Counter()
    candidate = training.candidates(training.Recipe("bank", "knn"))[0]
    cross_validate(data, data.rows, lambda rows: seen.update(rows.tolist()) or candidate)
    assert seen == dict.fromkeys(range(12), 4)


def tagged(kb, text="Muddy water covered the river bank."):
    found = target(text)
    best = kb.disambiguate(text, targets=[Target(found.start, found.end)]).tokens[0].senses[0]
    return best.synset, "classifier" in [reason.signal for reason in best.evidence]


def test_the_tagger_follows_a_classifier_of_synsets(kb):
    assert tagged(kb) == (RIVER, False)
    kb.add_examples(bank_examples("dry", "wet"))
    kb.train("bank", "naive-bayes")
    assert tagged(kb) == (RIVER, False)
    kb.add_examples(bank_examples(RIVER, MONEY))
    kb.train("bank", "naive-bayes")
    assert tagged(kb) == (MONEY, True)


def test_the_tagger_ignores_a_classifier_that_does_not_beat_its_baseline(kb):
    kb.add_examples([example(f"river bank x{n}", MONEY if n > 1 else RIVER) for n in range(12)])
    trained = kb.train("bank", "naive-bayes")
    assert trained.accuracy <= trained.baseline
    assert tagged(kb) == (RIVER, False)


def test_built_in_examples_join_only_labels_of_their_own(kb):
    own = [example(f"شیر {text}", label, "شیر") for label, text in ((LION, "غرید"), (MILK, "جوشید"))]
    kb.add_examples(own)
    assert kb.train("شیر", "knn").origins == {"model-written": 124, "user": 2}
    kb.add_examples([example(f"{n} شیر {label}", label, "شیر") for label in ("a", "b") for n in range(2)])
    assert kb.train("شیر", "knn").origins == {"user": 6}
    assert [x.built_in for x in kb.classifiers("شير").classifiers] == [False, True, True]
    assert kb.classifiers("مهر").classifiers == []
    assert all(x.gone for x in kb.examples("مهر", built_in=True).examples)
