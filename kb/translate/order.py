"""Put the units of each clause in the other language's order, by a few rules and no parser."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kb.text.choice import VERBAL
from kb.text.function_words import word_class
from kb.text.normalize import fold
from kb.translate.draft import Step, Unit

#: A noun phrase, a verb with its auxiliaries, or any other word.
Chunk = list[Step]

_RELATIVES = ("that", "which", "who", "whom", "whose", "که")
_NUMERALS = {
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
}
_NUMERALS |= {"twenty", "thirty", "forty", "fifty", "hundred", "thousand", "million", "billion", "several"}


def target_order(units: Sequence[Unit], source: str) -> list[Step]:
    steps: list[Step] = []
    arrange = {"en": _into_persian, "fa": _into_english}.get(source)
    for _, group in groupby(units, lambda unit: unit.clause):
        clause = list(group)
        steps += arrange(clause) if arrange else map(Step, clause)
    return steps


def kind(unit: Unit) -> str:
    """A function word's class, or else the part of speech."""
    return word_class(fold(unit.term.text)) or "x" if unit.term.stop else unit.pos


def is_verbal(unit: Unit) -> bool:
    return kind(unit) in (*VERBAL, "v") or fold(unit.term.text) == "not"


def is_number(unit: Unit) -> bool:
    return unit.term.text.replace(",", "").isdigit() or fold(unit.term.text) in _NUMERALS


def is_superlative(unit: Unit) -> bool:
    return unit.pos == "a" and unit.term.text.endswith("est") and not unit.term.lemma.endswith("est")


def _into_persian(units: list[Unit]) -> Iterator[Step]:
    """The head of a noun phrase comes first, and a verb ends its clause."""
    chunks, verbs = list(_english_chunks(units)), list[Step]()
    for at, chunk in enumerate(chunks):
        unit, following = chunk[0].unit, chunks[at + 1][0].unit if at + 1 < len(chunks) else None
        word, is_verb = fold(unit.term.text), is_verbal(unit) and not chunk[-1].bound
        opens_clause = following is not None and (is_verbal(following) or kind(following) == "subject")
        if (
            is_verb
            or word in _RELATIVES
            or (opens_clause and word in ("and", "or", "to"))
            or (kind(unit) == "conjunction" and word not in ("and", "or"))
        ):
            yield from verbs
            verbs = []
        if is_verb:
            # An adverb goes before the verb that it stood in.
            verbs = sorted(chunk, key=lambda step: is_verbal(step.unit))
        elif verbs and not opens_clause and _is_definite_object(chunks, at):
            yield from (*chunk[:-1], chunk[-1]._replace(marked=True))
        else:
            yield from chunk
    yield from verbs


def _is_definite_object(chunks: list[Chunk], at: int) -> bool:
    """Whether a chunk is a pronoun, or a whole definite noun phrase, straight after a verb."""
    words = [fold(chunk[-1].unit.term.text) for chunk in chunks[max(0, at - 1) : at + 2]]
    has_article = words[0] in ("the", "this", "these", "those") and kind(chunks[at][0].unit) in ("n", "u")
    is_definite = has_article or kind(chunks[at][-1].unit) in ("pronoun", "possessive") or words[1] == "it"
    verb = at - 1 - has_article
    return (
        is_definite
        and verb >= 0
        and kind(chunks[verb][-1].unit) == "v"
        and words[2:] not in (["of"], ["and"])
    )


def _english_chunks(units: list[Unit]) -> Iterator[Chunk]:
    at = 0
    while at < len(units):
        start, owner = at, []
        if kind(units[at]) == "possessive":
            owner, start = [Step(units[at], True)], at + 1
        if end := _noun_phrase_end(units, start):
            yield _reversed(units[start:end]) + owner
        else:
            end = at + 1
            while is_verbal(units[at]) and kind(units[end - 1]) != "v" and end < len(units):
                adverb = units[end].pos == "r" and not units[end].term.stop
                if not is_verbal(units[end + adverb if end + adverb < len(units) else end]):
                    break
                end += 1
            yield [Step(unit) for unit in units[at:end]]
        at = end


def _noun_phrase_end(units: list[Unit], start: int) -> int:
    """Where the noun phrase that starts here ends, after its last noun; 0 if none starts here."""
    end = 0
    for at in range(start, min(len(units), start + 12)):
        unit, before = units[at], units[at - 1] if at else None
        following = kind(units[at + 1]) if at + 1 < len(units) else ""
        if kind(unit) in ("n", "u") and not (is_number(unit) and following in ("n", "a")):
            end = at + 1
        elif not (
            (kind(unit) == "a" and not is_superlative(unit) and not is_number(unit))
            or (kind(unit) == "r" and following == "a" and not end)
            or (fold(unit.term.text) in ("and", "or") and at > start and not end and following == "a")
            or (_is_participle(unit) and not end and (not before or kind(before) in ("determiner", "a")))
        ):
            break
    return end


def _is_participle(unit: Unit) -> bool:
    return kind(unit) == "v" and unit.term.text.endswith(("ed", "ing"))


def _reversed(units: Sequence[Unit]) -> Chunk:
    """The words of a name keep their order, as does an adverb with its adjective."""
    groups: list[list[Unit]] = []
    for unit in units:
        last = groups[-1][-1] if groups else None
        if last and (kind(last) == "r" or (_is_name(last) and _is_name(unit))):
            groups[-1].append(unit)
        else:
            groups.append([unit])
    return [Step(unit, at > 0) for at, unit in enumerate(unit for group in groups[::-1] for unit in group)]


def _is_name(unit: Unit) -> bool:
    return not unit.options and not unit.term.stop


def _into_english(units: list[Unit]) -> Iterator[Step]:
    """The head of a noun phrase comes last, and a verb follows its subject."""
    clause: list[Chunk] = []
    for chunk in _persian_chunks(units):
        unit = chunk[0].unit
        if kind(unit) == "conjunction" and (not clause or fold(unit.term.text) not in ("و", "یا")):
            yield from (step for earlier in (*clause, chunk) for step in earlier)
            clause = []
        elif kind(unit) in ("v", "copula") and not unit.term.text.endswith(("دن", "تن")):
            clause.insert(_after_subject(clause), chunk)
            yield from (step for earlier in clause for step in earlier)
            clause = []
        else:
            clause.append(chunk)
    yield from (step for chunk in clause for step in chunk)


def _persian_chunks(units: list[Unit]) -> Iterator[Chunk]:
    at = 0
    while at < len(units):
        end = at + 1
        if kind(units[at]) in ("n", "u"):
            while end < len(units) and kind(units[end]) in ("n", "a", "u"):
                end += 1
            following = kind(units[end]) if end < len(units) else ""
            # The word before a copula is its predicate, and a pronoun after a noun is its owner.
            end += (following == "pronoun") - (following == "copula" and end > at + 1)
        yield _reversed(units[at:end])
        at = end


def _after_subject(clause: list[Chunk]) -> int:
    kinds = [kind(chunk[-1].unit) for chunk in clause]
    at = next((at for at, found in enumerate(kinds) if found not in ("r", "determiner", "x")), len(kinds))
    marked = at + 1 < len(clause) and clause[at + 1][0].unit.term.text == "را"
    if at == len(kinds) or marked or kinds[at] not in ("n", "u", "pronoun"):
        return int(kinds[:1] == ["determiner"] and not marked)
    return at + 1 + (kinds[at + 1 : at + 2] == ["modal"])
