"""Write the chosen lemmas as one text, with the source's number, tense and punctuation."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from kb.text.function_words import function_words
from kb.text.normalize import ZWNJ, fold
from kb.text.tokens import tokenize
from kb.translate import inflection
from kb.translate.draft import Option, Setting, Step, Unit
from kb.translate.inflection import THIRD_PLURAL, THIRD_SINGULAR, Finite
from kb.translate.order import is_number, is_superlative, is_verbal, kind

_MARKS = {"fa": str.maketrans(",;?“”", "،؛؟«»"), "en": str.maketrans("،؛؟«»", ",;?“”")}
_PERSONS = {"i": 0, "we": 3, "you": 4, "they": THIRD_PLURAL}
_CONTRACTION = re.compile(r"(?<=can)not|n't|'(?:ll|d|ve|m|re|s)$")
_EXPANDED = {"n't": "not", "ca": "can", "'ll": "will", "'d": "would", "'ve": "have", "wo": "will"}
_EXPANDED |= {"'m": "am", "'re": "are", "'s": "is"}
_PAST = {"did", "was", "were", "have", "has", "had"}
_BE = {"am", "is", "are", "was", "were", "be", "been", "being"}
_OWNERS = {"I": "my", "you": "your", "he": "his", "we": "our", "they": "their"}


def write_forms(
    setting: Setting, text: str, steps: Sequence[Step], chosen: Mapping[Unit, Option]
) -> dict[Unit, str]:
    """What stands for each unit."""
    forms = {
        unit: chosen[unit].lemma if unit in chosen else _counterpart(setting, unit) for unit, *_ in steps
    }
    if len(steps) > 1 or (steps and steps[0].unit.pos == "n"):
        if (setting.source, setting.target) == ("en", "fa"):
            _inflect_persian(setting, steps, chosen, forms)
        elif (setting.source, setting.target) == ("fa", "en"):
            _inflect_english(setting, text, steps, chosen, forms)
    return forms


def write_phrase(setting: Setting, text: str, steps: Sequence[Step], forms: Mapping[Unit, str]) -> str:
    """Whatever parts the clauses of the text parts those of the phrase."""
    pieces, end = [], 0
    for _, group in groupby((step.unit for step in steps), lambda unit: unit.clause):
        clause = list(group)
        spans = [part for unit in clause for part in unit.term.parts or [(unit.term.start, unit.term.end)]]
        gap = text[end : min(spans)[0]].translate(_MARKS.get(setting.target, {}))
        pieces += [gap, " ".join(filter(None, map(forms.__getitem__, clause)))]
        end = max(end, max(spans)[1])
    return ("".join(pieces) + text[end:].translate(_MARKS.get(setting.target, {}))).strip()


def _words(unit: Unit) -> list[str]:
    """A function word, or the two that it contracts."""
    key = fold(unit.term.text)
    found = _CONTRACTION.search(key)
    return [_EXPANDED.get(word, word) for word in (key[: found.start()], found[0])] if found else [key]


def _counterpart(setting: Setting, unit: Unit) -> str:
    if not unit.term.stop:
        return unit.term.text
    counterparts = function_words(setting.source)
    return " ".join(filter(None, (counterparts.get(word, word) for word in _words(unit))))


def _inflect_persian(
    setting: Setting, steps: Sequence[Step], chosen: Mapping[Unit, Option], forms: dict[Unit, str]
) -> None:
    person, counted, at = THIRD_SINGULAR, False, 0
    while at < len(steps):
        unit, end = steps[at].unit, at + 1
        following = steps[end] if end < len(steps) and steps[end].unit.clause == unit.clause else None
        if at and steps[at - 1].unit.sentence != unit.sentence:
            person = THIRD_SINGULAR
        if is_verbal(unit) and not steps[at].bound and kind(unit) != "particle":
            while (
                end < len(steps)
                and kind(steps[end - 1].unit) != "v"
                and is_verbal(steps[end].unit)
                and steps[end].unit.clause == unit.clause
            ):
                end += 1
            person = _PERSONS.get(_words(unit)[0], person)
            after_to = _is_after_to(steps, at, forms)
            _conjugate([step.unit for step in steps[at:end]], person, after_to, chosen, forms)
        elif (
            kind(unit) == "subject" and not steps[at].marked and fold(unit.term.text) not in ("which", "who")
        ):
            person = _PERSONS.get(fold(unit.term.text), THIRD_SINGULAR)
        elif (option := chosen.get(unit)) and option.pos == "v" and unit.term.text.endswith("ed"):
            forms[unit] = inflection.persian_participle(option.lemma)
        elif option and is_superlative(unit) and not option.lemma.endswith("ترین"):
            forms[unit] += f"{ZWNJ}ترین"
        elif option and option.pos == "n":
            # A noun stays singular after a number.
            forms[unit] = option.lemma if counted else _in_number(setting, unit, option)
            if forms[unit] != option.lemma:
                is_subject = not steps[at].bound and all(
                    kind(step.unit) == "determiner" for step in steps[max(0, at - 1) : at]
                )
                person = THIRD_PLURAL if is_subject and at < 2 else person
            if following and (following.bound or fold(following.unit.term.text) == "of"):
                forms[unit] = inflection.with_ezafe(forms[unit])
        counted = is_number(unit)
        if steps[at].marked:
            forms[unit] += " را"
        at = end


def _is_after_to(steps: Sequence[Step], at: int, forms: dict[Unit, str]) -> bool:
    """Whether a verb is an infinitive. Its "to", which may now be some words back, becomes که."""
    start = steps[at].unit.term.start
    for unit, *_ in steps[max(0, at - 30) : at]:
        if unit.term.end + 1 == start and fold(unit.term.text) == "to":
            forms[unit] = "که"
            return True
    return False


def _in_number(setting: Setting, unit: Unit, option: Option) -> str:
    """A noun, in the plural if the English one is."""
    typed = fold(unit.term.text).replace(" ", "")
    if typed.endswith("'s") or unit.term.text.isupper():
        return option.lemma
    lemmas = [setting.store.sense(route.sense).lemma for route in option.routes if route.listing.pos == "n"]
    lemmas = [option.entry.pair.en] if option.entry else lemmas or [unit.term.lemma]
    if any(fold(lemma).replace(" ", "") != typed for lemma in lemmas):
        return inflection.persian_plural(setting, option.lemma)
    # A plural that is a lemma itself may be a singular in Persian, as glasses is, or not, as talks is.
    if len(unit.term.readings) > 1 and typed.endswith("s") and not (option.entry or unit.fixed):
        listed = (other.lemma for other in unit.options)
        return next((x for x in listed if inflection.is_plural_of(setting, x, option.key)), option.lemma)
    return option.lemma


def _conjugate(
    group: list[Unit], person: int, after_to: bool, chosen: Mapping[Unit, Option], forms: dict[Unit, str]
) -> None:
    """Give a verb the tense that it and its auxiliaries express, and drop those."""
    counterparts, last = function_words("en"), group[-1]
    helpers = [word for unit in group if unit not in chosen for word in _words(unit)]
    verb = chosen[last].lemma if last in chosen and chosen[last].pos == "v" else None
    typed = fold(last.term.text).partition(" ")[0]
    is_copula = last not in chosen and last.term.stop and not _BE.isdisjoint(helpers)
    if not (verb or is_copula) or (typed.endswith("ing") and not helpers):
        return
    is_participle = bool(verb) and not (
        typed.endswith(("ing", "s")) or fold(last.term.lemma).startswith(typed)
    )
    is_participle |= bool(verb) and typed.endswith("ed") and not last.term.lemma.endswith("ed")
    passive = is_participle and not _BE.isdisjoint(helpers)
    modal = next((word for word in helpers if word in ("can", "could", "may", "might", "must", "should")), "")
    if modal or after_to:
        tense = "subjunctive"
    elif {"will", "shall", "would"} & set(helpers):
        tense = "future"
    else:
        tense = "past" if _PAST & set(helpers) or (is_participle and not passive) else "present"
    negative, opening = "not" in helpers, counterparts.get(modal, "")
    if modal in ("can", "could"):
        opening = inflection.persian_verb("توانستن", Finite("present", person, negative))
        negative = False
    subjects = [counterparts[word] for word in helpers if word in (*_PERSONS, "he", "she", "it")]
    forms.update((unit, "") for unit in group if unit not in chosen)
    finite = inflection.persian_verb(verb or "بودن", Finite(tense, person, negative, passive))
    forms[last] = " ".join(filter(None, [*subjects, opening, finite]))


def _inflect_english(
    setting: Setting, text: str, steps: Sequence[Step], chosen: Mapping[Unit, Option], forms: dict[Unit, str]
) -> None:
    for at, (unit, *_) in enumerate(steps):
        term, modifies = unit.term, at + 1 < len(steps) and steps[at + 1].bound
        if not (option := chosen.get(unit)):
            forms[unit] = _OWNERS.get(forms[unit], forms[unit]) if modifies and term.stop else forms[unit]
        elif option.pos == "n" and not modifies and fold(term.text) != fold(term.lemma):
            if inflection.is_plural(setting, tokenize(term.text)[0].text):
                forms[unit] = inflection.english_plural(setting, option.lemma)
        elif option.pos == "v" and term.pos == "v":
            start, end = term.parts[-1] if term.parts else (term.start, term.end)
            forms[unit] = _english_verb(setting, fold(tokenize(text[start:end])[-1].text), unit, option.lemma)


def _english_verb(setting: Setting, typed: str, unit: Unit, lemma: str) -> str:
    infinitive = fold(unit.term.lemma.rpartition(" ")[2])
    if typed.endswith(infinitive):
        return lemma
    negative, is_past = typed[0] == "ن" and infinitive[0] != "ن", infinitive[1:-1] in typed
    is_third = typed.endswith("د") and not typed.endswith(("ید", "نند", "وند", "هند", "رند"))
    if is_past:
        return f"did not {lemma}" if negative else inflection.english_past(setting, lemma)
    if negative:
        return f"{'does' if is_third else 'do'} not {lemma}"
    return inflection.english_third_person(lemma) if is_third and typed.startswith("می") else lemma
