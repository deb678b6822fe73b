import runpy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loaders.evaluation.parallel import read_parallel
from loaders.evaluation.scoring import Reference, content_words, shuffled, spelling_key
from tests.support import shared


@pytest.fixture(scope="module")
def definition():
    return runpy.run_path(shared("scoring.py"))


@pytest.mark.parametrize(
    ("lemma", "translation", "found"),
    [
        ("کتاب", "كتاب‌هايشان را بردند", True),
        ("هسته‌ای", "انرژی هسته ای", True),
        ("استفاده کردن", "از آن استفاده می‌شود", True),
        ("کردن", "چه کردند؟", True),
        ("رفتن", "نمی‌رفتند", True),
        ("رفتن", "می‌رود", False),
        ("کار", "کارخانه", False),
        ("آب معدنی", "آب سرد", False),
        ("از", "از خانه", False),
    ],
)
def test_a_lemma_is_found_in_its_inflections_only(lemma, translation, found):
    assert (lemma in Reference(translation)) is found


def test_agrees_with_the_definition_on_real_translations(definition):
    pairs = read_parallel(shared("data/parallel/tico19.tsv"))
    for pair in pairs:
        ours, theirs = content_words(pair.en), definition["content_words"](pair.en)
        assert [match.span() for match in ours] == [match.span() for match in theirs]
    outcomes = set()
    for pair in pairs[::100]:
        reference = Reference(pair.fa)
        for word in pair.fa.split():
            for lemma in word, word[:-1], word[:-2], word[:-1] + "ن", word[3:] + "ن", f"{word} کردن":
                outcomes.add(found := lemma in reference)
                assert found == definition["in_reference"](lemma, pair.fa), lemma
    assert outcomes == {True, False}


def test_agrees_with_the_definition_on_its_word_lists(definition):
    assert content_words(" ".join(definition["ENGLISH_FUNCTION_WORDS"])) == []
    for word in definition["PERSIAN_FUNCTION_WORDS"] | definition["LIGHT_VERBS"]:
        assert f"{word} کتاب" in Reference("کتاب")


PIECES = (
    "رفت رفتن کرد کردن دن کتاب آب ن می ها ان ات گان تر ترین ی ای یی ش شان تان ه اند است ام م ید ند ك ئ ۀ ء"
)
TEXT = st.lists(st.sampled_from([*PIECES.split(), " ", "\u200c", "\u064e", "،"]), max_size=4).map("".join)


@settings(max_examples=300)
@given(TEXT, TEXT, TEXT, st.sampled_from(["", "ن", " کردن"]))
def test_agrees_with_the_definition_on_made_up_words(definition, before, stem, after, ending):
    lemma, translation = stem + ending, before + stem + after
    assert spelling_key(translation) == definition["key"](translation)
    assert (lemma in Reference(translation)) == definition["in_reference"](lemma, translation)


@pytest.mark.parametrize("size", [2, 3, 50])
def test_shuffling_leaves_nothing_in_place(size):
    moved = shuffled(range(size))
    assert sorted(moved) == list(range(size))
    assert all(place != item for place, item in enumerate(moved))
    assert moved == shuffled(range(size))
