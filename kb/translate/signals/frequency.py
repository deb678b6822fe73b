"""How common an option is in the chosen corpora."""

from math import log1p

from kb.translate.draft import Features, Option, Setting, Unit

_LIGHT_VERBS = ("کردن", "دادن", "گرفتن", "داشتن")
#: A rarer word gains too little from its count for this to matter.
_COMMON = 100


def measure(setting: Setting, unit: Unit) -> Features:
    per_million = 1e6 / (setting.corpus.tokens or 1)
    # A count takes in all a word's senses, so only some of it speaks for this one.
    in_sense = [
        log1p(o.frequency * per_million * min(1, sum([r.listing.share for r in o.routes]) or 0.1))
        for o in unit.options
    ]
    # A term is seldom meant by a common word that is in its synset, as "word" is in that of "password".
    # Nor is a word that stands alone.
    is_term = (unit.pos != "v" and " " in unit.term.lemma) or not unit.beside
    return {
        "rate": in_sense if is_term else [log1p(o.frequency * per_million) for o in unit.options],
        "in-verbs": [_in_verbs(setting, option) for option in unit.options],
        "rate-in-sense": in_sense,
    }


def _in_verbs(setting: Setting, option: Option) -> float:
    """The share of a Persian word's count that it owes to compound verbs, as قرار does to قرار گرفتن."""
    if option.frequency < _COMMON or option.pos == "v" or option.key.isascii():
        return 0
    return min(1, sum([setting.corpus.frequency(option.key + x) for x in _LIGHT_VERBS]) / option.frequency)
