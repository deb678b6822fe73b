"""How the lexicon's own multiword terms render a word that has the same role in them.

Alone, "number" is mostly تعداد; as the head of a term, it is عدد.
"""

from math import log1p

from kb.text.normalize import fold
from kb.translate.draft import Features, Setting, Unit


def measure(setting: Setting, unit: Unit) -> Features:
    if not unit.role:
        return {}
    found = setting.frequencies.of(setting.source, fold(unit.term.lemma), unit.role)
    return {"same-role": [log1p(found[o.key][1]) if o.key in found else 0 for o in unit.options]}
