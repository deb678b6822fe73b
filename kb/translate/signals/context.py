"""How strongly an option keeps company with the words of its sentence that are not its neighbours."""

from collections.abc import Sequence

from kb.translate.counts import WINDOW
from kb.translate.draft import Features, Option, Setting
from kb.translate.information import smoothed_information
from kb.translate.signals.company import Company


def measure(setting: Setting, options: Sequence[Option], company: Company) -> Features:
    together, tokens = setting.corpus.together, setting.corpus.tokens
    others = [other for other in company.nearby if other.frequency]

    def information(x: Option, y: Option) -> float:
        either_way = together(x.key, y.key) + together(y.key, x.key)
        return smoothed_information(x.frequency, y.frequency, either_way, tokens, 2 * WINDOW)

    return {
        "information": [
            sum([information(x, y) for y in others if y.key != x.key]) if x.frequency else 0 for x in options
        ]
    }
