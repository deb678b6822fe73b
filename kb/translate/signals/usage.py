"""Where data/translation/usual.tsv lists an option among a word's usual equivalents.

WordNet orders senses by text from 1961, in which a tablet is a slab and an editor a person.
"""

from kb.translate.draft import Features, Setting, Unit
from kb.translate.parallel import FIRST_PLACE, USUAL


def measure(setting: Setting, unit: Unit) -> Features:
    if not (usual := unit.renderings.get(USUAL)):
        return {}
    found = [usual.get(option.key) or usual.get(option.base) for option in unit.options]
    places = [row.times / FIRST_PLACE if row else 0 for row in found]
    # A usual equivalent also speaks for the sense that it renders best, and so for its synonyms.
    senses: dict[int, float] = {}
    for option, place in zip(unit.options, places, strict=True):
        if place and option.routes:
            sense = min(option.routes, key=lambda route: route.listing.place).sense
            senses[sense] = max(place, senses.get(sense, 0))
    return {
        "listed": [place > 0 for place in places],
        "place": places,
        # With no other word to go by, the list's order is the best guess.
        "alone": [0] * len(places) if unit.beside else places,
        "unlisted": [place > 0 and not o.routes for o, place in zip(unit.options, places, strict=True)],
        "sense": [max([senses.get(x.sense, 0) for x in o.routes], default=0) for o in unit.options],
    }
