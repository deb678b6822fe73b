import math

import pytest

from kb.graph.gloss_matrix import GlossMatrix
from kb.text.tokens import tokenize
from tests.support import DOG


@pytest.fixture
def store(mini):
    return mini.store


def test_inflections_share_a_column_and_function_words_have_none(store):
    lemma = store.derived(GlossMatrix).lemma
    assert lemma("Geese") == lemma("goose") == store.forms["goose"]
    assert lemma("سگ‌ها") == store.forms["سگ"]
    assert [lemma(word) for word in ("a", "از", "zzzz")] == [None] * 3


def test_rows_hold_the_lemmas_of_each_gloss(store):
    glosses = store.derived(GlossMatrix)
    for row in store.rows("wn30"):
        record = store.record(row)
        words = {glosses.lemma(token.text) for token in tokenize(record.definition)} - {None}
        shown = {glosses.lemma(token.text) for token in tokenize(" ".join(record.examples))} - {None}
        assert set(glosses.examples[[row]].indices) == shown
        own = set(glosses.definitions[[row]].indices) - words
        assert words <= set(glosses.definitions[[row]].indices)
        assert all(row in {store.sense_synset[s] for s in store.senses_of(form)} for form in own)


def test_a_weight_is_the_lemma_s_rarity_in_its_lexicon(store):
    glosses, dog, rows = store.derived(GlossMatrix), store.forms["dog"], store.rows("wn30")
    holders = sum(bool(glosses.definitions[row, dog] or glosses.examples[row, dog]) for row in rows)
    assert glosses.definitions[store.require(DOG), dog] == pytest.approx(math.log((len(rows) + 1) / holders))
