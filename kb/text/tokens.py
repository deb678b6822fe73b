"""Split text into words, with offsets in code points of the text as it was given."""

from functools import partial
from typing import NamedTuple

import regex

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*"
_INVISIBLE = r"[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
# The hyphen of a name with a number, such as F-16.
_NUMBERED = r"[‐‑-](?=\d)(?<=\p{Lu}\p{Ll}{0,12}.)"
# Half-spaces and direction marks join Persian word parts; apostrophes and hyphens join Latin ones.
_JOINER = rf"{_INVISIBLE}+|['’‐‑-](?=\p{{Latin}})|{_NUMBERED}|(?<=\d)[.,٫٬](?=\d)"
_SPACE = r"\u200c?[ \xa0]\u200c?"
_KASHIDA = "\u0640"
_YEH = "[یيى]"
_PRONOUN = "[متش](?:[او]ن)?"
# Affixes that are often typed after a full space, and are seldom words.
_PREFIX = rf"ن?م{_YEH}{_SPACE}(?=[\u0622-\u06cc]{{2}})"
_SUFFIX = (
    rf"(?<=[\u0622-\u06cc]{{2}}){_SPACE}"
    rf"(?:ها(?:{_YEH}?{_PRONOUN}|[یيىئ]?{_YEH})?|تر(?:{_YEH}ن?)?"
    rf"|(?<=\w\w[هیي]{_SPACE})(?:ا(?:{_YEH}[مد]?|ند|[متش])|{_YEH}))(?![\p{{L}}\p{{M}}\u200c])"
)
#: A web or e-mail address, without the punctuation after it.
_ADDRESS = r"(?:https?://|www\.)[^\s<>«»\"]*[\w/]|[\w.+-]{1,64}@[A-Za-z0-9-]++\.[A-Za-z0-9.-]*[A-Za-z]"
# The first branch is only a short cut.
_WORD = regex.compile(
    rf"[A-Za-z]++(?=[ ,;)]|\. )|(?=[A-Za-z])(?:{_ADDRESS}|(?:[A-Za-z]\.|[A-Z][a-z]\.){{2,8}}(?!\w))"
    rf"|(?:{_PREFIX})?{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*(?:{_SUFFIX}){{0,3}}"
)


class Token(NamedTuple):
    text: str
    start: int
    end: int


# A named tuple's own constructor is Python code, and takes as long as finding the word.
_token = partial(tuple.__new__, Token)


def split_words(text: str) -> list[str]:
    """A Persian affix that was typed apart, as in می روم and کتاب ها, stays with its word.

    >>> split_words("A well-known COVID-19 fact, isn’t it?")
    ['A', 'well-known', 'COVID-19', 'fact', 'isn’t', 'it']
    """
    words: list[str] = _WORD.findall(text)
    # A kashida counts as a letter, but by itself it is a dash.
    return [word for word in words if word.strip(_KASHIDA)] if _KASHIDA in text else words


def is_address(word: str) -> bool:
    return "/" in word or "@" in word or word.startswith("www.")


def tokenize(text: str) -> list[Token]:
    """The words with their offsets. No letter lies between two words, so each is where it is next found."""
    end = 0
    return [
        _token((word, start := text.find(word, end), end := start + len(word))) for word in split_words(text)
    ]
