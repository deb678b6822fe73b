"""How likely the tagger finds the senses that an option renders."""

from math import log

from kb.translate.draft import Features, Setting, Unit

_FLOOR = 0.003


def measure(setting: Setting, unit: Unit) -> Features:
    options = unit.options
    return {
        "total": [log(sum([route.probability for route in o.routes]) + _FLOOR) for o in options],
        "weighted": [log(o.mass + _FLOOR) for o in options],
        "pos": [o.pos == unit.term.pos for o in options],
    }
