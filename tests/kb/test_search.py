import random

import pytest

from kb import LimitExceeded
from kb.search import complete, search
from kb.text.complete import SHOWN
from kb.text.keyboard import retyped
from kb.text.normalize import fold


def completions(lexicon, typed):
    return [item.lemma for item in complete(lexicon, typed).completions]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (";jhf", "کتاب"),
        ("Hshk", "آسان"),
        ("mkfi", "پنبه"),
        ("\\kfi", "پنبه"),
        ("Nvoj", "درخت"),
        ("صشفثق", "water"),
    ],
)
def test_text_in_the_wrong_layout_is_recovered(lexicon, typed, meant):
    found = search(lexicon, typed)
    assert (found.word.word, found.typed) == (meant, typed) and found.word.senses


def test_a_real_word_is_never_retyped(lexicon):
    assert lexicon.synsets(retyped("fan")[0]) or lexicon.synsets(retyped("ad")[0])
    assert [search(lexicon, word).typed for word in ("fan", "ad", "شیر")] == [None] * 3


def test_a_slip_that_is_a_word_in_the_other_layout_keeps_its_suggestions(lexicon):
    found = search(lexicon, "mikl")
    assert found.typed and "milk" in found.suggestions


def test_retyping_twice_gives_the_text_back():
    chance = random.Random(3)
    for _ in range(200):
        keys = "".join(chance.choices("abcdefghijklmnopqrstuvwxyz;',[]", k=6))
        assert retyped(retyped(keys)[0]) == [keys]


def test_the_word_itself_comes_first_and_then_common_ones(lexicon):
    assert completions(lexicon, "ban")[0] == "ban" and "bank" in completions(lexicon, "ban")
    assert completions(lexicon, "كتا")[0] == completions(lexicon, ";jh")[0] == "کتاب"
    assert all(lemma.startswith("take ") for lemma in completions(lexicon, "take "))
    assert complete(lexicon, "milk").completions[0].equivalent == "شیر"
    assert completions(lexicon, "") == completions(lexicon, "qqqqq") == []
    with pytest.raises(LimitExceeded):
        complete(lexicon, "a" * 501)


def test_completions_are_all_the_lemmas_with_the_prefix_if_there_are_few(lexicon):
    keys = {fold(lemma) for synset in lexicon.all_synsets("fa") for lemma in synset.lemmas}
    for key in random.Random(4).sample(sorted(keys), 50):
        expected, found = {x for x in keys if x.startswith(key[:4])}, completions(lexicon, key[:4])
        assert len(found) == min(SHOWN, len(expected)) and set(map(fold, found)) <= expected
