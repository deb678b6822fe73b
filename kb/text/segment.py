"""Mend tokens with the lexicon: join a verb to its auxiliary, and part words that ran together."""

import re
from collections.abc import Sequence

from kb.text import persian_verbs, positions
from kb.text.parse import LEMMA
from kb.text.tokens import Token, is_address
from kb.text.vocabulary import Vocabulary
from kb.text.word import Word

_HYPHENATED_PART = re.compile(r"(?:[^‐‑-]|[‐‑-](?=\d))+")
_SPACED_PART = re.compile("[^ \xa0\u200c]+")
_NUMBER_AND_WORD = re.compile(r"(\d+)([^\W\d]{2,})")
#: No letter joins these on the left, so a missing space after one is hard to see.
_UNJOINED = "اآدذرزژو\u200c"
_TRAILING = ("را", "که", "نیز", "و")
_LONGEST_PAIR = 30
#: The least count in the corpus of a word that may be found inside another.
_COMMON = 20
#: The same, where the other is one letter.
_VERY_COMMON = 200


def mend(vocabulary: Vocabulary, text: str, tokens: Sequence[Token]) -> tuple[list[Token], list[Word]]:
    known = vocabulary.words
    mended: list[Token] = []
    words: list[Word] = []
    for token in tokens:
        word = known[token.text]
        if word.key[:1] == "ب" and _has_joined_preposition(vocabulary, token.text, word):
            mended += (
                Token("ب", token.start, token.start + 1),
                Token(token.text[1:], token.start + 1, token.end),
            )
            words += known["به"], known[token.text[1:]]
            continue
        if not word.parses and not word.kind:
            if word.pieces is None:
                word.pieces = _parts(vocabulary, token.text, word) or [(0, len(token.text))]
            for start, end in word.pieces:
                part = token.text[start:end]
                mended.append(Token(part, token.start + start, token.start + end))
                words.append(known[part])
            continue
        if word.is_persian and words and "ه" in words[-1].key and _is_one_verb(words[-1], word):
            start = mended[-1].start
            whole = text[start : token.end]
            if text[mended[-1].end : token.start].isspace() and known[whole].parses:
                mended[-1], words[-1] = Token(whole, start, token.end), known[whole]
                continue
        mended.append(token)
        words.append(word)
    return mended, words


def _has_joined_preposition(vocabulary: Vocabulary, text: str, word: Word) -> bool:
    """به was long written as one letter, joined to its noun: بعنوان، بدست."""
    if word.kind or len(word.key) < 4 or text[0] != "ب" or not text[1].isalpha():
        return False
    if any(parse.usual >= 0.2 for parse in word.parses):
        return False
    return positions.shares(word.key[1:])[0] >= _VERY_COMMON and any(
        parse.form == LEMMA for parse in vocabulary.words[text[1:]].parses
    )


def _is_one_verb(first: Word, second: Word) -> bool:
    if not first.key.endswith(("ده", "ته")) and "خواه" not in first.key:
        return False
    if "خواه" in first.key:
        return persian_verbs.has_auxiliary(first.key[first.key.index("خواه") :] + second.key) and (
            "میخواه" not in first.key and "بخواه" not in first.key
        )
    # In خسته است and ساده بود the first word is an adjective, and its verb, if any, is rarer.
    return any(parse.form == "participle" for parse in first.parses) and persian_verbs.has_auxiliary(
        first.key + second.key
    )


def _parts(vocabulary: Vocabulary, text: str, word: Word) -> list[tuple[int, int]]:
    """The offsets of the words within an unknown one, if there is good reason to see several."""
    if is_address(text):
        return []
    if not word.is_persian:
        return [part.span() for part in _HYPHENATED_PART.finditer(text)]
    if joined := _NUMBER_AND_WORD.fullmatch(text):
        return [joined.span(1), joined.span(2)]
    if " " in text and (word.key.startswith("می") or word.key.endswith("تر")):
        # می is also wine and May, and تر is also wet.
        parts = list(_SPACED_PART.finditer(text))
        if len(parts) == 2 and vocabulary.words[parts[word.key.startswith("می")][0]].parses:
            return [part.span() for part in parts]
    for at in range(1, len(text) - 1) if len(text) <= _LONGEST_PAIR and " " not in text else ():
        if text[at] != "\u200c" and (text[at - 1] in _UNJOINED or text[at:] == "را"):
            left = text[:at].rstrip("\u200c")
            if vocabulary.may_be_word(left) and _stand_apart(
                vocabulary.words[left], vocabulary.words[text[at:]], len(left) < at
            ):
                return [(0, len(left)), (at, len(text))]
    return []


def _stand_apart(left: Word, right: Word, has_half_space: bool) -> bool:
    """A function word beside another word, or two long words. Short and rare ones meet by chance in names."""

    def is_word(word: Word, shortest: int) -> bool:
        is_plain = any(parse.usual >= 0.8 for parse in word.parses[:1])
        return is_plain and len(word.key) >= shortest and positions.shares(word.key)[0] >= _COMMON

    # بی makes compounds.
    if left.kind in ("preposition", "conjunction", "determiner") and left.key != "بی":
        return bool(right.kind) or is_word(right, 3)
    if right.kind == "copula" or right.key in _TRAILING:
        return bool(left.kind) or is_word(left, 3)
    # A half-space between two content words says that they are one compound.
    return not has_half_space and is_word(left, 4) and is_word(right, 4)
