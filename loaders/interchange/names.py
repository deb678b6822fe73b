"""Bring the names in other people's files into the forms that the knowledge base uses."""

import re
from functools import lru_cache

from kb.errors import BadInput
from kb.model import pos_code
from kb.relations import INVERSE, STANDARD
from kb.store.names import safe_relation

#: Other names of WN-LMF's relations, from older schemas, Princeton's RDF, NLTK and common use.
_RELATIONS = {
    **{f"{kind}_holonym": f"holo_{kind}" for kind in ("part", "member", "substance")},
    **{f"{kind}_meronym": f"mero_{kind}" for kind in ("part", "member", "substance")},
    **dict.fromkeys(("is_a", "isa", "kind_of", "is_a_kind_of", "subclass_of", "sub_class_of"), "hypernym"),
    "troponym": "hyponym",
    "instance_of": "instance_hypernym",
    **dict.fromkeys(("part_of", "is_part_of"), "holo_part"),
    "has_part": "mero_part",
    **dict.fromkeys(("entail", "entailment"), "entails"),
    "cause": "causes",
    **dict.fromkeys(("domain_category", "topic_domain"), "domain_topic"),
    "region_domain": "domain_region",
    "usage_domain": "exemplifies",
    "domain_member_category": "has_domain_topic",
    "domain_member_region": "has_domain_region",
    **dict.fromkeys(("similar_to", "verb_group"), "similar"),
    **dict.fromkeys(("also_see", "see_also"), "also"),
    "derivationally_related_form": "derivation",
}
_PARTS_OF_SPEECH = {
    **dict.fromkeys(("t", "phrase", "other"), "x"),
    **dict.fromkeys(("commonnoun", "propernoun"), "n"),
    "mainverb": "v",
    "adjective_satellite": "a",
}
# Only letters that every edition of XML allows in a name are kept.
_NAME_LETTERS = (
    "A-Za-z\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u00ff\\u0621-\\u063a\\u0641-\\u064a\\u0671-\\u06b7\\u06cc"
)
_UNSAFE_IN_ID = re.compile(rf"^[0-9.-]|_(?=x[0-9A-F]{{4,6}}_)|[^{_NAME_LETTERS}0-9_.-]")
_ESCAPED = re.compile(r"_x([0-9A-F]{4,6})_")


@lru_cache(1024)
def relation_name(name: str) -> str:
    """
    >>> relation_name("partMeronym"), relation_name("Is-Caused by")
    ('mero_part', 'is_caused_by')
    >>> relation_name("hypernyms"), relation_name("hasHypernym"), relation_name("is hypernym of")
    ('hypernym', 'hypernym', 'hyponym')
    """
    name = safe_relation(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name))
    for plain in name, name.removesuffix("s"), name.removeprefix("has_"):
        if (plain := _RELATIONS.get(plain, plain)) in STANDARD:
            return plain
    turned = re.fullmatch("(?:is_)?(.+)_of", name)
    return (turned and INVERSE.get(_RELATIONS.get(turned[1], turned[1]))) or name or "other"


@lru_cache(256)
def part_of_speech(name: str) -> str:
    """A code for any name; `u` where there is none."""
    name = name.strip().lower()
    try:
        return pos_code(_PARTS_OF_SPEECH.get(name, name))
    except BadInput:
        return "u"


def whole_number(text: str) -> int:
    """A rank or a count; 0 for anything else."""
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 9 else 0


def xml_id(name: str) -> str:
    """A name as an XML ID, escaped as in ISO 9075.

    >>> xml_id("3d-km/h"), from_xml_id(xml_id("3d-km/h"))
    ('_x0033_d-km_x002F_h', '3d-km/h')
    """
    return _UNSAFE_IN_ID.sub(lambda sign: f"_x{ord(sign[0]):04X}_", name)


def from_xml_id(name: str) -> str:
    return _ESCAPED.sub(_character, name) if "_x" in name else name


def _character(escaped: re.Match[str]) -> str:
    code = int(escaped[1], 16)
    return chr(code) if (code < 0x110000 and chr(code).isprintable()) or code == 0x200C else escaped[0]
