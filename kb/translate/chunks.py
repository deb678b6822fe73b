"""What the rules of order and form know about a unit, and the groups that they move."""

import re
from collections.abc import Sequence

from kb.text.choice import VERBAL
from kb.text.function_words import word_class
from kb.text.normalize import fold
from kb.translate.draft import Step, Unit

#: A noun phrase, a verb with its auxiliaries, or any other word.
Chunk = list[Step]

COMMA = ","
#: What joins the items of a list.
JOINERS = ("and", "or", "و", "یا", COMMA)
#: The categories of nouns that act.
AGENTS = ("noun.person", "noun.group", "noun.animal")
ORDINAL = re.compile(".+ترین|(?:اول|نخست|[آا]خر|دوم|سوم|چهارم|پنجم|ششم|هفتم|هشتم|نهم|.*دهم)ین")
#: The endings of an owner, by person.
CLITICS = ("م", "ت", "ش", "مان", "تان", "شان")
#: What may follow a noun's lemma: a plural, and then an owner or the mark of the indefinite.
_ENDING = re.compile(f"(?:ها|ان|ات)?(?:[یا]?(?P<owner>{'|'.join(CLITICS)})|(?P<indefinite>[یا]?ی))?")
_FIGURE = re.compile(r"\W?\d[\d,.٫٬]*\W?")
_NUMERALS = frozenset(
    fold(word)
    for words in (
        "one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty",
        "sixty seventy eighty ninety hundred thousand million billion several",
        "دو سه چهار پنج شش هفت هشت ده یازده دوازده پانزده بیست سی چهل پنجاه شصت هفتاد هشتاد نود صد",
        "دویست سیصد چهارصد پانصد هزار میلیون میلیارد چند چندین صدها هزاران",
    )
    for word in words.split()
)


def kind(unit: Unit) -> str:
    """A function word's class, or else the part of speech."""
    if not unit.term.stop:
        return unit.pos
    return word_class(unit.key) or {"p": "preposition", "c": "conjunction"}.get(unit.pos, "x")


def is_verbal(unit: Unit) -> bool:
    return kind(unit) in (*VERBAL, "v") or unit.key == "not"


def is_number(unit: Unit) -> bool:
    return unit.key in _NUMERALS or bool(_FIGURE.fullmatch(unit.term.text))


def is_ordinal(unit: Unit) -> bool:
    """Whether it is a Persian superlative or ordinal, which stands before its noun."""
    return unit.pos == "a" and bool(ORDINAL.fullmatch(unit.key))


def ending(unit: Unit, name: str) -> str:
    """The `owner` or `indefinite` ending of a Persian word."""
    key = fold(unit.term.lemma)
    found = _ENDING.fullmatch(unit.key, len(key)) if unit.key.startswith(key) else None
    return (found[name] or "") if found and not unit.term.stop else ""


def turned(units: Sequence[Unit]) -> Chunk:
    """A noun phrase turned round, but for the words that keep their order."""
    groups: list[list[Unit]] = []
    for unit in units:
        if groups and _keeps_order(groups[-1][-1], unit):
            groups[-1].append(unit)
        else:
            groups.append([unit])
    return [Step(unit, at > 0) for at, unit in enumerate(unit for group in groups[::-1] for unit in group)]


def _keeps_order(first: Unit, second: Unit) -> bool:
    """Very old, Table 3, Mr. Brown, Lake Baikal, and the parts of a name."""
    is_label = kind(first) == "n" and first.term.text.istitle()
    # In Persian, a name after a common noun is its owner.
    is_whole = second.name and (first.name or second.term.text.isascii())
    is_named = is_whole or (_passes_through(second) and (is_label or first.name or _passes_through(first)))
    return kind(first) == "r" or bool(is_named) or (is_label and second.term.text.isdigit())


def _passes_through(unit: Unit) -> bool:
    """Whether nothing translates it, so that it may be a name that was not recognised."""
    return not (
        unit.name
        or unit.options
        or unit.entries
        or unit.term.stop
        or (unit.senses and unit.term.text.islower())
    )
