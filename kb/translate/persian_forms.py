"""Give the Persian words of a phrase the number, degree, tense and mood of the English ones."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from kb.text.function_words import function_words
from kb.text.normalize import ZWNJ, fold
from kb.translate import inflection
from kb.translate.chunks import AGENTS, ORDINAL, is_number, is_verbal, kind
from kb.translate.conjugation import (
    IMPERATIVE,
    SECOND_PLURAL,
    THIRD_PLURAL,
    THIRD_SINGULAR,
    Finite,
    persian_participle,
    persian_verb,
)
from kb.translate.derivation import verbal_noun
from kb.translate.draft import Option, Setting, Step, Unit
from kb.translate.government import govern
from kb.translate.parallel import USUAL
from kb.translate.prepositions import governing

_PERSONS = {"i": 0, "we": 3, "you": SECOND_PLURAL, "they": THIRD_PLURAL}
_PERSONS |= dict.fromkeys(("he", "she", "it"), THIRD_SINGULAR)
_OWNERS = {"my": 0, "our": 3, "your": SECOND_PLURAL, "their": THIRD_PLURAL}
_OWNERS |= dict.fromkeys(("his", "her", "its"), THIRD_SINGULAR)
_CONTRACTION = re.compile(r"(?<=can)not|n't|'(?:ll|d|ve|m|re|s)$")
_EXPANDED = {"n't": "not", "ca": "can", "'ll": "will", "'d": "would", "'ve": "have", "wo": "will"}
_EXPANDED |= {"'m": "am", "'re": "are", "'s": "is"}
_PAST = {"did", "was", "were", "have", "has", "had"}
_BE = {"am", "is", "are", "was", "were", "be", "been", "being"}
_MODALS = ("can", "could", "may", "might", "must", "should")
_NEGATIVE = ("never", "no", "nothing", "nobody")
#: What stands for the verb before a sentence's first.
_START = Finite("")
_DEGREES = {"more": "تر", "most": "ترین"}
#: Superlatives, ordinals in ین and a few words of quantity stand before their noun.
_LEADING = re.compile(f"{ORDINAL.pattern}|چند|چندین|همان|همین|سایر|تمام|اکثر|اوایل|اواسط|اواخر")


def expanded(unit: Unit) -> list[str]:
    """A function word, or the two that it contracts."""
    key = unit.key
    found = _CONTRACTION.search(key)
    return [_EXPANDED.get(word, word) for word in (key[: found.start()], found[0])] if found else [key]


def inflect_persian(
    setting: Setting, steps: Sequence[Step], chosen: Mapping[Unit, Option], forms: dict[Unit, str]
) -> list[Step]:
    """Returns the steps in their final order, which depends on the words that were chosen."""
    if [kind(step.unit) for step in steps] == ["preposition", "v"] and _is_entry(
        steps[1].unit, steps[0].unit
    ):
        govern(setting, steps, chosen, forms)
        return [*steps][::-1]
    _inflect_verbs(steps, chosen, forms)
    for at, step in enumerate(steps):
        unit, option, before = step.unit, chosen.get(step.unit), steps[at - 1].unit if at else None
        ahead = [other for other in steps[at + 1 : at + 4] if other.unit.clause == unit.clause]
        if kind(unit) == "preposition" and not option:
            forms[unit] = _preposition(unit, [other.unit for other in ahead], forms[unit])
            if ahead and forms[ahead[0].unit].startswith(f"{forms[unit]} "):
                forms[unit] = ""  # The equivalent has brought its own: in contrast, در مقابل.
        elif unit.key in ("a", "an") and before and before.key in ("once", "twice", "times"):
            forms[unit] = "در"
        elif is_number(unit) and not unit.term.text.isalpha() and not unit.winners:
            forms[unit] = unit.term.text
        elif step.bound and forms[unit] == unit.term.text and unit.key.endswith("'s"):
            forms[unit] = unit.term.text[:-2]  # The ezafe says that a name is the owner.
        elif not option or _is_conjugated(steps, at):
            continue
        elif option.pos == "v" and unit.key.endswith("ed"):
            forms[unit] = persian_participle(option.lemma)
        elif option.pos == "v" and not unit.winners:
            forms[unit] = verbal_noun(setting.store, option.lemma) or option.lemma
        elif unit.pos in ("a", "r"):
            _compare(unit, before, forms)
        elif (
            option.pos == "n" and before and (is_number(before) or forms[before] == "چند") and not step.bound
        ):
            # A noun stays singular after a number, and people are counted in نفر.
            forms[unit] = "نفر" if unit.key == "people" and not unit.winners else option.lemma
        elif option.pos == "n":
            forms[unit] = _in_number(setting, unit, option)
    ordered = _with_leading_words(steps, forms)
    for (unit, *_), following in pairwise(ordered):
        is_noun = unit in chosen and chosen[unit].pos == "n"
        if is_noun and (following.bound or following.unit.key == "of"):
            forms[unit] = inflection.with_ezafe(forms[unit])
        elif is_noun and following.unit.clause == unit.clause and _is_relative(following.unit, forms):
            forms[unit] = inflection.with_indefinite(forms[unit])
    govern(setting, ordered, chosen, forms)
    _ask(ordered, forms)
    return ordered


def _is_entry(verb: Unit, preposition: Unit) -> bool:
    """By itself, "depend on" is asked about as a dictionary lists it, and is no command."""
    return verb.key == fold(verb.term.lemma) and verb.term.start < preposition.term.start


def _is_relative(unit: Unit, forms: Mapping[Unit, str]) -> bool:
    return unit.key in ("that", "which", "who") and forms[unit] == "که"


def _ask(steps: Sequence[Step], forms: dict[Unit, str]) -> None:
    """A question that opened with its auxiliary opens with آیا."""
    for _, group in groupby((step.unit for step in steps if step.unit.in_question), lambda x: x.sentence):
        units = list(group)
        opening = min(units, key=lambda unit: unit.term.start)
        if opening.term.stop and is_verbal(opening):
            forms[units[0]] = f"آیا {forms[units[0]]}".strip()


def _is_conjugated(steps: Sequence[Step], at: int) -> bool:
    step = steps[at]
    is_bound = step.bound or (at + 1 < len(steps) and steps[at + 1].bound)
    is_verb = is_verbal(step.unit) and (step.unit.key != "not" or bool(step.helpers))
    return is_verb and not (is_bound or step.unit.in_term or step.unit.is_nonfinite)


def _compare(unit: Unit, before: Unit | None, forms: dict[Unit, str]) -> None:
    """The degree is an ending in Persian, whether English has an ending or "more" and "most"."""
    ending = ""
    if before and before.key in _DEGREES and before.term.end + 1 == unit.term.start and not before.winners:
        ending, forms[before] = _DEGREES[before.key], ""
    elif unit.pos == "a" and unit.key.endswith("est") and not unit.term.lemma.endswith("est"):
        ending = "ترین"
    elif unit.pos == "a" and unit.key.endswith("er") and not unit.term.lemma.endswith("er"):
        ending = "تر"
    if ending and not forms[unit].endswith((ending, "ین" if ending == "ترین" else ending)):
        stem = forms[unit].removesuffix("تر").removesuffix(ZWNJ) if ending == "ترین" else forms[unit]
        forms[unit] = stem + ZWNJ * (stem[-1] not in "ادذرزژو") + ending


def _with_leading_words(steps: Sequence[Step], forms: Mapping[Unit, str]) -> list[Step]:
    """Only the units move: what a step says of its phrase stays in its place."""
    units, start = [step.unit for step in steps], 0
    bound = [step.bound for step in steps]
    for at, step in enumerate(steps):
        start = start if step.bound else at
        if step.bound and _LEADING.fullmatch(forms[step.unit]):
            units[start : at + 1] = step.unit, *units[start:at]
            bound[start + 1] = False
    return [step._replace(unit=x, bound=y) for step, x, y in zip(steps, units, bound, strict=True)]


def _preposition(unit: Unit, ahead: Sequence[Unit], usual: str) -> str:
    words = [other for other in ahead if kind(other) != "determiner"]
    if not words:
        return usual
    is_counted = is_number(words[0]) and (
        words[0].term.text.endswith("%") or [*map(kind, words[1:2])] == ["n"]
    )
    found = governing(unit.key, words[is_counted and words[0].term.text[-1] != "%"], is_counted)
    return usual if found is None else found


def _in_number(setting: Setting, unit: Unit, option: Option) -> str:
    """A noun, in the plural if the English one is."""
    usual = unit.renderings.get(USUAL, {}).get(option.key)
    # The usual equivalent of a plural such as "customs" has its number already.
    if unit.is_singular or (usual and usual.key == unit.key and not option.entry):
        return option.lemma
    typed = unit.key.replace(" ", "")
    lemmas = [setting.store.sense(route.sense).lemma for route in option.routes if route.listing.pos == "n"]
    lemmas = [option.entry.pair.en] if option.entry else lemmas or [unit.term.lemma]
    if any(fold(lemma).replace(" ", "") != typed for lemma in lemmas):
        return inflection.persian_plural(setting, option.lemma)
    # A plural that is a lemma itself may be a singular in Persian, as glasses is, or not, as talks is.
    if len(unit.term.readings) > 1 and typed.endswith("s") and not (option.entry or unit.fixed):
        listed = (other.lemma for other in unit.options)
        return next(
            (x for x in listed if inflection.is_plural_of(setting.store, x, option.key)), option.lemma
        )
    return option.lemma


def _inflect_verbs(steps: Sequence[Step], chosen: Mapping[Unit, Option], forms: dict[Unit, str]) -> None:
    """A verb with no subject has that of the verb before it. What its subject owns is خود's."""
    helpers, form, start = {helper for step in steps for helper in step.helpers}, _START, 0
    for at, step in enumerate(steps):
        if at and steps[at - 1].unit.sentence != step.unit.sentence:
            form, start = _START, at
        if step.unit in helpers or not _is_conjugated(steps, at):
            continue
        clause = [other for other in steps[start:at] if other.unit.clause == step.unit.clause]
        form, start = _conjugate(step, form, [x.unit for x in clause], chosen, forms), at + 1
        after = step.subject.term.start if step.subject else step.unit.term.start
        for owner in (x.unit for x in clause if x.bound and x.unit.term.start > after):
            may_own = not step.subject or step.subject.term.stop or step.subject.category in AGENTS
            if _OWNERS.get(owner.key) == form.person and owner not in chosen and may_own and not form.passive:
                forms[owner] = "خود"


