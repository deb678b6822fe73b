"""Give the English words of a phrase the number, degree and tense of the Persian ones, and their articles."""

import re
from collections.abc import Iterator, Mapping, Sequence

from kb.text.normalize import fold
from kb.text.tokens import tokenize
from kb.translate import inflection
from kb.translate.chunks import CLITICS, JOINERS, ending, is_number, is_ordinal, kind
from kb.translate.conjugation import IMPERATIVE, THIRD_PLURAL, THIRD_SINGULAR, Finite
from kb.translate.draft import Option, Setting, Step, Unit
from kb.translate.government import govern
from kb.translate.persian_names import is_named_after_people

#: By person.
_SUBJECTS = "I", "you", "he", "we", "you", "they"
_POSSESSIVES = "my", "your", "his", "our", "your", "their"
_BE = ("am", "are", "is", "are", "are", "are"), ("was", "were", "was", "were", "were", "were")
_OWNERS = dict(zip(_SUBJECTS, _POSSESSIVES, strict=True))
_OBJECTS = {"I": "me", "he": "him", "we": "us", "they": "them"}
_PLURAL_DETERMINERS = {"this": "these", "that": "those"}
_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩٫٬٪", "01234567890123456789.,%")
_VOWEL_SOUND = re.compile("[aeio]|u(?!ni|s[eu])|hour|hon[eo]")


def inflect_english(
    setting: Setting, steps: Sequence[Step], chosen: Mapping[Unit, Option], forms: dict[Unit, str]
) -> None:
    verb: Step | None = None
    sentences = {step.unit.sentence for step in steps if step.unit.finite}
    for before, phrase, after in _noun_phrases(steps):
        step, unit = phrase[-1], phrase[-1].unit
        verb = verb if verb and verb.unit.sentence == unit.sentence else None
        for word in (other.unit for other in phrase if other.unit in chosen):
            forms[word] = _in_degree(setting, word, chosen[word])
        if unit.finite:
            _conjugate(setting, step, chosen.get(unit), forms)
            _add_subject(step, verb, before, forms)
            verb = step
        elif unit in chosen and chosen[unit].pos == "n" and not (is_number(unit) or unit.name):
            _inflect_noun(setting, phrase, before, verb, forms)
            if unit.sentence in sentences:
                _add_article(setting, phrase, before, after, forms)
        elif unit in chosen and chosen[unit].pos == "v" and unit.sentence in sentences:
            forms[unit] = inflection.english_gerund(setting, forms[unit])
        elif unit.key == "از" and _is_comparative(before, chosen):
            forms[unit] = "than"
        elif unit not in chosen and unit.term.stop and verb and not step.bound:
            is_object = step.marked or step.object_of or (before and kind(before) == "preposition")
            forms[unit] = _OBJECTS.get(forms[unit], forms[unit]) if is_object else forms[unit]
        elif unit not in chosen:
            forms[unit] = forms[unit].translate(_DIGITS)
        if step.opener and kind(unit) == "determiner":
            forms[unit] = f"of {forms[unit]}"
    govern(setting, steps, chosen, forms)
    for step in (step for step in steps if forms[step.unit]):
        if step.unit.sentence in sentences:
            sentences.remove(step.unit.sentence)
            opening, space, rest = forms[step.unit].partition(" ")
            forms[step.unit] = (opening.capitalize() if opening.islower() else opening) + space + rest


def _noun_phrases(steps: Sequence[Step]) -> Iterator[tuple[Unit | None, Sequence[Step], Unit | None]]:
    """Each run of bound steps, between its neighbours."""
    start, units = 0, [None, *(step.unit for step in steps), None]
    for end in range(1, len(steps) + 1):
        if end == len(steps) or not steps[end].bound:
            yield units[start], steps[start:end], units[end + 1]
            start = end


def _inflect_noun(
    setting: Setting, phrase: Sequence[Step], before: Unit | None, verb: Step | None, forms: dict[Unit, str]
) -> None:
    first, head = phrase[0].unit, phrase[-1].unit
    is_plural = inflection.is_plural(setting.store, tokenize(head.term.text)[0].text)
    is_counted = before and is_number(before) and before.key not in ("۱", "1") and head.key != "درصد"
    if (is_plural and head.key != fold(head.term.lemma)) or is_counted:
        forms[head] = inflection.english_plural(setting, forms[head])
    if before and is_plural and kind(before) == "determiner" and forms[head].endswith("s"):
        forms[before] = _PLURAL_DETERMINERS.get(forms[before], forms[before])
    if first.key in ("خود", "خویش") and verb and verb.unit.finite:
        is_thing = verb.subject and verb.subject.senses and verb.subject.category != "noun.person"
        person = verb.unit.finite.person
        forms[first] = "its" if is_thing and person == THIRD_SINGULAR else _POSSESSIVES[person]
    elif first.name and not is_named_after_people(head.term.lemma):
        forms[next(step.unit for step in reversed(phrase) if step.unit.name)] += "'s"
    elif first.term.stop:
        forms[first] = _OWNERS.get(forms[first], forms[first])
    elif clitic := ending(first, "owner") or ending(head, "owner"):
        forms[first] = f"{_POSSESSIVES[CLITICS.index(clitic)]} {forms[first]}"
    elif len(phrase) == 2 and first.category == head.category == "noun.time" and forms[first].istitle():
        # روز سه‌شنبه is Tuesday, and no Tuesday day.
        is_governed = before and kind(before) == "preposition"
        forms[head], forms[first] = forms[first], "" if is_governed else "on" if head.key == "روز" else "in"


