"""Propose stems for a folded Persian noun or adjective. The lexicon decides among them.

An ending is a comparative, a plural and a clitic, each optional and in that order.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

import msgspec

from kb.text.tables import read_keys


class _Suffix(NamedTuple):
    text: str
    form: str
    #: How usual it is, against 1 for a plain plural.
    usual: float
    #: The letters that it follows, with C for any consonant; empty for all.
    after: str = ""
    #: What it displaces from the end of the stem.
    displaced: str = ""


class Cut(msgspec.Struct, gc=False):
    stem: str
    #: The parts of speech that take the ending.
    parts: str
    #: The kind of the first suffix.
    form: str
    usual: float
    #: Whether a half-space or space was typed where the ending starts.
    marked: bool


def _each(texts: str, form: str, usual: float, after: str = "") -> list[_Suffix]:
    return [_Suffix(text, form, usual, after) for text in texts.split()]


_NONE = _Suffix("", "", 1)
_DEGREES = _each("تر ترین", "comparative", 1)
_PLURALS = [
    _Suffix("ها", "plural", 1),
    _Suffix("ان", "animate plural", 0.9, "C"),
    _Suffix("یان", "animate plural", 0.8, "او"),
    _Suffix("گان", "animate plural", 1, "C", "ه"),
    _Suffix("گان", "animate plural", 0.5, "ه"),
    _Suffix("ات", "Arabic plural", 0.7, "C"),
    _Suffix("ات", "Arabic plural", 0.9, "C", "ه"),
    _Suffix("ات", "Arabic plural", 0.8, "C", "ت"),
    _Suffix("یات", "Arabic plural", 0.8, "C", "ه"),
    _Suffix("جات", "Arabic plural", 0.5),
    _Suffix("جات", "Arabic plural", 0.5, "C", "ه"),
    *_each("ین ون", "rare plural", 0.15, "C"),
]
_CLITICS = [
    _Suffix("ی", "indefinite", 0.8, "C"),
    _Suffix("ای", "indefinite", 0.9, "هیو"),
    _Suffix("یی", "indefinite", 0.8, "او"),
    _Suffix("ی", "ezafe", 0.9, "اوه"),
    *_each("ش م شان مان تان", "pronoun", 0.5),
    _Suffix("ت", "pronoun", 0.3),
    *_each("یم یت یش یمان یتان یشان", "pronoun", 0.6, "او"),
    *_each("ام ات اش", "pronoun", 0.6, "هیو"),
    *_each("یم ید ند ست یست", "copula", 0.15, "C"),
    *_each("ست یند ییم ییست", "copula", 0.2, "او"),
    *_each("ایم اید اند ایست", "copula", 0.3, "هی"),
    *_each("مون تون شون", "colloquial", 0.3),
    *_each("ه و ا ای ام ات اش امون اتون اشون مو تو شو یه ارو امو اتو اشو", "colloquial", 0.04, "C"),
    *_each("رو", "colloquial", 0.04, "اهو"),
]
#: The endings that not every noun, adjective and adverb takes.
_PARTS = {"comparative": "ar", "Arabic plural": "n"}


def _follows(letter: str, after: str) -> bool:
    # و, ه and ی are also consonants.
    return not after or letter in after or ("C" in after and letter != "ا")


@cache
def _endings() -> dict[str, list[tuple[_Suffix, float, frozenset[int]]]]:
    """For each ending, its first suffix, how usual the whole is, and where its suffixes meet.

    The tail of an ending is listed too, so that a search from the end of a word knows when to stop.
    """
    endings = defaultdict(list)
    for chain in product([_NONE, *_DEGREES], [_NONE, *_PLURALS], [_NONE, *_CLITICS]):
        degree, plural, clitic = chain
        if degree.text and plural.text not in ("", "ها"):
            continue
        before = degree.text + plural.text
        if (before or clitic.text) and (not before or _follows(before[-1], clitic.after)):
            texts = [suffix.text for suffix in chain]
            first = degree if degree.text else plural if plural.text else clitic
            # After a plural, a clitic is no sign against the reading.
            usual = first.usual * (clitic.usual**0.3 if before else 1)
            endings["".join(texts)].append((first, usual, frozenset(accumulate(map(len, texts), initial=0))))
    return {ending[at:]: [] for ending in endings for at in range(len(ending))} | endings


@cache
def broken_plurals() -> dict[str, list[str]]:
    return {plural: singulars for plural, (singulars,) in read_keys("broken-plurals")}


def cuts(key: str, joints: Sequence[int] = ()) -> list[Cut]:
    """The stems of a word, longest first. `joints` are where it was typed with half-spaces or spaces.

    They tell نامه‌ای from نام‌های, which fold alike.
    """
    endings, found, at = _endings(), [], len(key) - 1
    while at > 1 and (chains := endings.get(key[at:])) is not None:
        letter, marked = key[at - 1], at in joints
        for (_, form, _, after, displaced), usual, meetings in chains:
            if not _follows(letter, after) or (displaced and (marked or at < 3)):
                continue
            if joints and not all(joint < at - 1 or joint - at in meetings for joint in joints):
                continue
            # Straight after ه, the ی is seldom an ezafe: ماهی, but خانه‌ی.
            is_unlikely = form == "ezafe" and letter == "ه" and not marked
            parts = _PARTS.get(form, "nar")
            found.append(Cut(key[:at] + displaced, parts, form, 0.1 if is_unlikely else usual, marked))
        at -= 1
    return found
