"""Split text into words, with offsets in code points of the text as it was given."""

from typing import NamedTuple

import regex

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*"
# Half-spaces and direction marks join Persian word parts; apostrophes and hyphens join Latin ones.
_WORD = regex.compile(rf"{_LETTERS}(?:(?:[\u200c-\u200f]+|['’‐‑-](?=\p{{Latin}})|[.,٫](?=\d)){_LETTERS})*")


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """
    >>> [token.text for token in tokenize("A well-known fact, isn’t it?")]
    ['A', 'well-known', 'fact', 'isn’t', 'it']
    """
    return [Token(match[0], *match.span()) for match in _WORD.finditer(text)]
