"""Where the lexicon lists an option in its synset, and how much of the word's own use that sense is."""

from math import log

from kb.translate.draft import Features, Option, Setting, Unit

_NAMES = ("place", "register", "inexact", "round-trip", "senses", "words", "unlisted")


def measure(setting: Setting, unit: Unit) -> Features:
    return dict(zip(_NAMES, map(list, zip(*map(_values, unit.options), strict=True)), strict=True))


def _values(option: Option) -> tuple[float, ...]:
    words = option.lemma.count(" ") - (option.pos == "v" and not option.lemma.isascii())
    if not option.routes:
        return 0, 0, 0, 0, 0, max(words, 0), 1
    best = option.routes[0].listing
    # A word that mostly means something else would not be translated back as the unit.
    back = sum([route.listing.share for route in option.routes])
    marked = best.register not in ("", "formal", "technical")
    return (
        log(best.place),
        marked,
        not best.exact,
        log(back + 0.02),
        log(len(option.routes)),
        max(words, 0),
        0,
    )
