"""The prepositions that a verb, noun or adjective asks for: "wait for", but کمک کردن به.

A word's own preposition is not translated. It gives way to that of the word's equivalent.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from kb.text.function_words import function_words, word_class
from kb.text.normalize import fold
from kb.text.parse import senses_under
from kb.text.tables import read_rows
from kb.translate.draft import Option, Setting, Step, Unit
from kb.translate.equivalents import Equivalents
from kb.translate.inflection import with_ezafe

#: In place of a preposition: a direct object, and one between the parts of a compound verb (باعث درد شد).
DIRECT, EZAFE = "direct", "ezafe"


class Frame(NamedTuple):
    """What may introduce a word's complement, and its second one; the usual first."""

    object: tuple[str, ...] = ()
    second: tuple[str, ...] = ()


@cache
def _frames() -> dict[tuple[str, str], Frame]:
    rows = read_rows("translation/government.tsv")
    return {
        (lang, fold(word)): Frame((*own.split(),), (*second.split(),)) for lang, word, own, second in rows
    }


def frame(lang: str, lemma: str) -> Frame:
    """A Persian compound verb that is not listed governs what its noun does."""
    noun = lemma.rpartition(" ")[0] if lang == "fa" and lemma.endswith(("دن", "تن")) else ""
    return _frames().get((lang, fold(lemma))) or _frames().get((lang, fold(noun))) or Frame()


def govern(
    setting: Setting, steps: Sequence[Step], chosen: Mapping[Unit, Option], forms: dict[Unit, str]
) -> None:
    """Give each complement the preposition, or the را, that the chosen words ask for."""
    served: set[Unit] = set()
    for verb, group in groupby(steps, lambda step: step.object_of):
        if verb and verb in chosen:
            served.add(verb)
            _mark_object(setting, verb, chosen[verb], list(group), forms)
    for step in steps:
        for word in (word for word in step.governors if word in chosen and step.unit not in chosen):
            found = _replacement(setting, step.unit, word, chosen[word], word in served)
            if found is not None:
                served.add(word)
                forms[step.unit] = _before_verb(word, chosen[word], forms) if found == EZAFE else found
                break
    for first, second in pairwise(step.unit for step in steps):
        # An equivalent may bring the preposition with it: "live in" for زندگی کردن.
        if first in chosen and second.term.stop and forms[first].endswith(f" {forms[second]}"):
            forms[second] = ""


def _mark_object(
    setting: Setting, verb: Unit, option: Option, steps: Sequence[Step], forms: dict[Unit, str]
) -> None:
    own = _kept_preposition(setting, verb, option) or (*frame(setting.target, option.lemma).object, DIRECT)[0]
    if own != DIRECT:
        opening = _before_verb(verb, option, forms) if own == EZAFE else own
        forms[steps[0].unit] = f"{opening} {forms[steps[0].unit]}".strip()
    elif steps[-1].marked and setting.target == "fa" and not option.lemma.endswith(("شدن", "بودن")):
        forms[steps[-1].unit] += " را"


def _kept_preposition(setting: Setting, verb: Unit, option: Option) -> str:
    """ "Go to" and "talk about" are lemmas, but رفتن and صحبت کردن translate only their verbs."""
    head, _, particle = verb.term.lemma.partition(" ")
    if word_class(particle) != "preposition":
        return ""
    equivalents, senses = setting.store.derived(Equivalents), senses_under(setting.store, head, "v")[:1]
    is_literal = any(x.key == option.key for sense in senses for x in equivalents.of(sense, setting.targets))
    return function_words("en")[particle] if is_literal else ""


def _replacement(
    setting: Setting, preposition: Unit, word: Unit, option: Option, is_served: bool
) -> str | None:
    """What stands for a preposition that is the word's own; None for any other, or if nothing is known."""
    source, target = frame(setting.source, word.term.lemma), frame(setting.target, option.lemma)
    if preposition.key in source.object and not is_served:
        wanted = target.object or target.second
        if option.pos != "v":
            wanted = (*("" if x == EZAFE else x for x in wanted if x != DIRECT),)
        elif setting.target == "en" and not target.object:
            # English verbs are transitive unless they are listed, and some hold their preposition.
            wanted = (DIRECT,)
        elif setting.target == "fa" and DIRECT not in source.object:
            # پرداختن is "pay" with an object, and "deal with" with به.
            wanted = (*sorted(wanted, key=DIRECT.__eq__),)
    elif preposition.key in source.second:
        wanted = target.second or (() if is_served else target.object)
    else:
        return None
    return None if not wanted else "" if wanted[0] == DIRECT else wanted[0]


def _before_verb(verb: Unit, option: Option, forms: dict[Unit, str]) -> str:
    """Take the first part off a compound verb's form, to stand before its complement."""
    part = option.lemma.rpartition(" ")[0]
    forms[verb] = forms[verb].replace(f"{part} ", "", 1) if part else forms[verb]
    return with_ezafe(part)
