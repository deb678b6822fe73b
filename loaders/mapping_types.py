"""What the type of a mapping to WordNet says about the strength of its link."""

import re

from kb.model import LinkType, Skipped

_WEAKER: dict[LinkType, re.Pattern[str]] = {
    "inferred": re.compile("infer|auto|guess|خودکار"),
    "close": re.compile(
        "near|close|approx|similar|partial|inexact|hyper|hypo|broad|narrow|relat|subsum|instance|^[~@<>≈]$|نزد|تقر"
    ),
}
#: A reviewer's verdict against a mapping, or a relation that is no kind of sameness.
_NO_LINK = re.compile(
    "^(no|none|false|bad)$|^(no|not)[ _-](match|equ|same)"
    "|wrong|incorrect|reject|invalid|antonym|mero|holo|involved|غلط|نادرست"
)


def link_type(written: str) -> LinkType | None:
    """A mapping is exact unless its type says otherwise. None if it says that the ends do not mean the same.

    >>> link_type(""), link_type("Equal-to"), link_type("eq_near_synonym"), link_type("Automatic")
    ('exact', 'exact', 'close', 'inferred')
    """
    weaker = (kind for kind, words in _WEAKER.items() if words.search(written.lower()))
    return None if _NO_LINK.search(written.lower()) else next(weaker, "exact")


def denied(where: str, written: str) -> Skipped:
    return Skipped(where, f"its type {written!r} says that the two do not mean the same")
