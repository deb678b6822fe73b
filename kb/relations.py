"""Relation names, as in WN-LMF."""

from collections.abc import Collection, Iterable

from kb.errors import BadInput

_KINDS = ("part", "member", "substance", "portion", "location")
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
    **{role: f"involved_{role}" for role in ("agent", "patient", "instrument", "location", "result")},
    **{name: name for name in ("antonym", "similar", "attribute", "derivation")},
}
INVERSE = _PAIRS | {second: first for first, second in _PAIRS.items()}
STANDARD = {*INVERSE, "also", "pertainym", "participle"}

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
