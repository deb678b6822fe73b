import pytest

from kb.text.sentences import split_sentences
from kb.text.tokens import tokenize


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. J. Smith paid $3.50 in the U.S. yesterday.", '"Why?" she asked.', "(Nobody knew.)"],
        ["A line that\nwraps."],
        ["او آمد.", "چرا ؟", "«نمی‌دانم!»", "ساعت ۲.۵ است"],
        [],
    ],
)
def test_sentences_keep_their_punctuation(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end, _ in split_sentences(text, tokenize(text))] == sentences


@pytest.mark.parametrize("text", ["او آمد.ما رفتیم", "عنوان\r\nمتن خبر", "a title\n\nthe text"])
def test_sentences_end_without_a_space_or_without_a_stop(text):
    assert len(list(split_sentences(text, tokenize(text)))) == 2
