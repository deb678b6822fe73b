"""FarsNet's names for relations, and its way of listing glosses."""

import re
from functools import lru_cache

from kb.relations import INVERSE
from kb.store.names import safe_relation
from kb.text.normalize import normalize

NAME = "farsnet"

_KINDS = {
    "part": "part",
    "member": "member",
    "portion": "portion",
    "substance": "substance",
    "made": "substance",
}
#: The names that WN-LMF spells otherwise. The rest keep theirs, in snake case.
_RELATIONS = {
    **{
        spelling: f"{side}_{kind}"
        for word, kind in _KINDS.items()
        for side in ("holo", "mero")
        for spelling in (
            f"{word}_{side}nym",
            f"{side}nym_{word}_of",
            f"has_{side}_{word}_of",
            f"has_{side}_{word}",
        )
    },
    **{f"is_{role}_of": f"involved_{role}" for role in ("agent", "patient", "instrument", "location")},
    "related_to": "also",
    "domain": "domain_topic",
    "is_domain_of": "has_domain_topic",
    "cause": "causes",
    "entailment": "entails",
    "is_attribute_of": "attribute",
    "derivational_form": "derivation",
    "derivationally_related_form": "derivation",
    "جزء_فعلی_فعل_مرکب": "verbal_part",
    "جزء_غیر_فعلی_فعل_مرکب": "non_verbal_part",
}
_OWN_PAIRS = {
    "also": "also",
    "synonym": "synonym",
    "co_occurrence": "co_occurrence",
    "refer_to": "is_referred_by",
    "verbal_part": "is_verbal_part_of",
    "non_verbal_part": "is_non_verbal_part_of",
    "unit": "has_unit",
    "salient_defining_feature": "has_salient_defining_feature",
}
REVERSE = INVERSE | _OWN_PAIRS | {second: first for first, second in _OWN_PAIRS.items()}

_KNOWN_SOURCE = re.compile(r"(--[^:]*--|سخن|ویکی.?پدیا|صدری.?افشار|وردنت|وب|عمید|دهخدا|معین) ?: ?")
# A plain gloss may hold a colon too, so other sources count only in a list, and with no space after it.
_ANY_SOURCE = re.compile(r"([^:.،]{1,30}):(?=\S)")


@lru_cache(1024)
def relation_name(written: str) -> str:
    """
    >>> [relation_name(name) for name in ("Part holonym", "Meronym(member of)", "Has Mero made of", "Unit ")]
    ['holo_part', 'mero_member', 'mero_substance', 'unit']
    """
    name = safe_relation(written)
    return _RELATIONS.get(name, name)


def split_items(text: str) -> list[tuple[str, str]]:
    """The (source, text) pairs of a `source:text * source:text *` list. A plain text has no source."""
    items, is_list = [], text.endswith("*")
    for item in map(normalize, filter(None, text.split("*"))):
        found = _KNOWN_SOURCE.match(item) or (_ANY_SOURCE.match(item) if is_list else None)
        source, item = (found[1], item[found.end() :]) if found else ("", item)
        if item and item != "Nothing":
            items.append((source, item))
    return items
