"""How likely the tagger finds the senses that an option renders."""

from math import log

from kb.translate.draft import Features, Setting, Unit

_FLOOR = 0.003
#: An option whose senses have less than this share of the best sense's probability is as good as ruled out.
_UNLIKELY = 0.1


def measure(setting: Setting, unit: Unit) -> Features:
    """A sense gives less to each later lemma, and to a marked one."""
    least = _UNLIKELY * unit.senses[0][1] if unit.senses else 1
    totals = [sum([route.probability for route in option.routes]) for option in unit.options]
    return {
        "weighted": [log(option.mass + _FLOOR) for option in unit.options],
        # Counts know no senses, and must not overrule a tagger that is sure.
        "ruled-out": [min(0, log((total + _FLOOR) / least)) if total else 0 for total in totals],
    }
