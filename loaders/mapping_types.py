"""What the type of a mapping to WordNet says about the strength of its link."""

import re

from kb.model import LinkType

_WEAKER: dict[LinkType, re.Pattern[str]] = {
    "inferred": re.compile("infer|auto|guess|خودکار"),
    "close": re.compile("near|close|approx|similar|partial|inexact|hyper|hypo|broad|narrow|relat|نزد|تقر"),
}


def link_type(written: str) -> LinkType:
    """A mapping is exact unless its type says otherwise.

    >>> link_type(""), link_type("Equal-to"), link_type("eq_near_synonym"), link_type("Automatic")
    ('exact', 'exact', 'close', 'inferred')
    """
    return next((kind for kind, words in _WEAKER.items() if words.search(written.lower())), "exact")
