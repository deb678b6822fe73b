"""Group the tokens of a text into sentences."""

import re
from collections.abc import Iterator, Sequence

from kb.text.normalize import normalize
from kb.text.tokens import Token

_STOP = re.compile("[.!?؟…۔]")
_LINE_BREAK = re.compile("\r\n|[\n\r\u2028\u2029]")
#: What a sentence keeps of the gap after its last word: all up to a space, and stops after spaces.
_CLOSING = re.compile(r"[^\s(\[«“]*(?:[ \xa0]+[.!?؟…۔»”)\]]+[\"']*)*")
_OPENING = "([«“‘\"'"
_ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "st", "jr", "sr", "vs", "gen", "gov", "sen", "rev", "mt", "cf", "fig"}
)


def split_sentences(text: str, tokens: Sequence[Token]) -> Iterator[tuple[int, int, Sequence[Token]]]:
    """The start, end and tokens of each sentence. Its punctuation is within its offsets."""
    first = end = 0
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        gap = text[token.end : following.start if following else None]
        if following is None or (gap != " " and _ends_sentence(token.text, gap, following.text)):
            start = end + len(text[end : tokens[first].start].rstrip(_OPENING))
            closing = _CLOSING.match(gap)
            end = token.end + (closing.end() if closing else 0)
            yield start, end, tokens[first : at + 1]
            first = at + 1


def split_clauses(text: str, tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """The runs of tokens that no punctuation parts."""
    first = 0
    for at in range(1, len(tokens)):
        gap = text[tokens[at - 1].end : tokens[at].start]
        if gap != " " and normalize(gap).strip("\u200c "):
            yield tokens[first:at]
            first = at
    if tokens:
        yield tokens[first:]


def _ends_sentence(before: str, gap: str, after: str) -> bool:
    breaks = len(_LINE_BREAK.findall(gap))
    # A single line break before a small letter only wraps a line.
    if breaks > 1 or (breaks and not after[0].islower()):
        return True
    if not _STOP.search(gap) or after[0].islower():
        return False
    if gap.rstrip() == ".":
        is_initial = len(before) == 1 and before.isalpha() and before != "I"
        # Persian typists often leave out the space after a stop; in Latin script that is a name: ASP.NET.
        return not (is_initial or before.lower() in _ABBREVIATIONS or (gap == "." and after.isascii()))
    return True
