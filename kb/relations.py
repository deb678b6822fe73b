"""Relation names, as in WN-LMF."""

from collections.abc import Collection, Iterable
from itertools import combinations

from kb.errors import BadInput

_KINDS = ("part", "member", "substance", "portion", "location")
_ROLES = ("agent", "patient", "instrument", "result")
_DIRECTIONS = ("direction", "source_direction", "target_direction")
_DERIVED = ("feminine", "masculine", "young", "diminutive", "augmentative", "metaphor", "metonym")
_PAIRS = {
    "hypernym": "hyponym",
    "instance_hypernym": "instance_hyponym",
    "holonym": "meronym",
    **{f"holo_{kind}": f"mero_{kind}" for kind in _KINDS},
    "domain_topic": "has_domain_topic",
    "domain_region": "has_domain_region",
    "exemplifies": "is_exemplified_by",
    "entails": "is_entailed_by",
    "causes": "is_caused_by",
    "state_of": "be_in_state",
    "subevent": "is_subevent_of",
    "manner_of": "in_manner",
    "restricts": "restricted_by",
    "classifies": "classified_by",
    "role": "involved",
    **{role: f"involved_{role}" for role in (*_ROLES, "location", *_DIRECTIONS)},
    **{f"co_{a}_{b}": f"co_{b}_{a}" for a, b in combinations(_ROLES, 2) if (a, b) != ("patient", "result")},
    **{f"{kind}_aspect_ip": f"{kind}_aspect_pi" for kind in ("simple", "secondary")},
    **{name: f"has_{name}" for name in _DERIVED},
    **{name: name for name in ("antonym", "similar", "attribute", "derivation", "co_role")},
    **{name: name for name in ("eq_synonym", "ir_synonym", "anto_gradable", "anto_simple", "anto_converse")},
}
INVERSE = _PAIRS | {second: first for first, second in _PAIRS.items()}
STANDARD = {*INVERSE, "also", "pertainym", "participle", "other"}

UPWARD = ("hypernym", "instance_hypernym")
DOWNWARD = ("hyponym", "instance_hyponym")
#: Names that stand for all their kinds.
FAMILIES = {
    "meronym": ("meronym", *(f"mero_{kind}" for kind in _KINDS)),
    "holonym": ("holonym", *(f"holo_{kind}" for kind in _KINDS)),
}


def expand(names: Iterable[str], loaded: Collection[str]) -> set[str]:
    """The relations that `names` stand for. `loaded` are those that the knowledge base holds.

    >>> sorted(expand(["meronym"], []))[:2]
    ['mero_location', 'mero_member']
    """
    relations: set[str] = set()
    for name in names:
        if name not in STANDARD and name not in loaded:
            raise BadInput(
                f"Unknown relation {name!r}. Choose from: {', '.join(sorted({*loaded, *FAMILIES}))}"
            )
        relations.update(FAMILIES.get(name, (name,)))
    return relations
