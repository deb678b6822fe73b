"""How often translators rendered the unit with an option: in the shipped parallel text, and in the user's."""

from math import log1p

from kb.translate.draft import Features, Setting, Unit


def measure(setting: Setting, unit: Unit) -> Features:
    options = unit.options
    shipped, own = sum([o.parallel for o in options]), sum([o.own_parallel for o in options])
    return {
        "count": [log1p(o.parallel) for o in options],
        "share": [o.parallel / (shipped + 2) for o in options],
        "own-count": [log1p(o.own_parallel) for o in options],
        "own-share": [o.own_parallel / (own + 2) for o in options],
    }
