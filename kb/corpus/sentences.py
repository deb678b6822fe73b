"""Cut a paragraph into sentences by the analyser's rule, looking only around its stops."""

import re
from collections.abc import Iterator

from kb.text.sentences import split_sentences
from kb.text.tokens import tokenize

#: A longer run without a stop is cut at a space.
MAX_SENTENCE_LENGTH = 2000

_STOPS = re.compile(r"[.!?؟…۔]\W*")
_LETTER = re.compile(r"[^\W\d_]")
#: Enough to hold an abbreviation, or to show that a word is none.
_CONTEXT = 8


def sentences(paragraph: str) -> list[str]:
    """Those without a letter are left out.

    >>> sentences("Dr. Smith paid 3.5 euros. Why? 12.")
    ['Dr. Smith paid 3.5 euros.', 'Why?']
    """
    found, start = list[str](), 0
    for stop in _STOPS.finditer(paragraph):
        if stop.end() == len(paragraph):
            break
        offset = max(start, stop.start() - _CONTEXT)
        around = paragraph[offset : stop.end() + 2]
        for _, end, tokens in split_sentences(around, tokenize(around)):
            if tokens[-1].start <= stop.start() - offset < end <= stop.end() - offset:
                found += _short(paragraph[start : offset + end])
                start = offset + end
    found += _short(paragraph[start:])
    return [sentence.strip() for sentence in found if _LETTER.search(sentence)]


def _short(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > MAX_SENTENCE_LENGTH:
        end = start + MAX_SENTENCE_LENGTH
        end = text.rfind(" ", start + MAX_SENTENCE_LENGTH // 2, end) + 1 or end
        yield text[start:end]
        start = end
    yield text[start:]
