"""Smoothed mutual information between two neighbours, in the target's order."""

from kb.translate.counts import WINDOW
from kb.translate.draft import Option, Setting
from kb.translate.information import smoothed_information

FEATURES = ("bound", "loose", "term")


def measure(setting: Setting, x: Option, y: Option, bound: bool) -> tuple[float, float, float]:
    """Words of one noun phrase are `bound`, and may together spell a term that a lexicon lists."""
    if x.key == y.key:
        return 0, 0, 0
    corpus, information = setting.corpus, 0.0
    if x.frequency and y.frequency:
        together = corpus.together(x.key, y.key)
        information = smoothed_information(x.frequency, y.frequency, together, corpus.tokens, WINDOW)
    if not bound:
        return 0, information, 0
    return information, 0, (f"{x.key} {y.key}" if x.key.isascii() else x.key + y.key) in setting.store.forms
