"""How likely the tagger finds the senses that an option renders."""

from math import log

from kb.translate.draft import Features, Setting, Unit

_FLOOR = 0.003


def measure(setting: Setting, unit: Unit) -> Features:
    """A sense gives less to each later lemma, and to a marked one."""
    return {"weighted": [log(option.mass + _FLOOR) for option in unit.options]}