def _person(step: Step, helpers: Sequence[str], before: int, clause: list[Unit]) -> int:
    subject = step.subject
    if pronoun := next((x for x in (subject.key if subject else "", *helpers) if x in _PERSONS), ""):
        return _PERSONS[pronoun]
    if {"is", "has", "does"} & set(helpers[:1]) or (not helpers and step.unit.key.endswith("s")):
        return THIRD_SINGULAR
    if {"are", "were", "have"} & set(helpers[:1]) and (subject or before == THIRD_SINGULAR):
        return THIRD_PLURAL
    if not subject:
        return before
    rest = [x for x in clause if subject.term.start < x.term.start < step.unit.term.start]
    if rest and rest[0].key == "and" and subject.category in AGENTS:
        return THIRD_PLURAL
    is_plural = subject.key != fold(subject.term.lemma) and not subject.key.endswith("ing")
    return (
        THIRD_PLURAL if (is_plural and not subject.term.stop) or subject.key == "people" else THIRD_SINGULAR
    )


def _conjugate(
    step: Step, before: Finite, clause: list[Unit], chosen: Mapping[Unit, Option], forms: dict[Unit, str]
) -> Finite:
    """Give a verb the tense that it and its auxiliaries express. `before` is the form of the last verb."""
    counterparts, last, group = function_words("en"), step.unit, (*step.helpers, step.unit)
    helpers = [word for unit in group if unit not in chosen for word in expanded(unit)]
    verb = chosen[last].lemma if last in chosen and chosen[last].pos == "v" else None
    typed, opener = last.key.partition(" ")[0], step.opener.key if step.opener else ""
    is_copula = last not in chosen and last.term.stop and not _BE.isdisjoint(helpers)
    if not (verb or is_copula):
        return before
    person = _person(step, helpers, before.person, clause)
    is_base = fold(last.term.lemma).partition(" ")[0] == typed
    is_participle = bool(verb) and not (is_base or typed.endswith(("ing", "s")))
    passive = is_participle and not _BE.isdisjoint(helpers)
    # In a contract, "shall" is a duty.
    helpers = ["must" if word == "shall" and person not in (0, 3) else word for word in helpers]
    modal = next((word for word in helpers if word in _MODALS), "")
    is_bare = not step.subject and opener in ("", "please") and before[:2] in (_START[:2], IMPERATIVE)
    if is_bare and (is_base or typed == "be") and {"do", "not", "be"}.issuperset(helpers):
        tense, person = IMPERATIVE
    elif "let" in helpers:
        tense, person = "subjunctive", _PERSONS["we"]
    elif modal or opener == "to":
        tense = "subjunctive"
    elif is_base and not helpers and opener in ("and", "or") and before.tense in ("subjunctive", "future"):
        tense = before.tense
    else:
        tense = _tense(helpers, is_participle, typed.endswith("ing") and not is_base)
    is_negated = any(unit.key in _NEGATIVE for unit in clause)
    negative, opening = is_negated or "not" in helpers, counterparts.get(modal, "")
    if modal in ("can", "could"):
        can = Finite("present" if modal == "can" or not negative else "imperfect", person, negative)
        opening, negative = persian_verb("توانستن", can), False
    elif modal in ("must", "should") and negative:
        opening, negative = f"ن{opening}", False
    verb = verb or ("وجود داشتن" if step.subject and step.subject.key == "there" else "بودن")
    # In "it's cold", the subject would follow the predicate, so the verb's ending stands for it.
    subjects = [counterparts[word] for word in helpers if word in _PERSONS and step.helpers]
    form = Finite(tense, person, negative, passive)
    forms.update((unit, "") for unit in group if unit not in chosen)
    forms[last] = persian_verb(verb, form)
    forms[group[0]] = " ".join(filter(None, [*subjects, opening, forms[group[0]]]))
    return form


def _tense(helpers: Sequence[str], is_participle: bool, is_progressive: bool) -> str:
    if {"will", "shall", "would"} & set(helpers):
        return "future"
    if is_participle and "had" in helpers:
        return "pluperfect"
    if (is_participle or helpers[-1:] == ["been"]) and {"have", "has"} & set(helpers):
        return "present" if is_progressive else "perfect"
    if _PAST & set(helpers) or (is_participle and _BE.isdisjoint(helpers)):
        return "imperfect" if is_progressive else "past"
    return "present"