def _add_article(
    setting: Setting, phrase: Sequence[Step], before: Unit | None, after: Unit | None, forms: dict[Unit, str]
) -> None:
    """Persian marks what is indefinite, but for a bare object or predicate."""
    first, head = phrase[0].unit, phrase[-1]
    words, noun = forms[first].split(), forms[head.unit]
    is_determined = first.name or (before and (kind(before) == "determiner" or is_number(before)))
    if before and before.term.stop and forms[before] == "a" and words:
        forms[before] = _indefinite(words[0])
    if is_determined or not words or first.term.stop or words[0] in _POSSESSIVES or not noun.islower():
        return
    is_singular = inflection.is_countable(setting, noun) and not ending(head.unit, "owner")
    is_indefinite = ending(first, "indefinite") and not (after and after.key == "که")
    is_people = head.unit.category in ("noun.person", "noun.group")
    is_bare = not head.marked and (head.object_of or (before and kind(before) == "copula"))
    if before and is_ordinal(before):
        forms[before] = f"the {forms[before]}"
    elif is_singular and (is_bare or is_indefinite):
        forms[first] = f"{_indefinite(words[0])} {forms[first]}"
    elif head.marked or is_people or (is_singular and head.unit.category != "noun.time"):
        forms[first] = f"the {forms[first]}"


def _indefinite(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


def _is_comparative(unit: Unit | None, chosen: Mapping[Unit, Option]) -> bool:
    return unit is not None and unit in chosen and chosen[unit].pos in "ar" and unit.key.endswith("تر")


def _in_degree(setting: Setting, unit: Unit, option: Option) -> str:
    """A comparative that the lexicon lists as it stands has equivalents in that degree already."""
    source = setting.store.sense(option.routes[0].sense).lemma if option.routes else unit.term.lemma
    if option.pos not in "ar" or unit.key == fold(source) or not unit.key.endswith(("تر", "ترین")):
        return option.lemma
    return inflection.english_degree(setting, option.lemma, superlative=unit.key.endswith("ین"))


def _conjugate(setting: Setting, step: Step, option: Option | None, forms: dict[Unit, str]) -> None:
    unit, form = step.unit, step.unit.finite
    assert form
    if unit.term.lemma == "توانستن" and not unit.winners:
        can = "can" if form.tense in ("present", "subjunctive", "future") else "could"
        forms[unit] = {"can": "cannot", "could": "could not"}[can] if form.negative else can
    elif step.helpers or step.opener:
        lemma = option.lemma if option else "be"
        lemma = f"be {inflection.english_past(setting, lemma, participle=True)}" if form.passive else lemma
        has_to = step.opener and step.opener.term.lemma != "توانستن"
        forms[unit] = "not " * form.negative + "to " * bool(has_to) + lemma
    elif option and option.pos == "v":
        forms[unit] = _finite(setting, option.lemma, form)


def _add_subject(step: Step, earlier: Step | None, before: Unit | None, forms: dict[Unit, str]) -> None:
    """Persian leaves out a subject that the verb's ending shows. `earlier` is the verb before it."""
    unit, form = step.unit, step.unit.finite
    assert form
    is_imperative = form[:2] == IMPERATIVE and not step.helpers
    is_shared = earlier and earlier.unit.finite and earlier.unit.finite.person == form.person
    is_third = form.person in (THIRD_SINGULAR, THIRD_PLURAL)
    is_named = (is_shared and (is_third or (before and before.key in JOINERS))) or (
        is_third and before and before.key == "که" and not earlier
    )
    if not (step.subject or step.opener or is_imperative or is_named):
        opening = (*step.helpers, unit)[0]
        is_impersonal = form.passive or kind(unit) == "copula" or unit.category == "verb.weather"
        subject = "it" if is_impersonal and form.person == THIRD_SINGULAR else _SUBJECTS[form.person]
        forms[opening] = f"{subject} {forms[opening]}"


def _finite(setting: Setting, lemma: str, form: Finite) -> str:
    is_third, negation = form.person == THIRD_SINGULAR, " not" * form.negative
    is_past = form.tense in ("past", "imperfect")
    if form.passive:
        lemma = f"be {inflection.english_past(setting, lemma, participle=True)}"
    if form.tense == "future":
        return f"will{negation} {lemma}"
    if form.tense in ("perfect", "pluperfect"):
        helper = "had" if form.tense == "pluperfect" else "has" if is_third else "have"
        return f"{helper}{negation} {inflection.english_past(setting, lemma, participle=True)}"
    if lemma.partition(" ")[0] == "be":
        return _BE[is_past][form.person] + negation + lemma[2:]
    if form.negative:
        return f"{'did' if is_past else 'does' if is_third else 'do'} not {lemma}"
    if is_past:
        return inflection.english_past(setting, lemma)
    return inflection.english_third_person(lemma) if is_third else lemma
