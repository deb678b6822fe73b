from concurrent.futures import ThreadPoolExecutor

import pytest

import loaders
from kb import BadInput, KnowledgeBase, LimitExceeded, Limits, NotFound
from kb.classify.records import NewExample
from tests.examples_support import MONEY, RIVER, bank_examples, example


def test_an_occurrence_is_stored_once_however_it_is_typed(kb):
    first = kb.add_examples([example("یک لیوان شیر", "milk", "شیر")] * 2)
    again = kb.add_examples([example(" يك  ليوان شير", "milk", "شير")])
    assert (first.added, first.unchanged, again.added, again.ids) == (1, 1, 0, first.ids[:1])
    assert kb.examples("شير").total == kb.edits.revision() == 1


def test_correct_delete_and_page(banks):
    first, second = banks.examples("Bank", limit=5), banks.examples("bank", offset=10)
    assert (first.total, first.next, len(second.examples), second.next) == (12, 5, 2, None)
    assert [(x.label, x.examples) for x in first.labels] == [(MONEY, 6), (RIVER, 6)]
    id = first.examples[0].id
    assert banks.correct_example(id, "bank%1:17:01::").label == RIVER
    with pytest.raises(NotFound):
        banks.delete_examples([id, "example-0"])
    assert banks.examples(label=RIVER).total == 7
    assert banks.delete_examples([id]).deleted == 1
    assert banks.examples().total == 11


def test_a_seeded_label_never_replaces_the_users(kb):
    def send(label, origin):
        kb.add_examples([example("a bank", label, origin=origin)])
        return [(x.label, x.origin) for x in kb.examples().examples]

    assert send(RIVER, "transfer") == [(RIVER, "transfer")]
    assert send(RIVER, "user") == send(MONEY, "semcor") == [(RIVER, "user")]
    assert send(MONEY, "user") == [(MONEY, "user")]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (NewExample("a bank", 2, 9, label="x"), "no span"),
        (NewExample("a bank", -1, 3, label="x"), "no span"),
        (NewExample("a bank", 1, 2, label="x"), "no word"),
        (NewExample("🏦 the bank here", 7, 11, label="x", lemma="bank"), "cuts through"),
        (NewExample("the bank", 0, 3, label="x", lemma="bank"), "no form of"),
        (NewExample("a bank", 2, 6, label=" "), "no label"),
        (NewExample("a bank", 2, 6, label="wn30-99999999-n"), "no synset"),
        (NewExample("a bank", 2, 6, label="fa-x99999-n"), "no synset"),
        (NewExample("a bank \ud800", 2, 6, label="x"), "Unicode"),
    ],
)
def test_a_bad_row_refuses_the_whole_batch(kb, bad, cause):
    with pytest.raises(BadInput, match=f"Row 13.*{cause}"):
        kb.add_examples([*bank_examples(), bad])
    assert kb.examples().total == 0


def test_free_text_and_a_missing_lemma(kb):
    kb.add_examples(
        [NewExample("two banks", 4, 9, label="river-side"), NewExample("a bank", 2, 6, label="i1")]
    )
    assert [(x.lemma, x.synset) for x in kb.examples().examples] == [("bank", False)] * 2


def test_the_limit_counts_what_is_stored(home):
    with KnowledgeBase.open(home, Limits(max_examples=12)) as kb:
        kb.add_examples(bank_examples())
        assert kb.add_examples(bank_examples()).unchanged == 12
        with pytest.raises(LimitExceeded, match="max_examples"):
            kb.add_examples([example("one more bank", "x")])


def test_writers_at_once_lose_nothing(kb):
    with ThreadPoolExecutor(6) as pool:
        added = list(pool.map(lambda x: kb.add_examples([x]).added, bank_examples() * 2))
    assert sum(added) == kb.examples().total == 12


def test_examples_outlive_their_synsets_and_classifiers_follow(home, farsnet_file):
    labels = ["farsnet-1", "farsnet-4", "pet", "toy"]
    with loaders.build([farsnet_file], home) as kb:
        kb.add_examples([example(f"dog {label} {n}", label, "dog") for label in labels for n in "xy"])
        id = kb.train("dog", "knn").id
    with loaders.remove("farsnet", home) as kb:
        assert [x.label for x in kb.examples().examples if x.gone] == sorted(labels[:2] * 2)
        retrained = kb.classifier(id)
        assert ([x.label for x in retrained.labels], retrained.stale) == (labels[2:], False)
    with loaders.build([farsnet_file], home) as kb:
        assert not any(x.gone for x in kb.examples().examples)
        assert [x.label for x in kb.classifier(id).labels] == labels
