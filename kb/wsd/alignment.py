"""Which parts of a text and of its counterpart translate each other, if any do."""

import re
from collections.abc import Sequence

from kb.errors import BadInput

Spans = Sequence[tuple[int, int]]

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
#: A translation is rarely longer or shorter than its source by more than this factor.
_STRETCH = 2.5
#: A longer line is a paragraph or a page, whose length says little about whether it is a translation.
_LONGEST_LINE = 600


def align(
    source: str, source_sentences: Spans, target: str, target_sentences: Spans, certain: bool
) -> tuple[Spans, Spans] | None:
    """Segments of both texts, in step: their sentences or their lines. None if they seem only comparable.

    If the texts are `certain` to be translations and have no such segments, that is an error.
    """
    lines = [match.span() for match in _LINE.finditer(source)], [m.span() for m in _LINE.finditer(target)]
    sentences = source_sentences, target_sentences
    if len(source_sentences) == len(target_sentences) and _alike(*sentences):
        return sentences
    if len(lines[0]) == len(lines[1]):
        short = all(end - start <= _LONGEST_LINE for start, end in lines[0])
        # Translators split or join a sentence now and then.
        close = abs(len(source_sentences) - len(target_sentences)) <= max(1, len(lines[0]) / 4)
        if certain or (short and close and _alike(*lines)):
            return lines
    if not certain:
        return None
    if len(source_sentences) == len(target_sentences):
        return sentences
    if min(map(len, lines)) <= 1:
        return [(0, len(source))], [(0, len(target))]
    raise BadInput(
        f"The texts are not aligned: the source has {len(lines[0])} lines and {len(source_sentences)} "
        f"sentences, and the target {len(lines[1])} and {len(target_sentences)}. Put each sentence and its "
        "translation on lines of the same number, or choose the mode comparable."
    )


def _alike(source: Spans, target: Spans) -> bool:
    """Whether nearly all segments are about as long as their counterparts. Short ones vary more."""
    ratios = [(b - a + 10) / (d - c + 10) for (a, b), (c, d) in zip(source, target, strict=True)]
    return sum(1 / _STRETCH <= ratio <= _STRETCH for ratio in ratios) >= 0.9 * len(ratios)
