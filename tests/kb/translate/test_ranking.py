import re

import pytest

from kb.text.normalize import fold
from kb.translate.information import mutual_information


@pytest.mark.parametrize("method", ["default", "mi"])
def test_the_papers_phrase(lexicon, method):
    phrase = lexicon.translate("nuclear talks resumption", method=method).phrase
    assert re.fullmatch("(ازسرگیری|تجدید)(مذاکرات|مذاکره|گفتگو)(هستهای|اتمی)", fold(phrase))


def test_candidates_show_their_counts(lexicon):
    nuclear, talks = lexicon.translate("nuclear talks").tokens
    assert (talks.start, talks.end) == (8, 13)
    (pair,) = nuclear.candidates[0].evidence.pairs
    assert pair.mi == mutual_information(pair.f_x, pair.f_y, pair.f_xy, pair.n) > 0
    scores = [candidate.score for candidate in talks.candidates]
    assert scores == sorted(scores, reverse=True)


def test_without_context_sense_and_lemma_order_decide(lexicon):
    assert lexicon.translate("dog").phrase == "سگ"
    assert lexicon.translate("شیر").phrase == "milk"


def test_an_unknown_word_passes_through_marked(lexicon):
    translation = lexicon.translate("qzxv dog")
    assert [token.unknown for token in translation.tokens] == [True, False]
    assert "qzxv" in translation.phrase


@pytest.mark.parametrize("text", ["", " ", "🙂", "the of", "..."])
def test_text_without_content_gets_a_normal_reply(lexicon, text):
    assert not any(token.candidates for token in lexicon.translate(text).tokens)
