"""How often a Persian word is a noun, an adjective or a verb, judged by where it stands in untagged text.

A noun often opens a phrase: it follows a preposition, a determiner or punctuation. An adjective follows its
noun, and a finite verb closes its clause.
"""

from functools import cache

from kb.resources import data_path

TABLE = "morphology/positions.tsv"

#: How often a typical noun and adjective open a phrase, and a verb and any other word end a sentence.
_NOUN_OPENS, _ADJECTIVE_OPENS = 0.36, 0.03
_VERB_CLOSES, _OTHER_CLOSES = 0.45, 0.02


@cache
def _counts() -> dict[str, str]:
    """Each word's numbers are left as text, which loads quicker and takes less memory."""
    return dict(line.split("\t", 1) for line in data_path(TABLE).read_text("utf-8").splitlines()[1:])


def shares(key: str) -> tuple[int, dict[str, float]]:
    """How often a folded word was seen, and its estimated shares as `n`, `a` and `v`."""
    if (row := _counts().get(key)) is None:
        return 0, {}
    count, opening, closing = map(int, row.split("\t"))
    verb = _between(closing / count, _OTHER_CLOSES, _VERB_CLOSES)
    noun = min(_between(opening / count, _ADJECTIVE_OPENS, _NOUN_OPENS), 1.02 - verb)
    return count, {"n": noun, "a": max(0.02, 1 - noun - verb), "v": verb}


def _between(rate: float, low: float, high: float) -> float:
    return min(1, max(0.02, (rate - low) / (high - low)))
