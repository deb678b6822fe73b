"""How common an option is in the chosen corpora."""

from math import log1p

from kb.translate.draft import Features, Setting, Unit


def measure(setting: Setting, unit: Unit) -> Features:
    per_million = 1e6 / (setting.corpus.tokens or 1)
    rates = [log1p(option.frequency * per_million) for option in unit.options]
    return {
        "rate": rates,
        # A count takes in all a word's senses, so only some of it speaks for this one.
        "rate-in-sense": [
            log1p(o.frequency * per_million * min(1, sum([r.listing.share for r in o.routes]) or 0.1))
            for o in unit.options
        ],
    }
