"""An English clause in Persian order: the head of a noun phrase comes first, and a verb comes last."""

from collections.abc import Iterator
from itertools import islice, takewhile

from kb.text.choice import VERBAL
from kb.text.function_words import function_words
from kb.translate.chunks import JOINERS, Chunk, is_number, is_verbal, kind, turned
from kb.translate.draft import Step, Unit
from kb.translate.government import frame

_RELATIVES = ("that", "which", "who", "whom", "whose")
_DEFINITE = ("the", "this", "that", "these", "those", "all", "both")
_RECIPIENTS = ("me", "you", "him", "her", "us", "them")
_NOMINAL = ("n", "u", "pronoun", "subject", "possessive")
#: With their counterparts in a question, if those are not the usual ones.
_QUESTION_WORDS = {"where": "کجا", "when": "کی"} | dict.fromkeys(("what", "why", "how", "how much"))
#: The most words of a noun phrase, and the most phrases of an object, so that time stays proportional.
_LONGEST = 12


def into_persian(units: list[Unit]) -> list[Step]:
    """A word that asks for the object or the place stands before the verb, as the answer would."""
    statement = _as_statement(units)
    if statement == units or units[0].key not in ("what", "where", "how much"):
        return list(_with_verbs_last(statement))
    steps = list(_with_verbs_last(statement[1:]))
    steps.insert(next((at for at, step in enumerate(steps) if step.subject), 0), Step(units[0]))
    return steps


def _with_verbs_last(units: list[Unit]) -> Iterator[Step]:
    """A verb's auxiliaries stay where they are."""
    chunks, waiting = list(_chunks(units)), list[Step]()
    subject: Unit | None = None
    _note_nonfinite(chunks)
    for at, chunk in enumerate(chunks):
        unit, before = chunk[0].unit, chunks[at - 1] if at else None
        if _is_verb(chunk) or _opens_clause(chunks, at):
            yield from waiting
            waiting = []
            # A relative pronoun stands for the noun before it.
            is_relative = unit.key in _RELATIVES and before and _is_verb_at(chunks, at + 1)
            subject = subject if _is_verb(chunk) else before[0].unit if before and is_relative else None
        if _is_verb(chunk):
            *helpers, verb = (step.unit for step in chunk)
            yield from (Step(helper) for helper in helpers if is_verbal(helper))
            # An adverb goes before the verb that it stood in.
            waiting = [Step(helper) for helper in helpers if not is_verbal(helper)]
            opener, auxiliaries = before[-1].unit if before else None, (*filter(is_verbal, helpers),)
            waiting.append(Step(verb, helpers=auxiliaries, opener=opener, subject=subject))
            subject = None
            if kind(verb) == "v" and _starts_clause(chunks, at + 1):
                yield from waiting
                waiting = []
            elif kind(verb) == "v":
                _note_object(chunks, at + 1, verb)
        elif kind(unit) == "preposition":
            governors = [before[0].unit] if before and not _is_verb(before) else []
            yield chunk[0]._replace(governors=(*governors, *(step.unit for step in waiting[-1:])))
        else:
            is_free = not (waiting or subject or _follows_preposition(chunks, at))
            if is_free and (unit.is_nonfinite or kind(unit) in _NOMINAL) and unit.key not in _RELATIVES:
                subject = unit
            if unit.is_nonfinite and _is_gerund(unit):
                _note_object(chunks, at + 1, unit)
            yield from chunk
    yield from waiting


def _as_statement(units: list[Unit]) -> list[Unit]:
    """A question's auxiliary goes behind its subject."""
    at = int(units[0].key in _QUESTION_WORDS)
    if not units[0].in_question or len(units) < at + 3 or kind(units[at]) not in VERBAL:
        return units
    units[0].counterpart = _QUESTION_WORDS.get(units[0].key)
    start = at + 1 + (kind(units[at + 1]) in ("determiner", "possessive"))
    end = at + 2 if kind(units[at + 1]) in ("subject", "pronoun") else _noun_phrase_end(units, start)
    return [*units[:at], *units[at + 1 : end], units[at], *units[end:]] if end else units


def _note_nonfinite(chunks: list[Chunk]) -> None:
    """In "papers published in 2005 show", the clause has another verb, so "published" only describes."""
    for at, chunk in enumerate(chunks):
        unit = chunk[0].unit
        if len(chunk) > 1 or kind(unit) != "v":
            continue
        is_between = 0 < at < len(chunks) - 1 and kind(chunks[at - 1][0].unit) in ("n", "u")
        if is_between and kind(chunks[at + 1][0].unit) == "preposition" and _is_participle(unit):
            sides = chunks[max(0, at - _LONGEST) : at][::-1], chunks[at + 1 : at + _LONGEST]
            unit.is_nonfinite = any(any(map(_is_verb, takewhile(_stays_in_clause, side))) for side in sides)
        unit.is_nonfinite |= _is_gerund(unit)


def _stays_in_clause(chunk: Chunk) -> bool:
    unit = chunk[0].unit
    return kind(unit) not in ("conjunction", "subject") and unit.key not in (*_RELATIVES, "to")


def _is_gerund(unit: Unit) -> bool:
    return unit.key.partition(" ")[0].endswith("ing") and unit.key != unit.term.lemma


def _is_verb(chunk: Chunk) -> bool:
    return is_verbal(chunk[0].unit) and not (chunk[-1].bound or chunk[0].unit.is_nonfinite)


def _is_verb_at(chunks: list[Chunk], at: int) -> bool:
    return at < len(chunks) and _is_verb(chunks[at])


def _key(chunks: list[Chunk], at: int) -> str:
    return chunks[at][0].unit.key if 0 <= at < len(chunks) else ""


def _follows_preposition(chunks: list[Chunk], at: int) -> bool:
    at -= at > 0 and kind(chunks[at - 1][0].unit) == "determiner"
    return at > 0 and kind(chunks[at - 1][0].unit) == "preposition"


def _opens_clause(chunks: list[Chunk], at: int) -> bool:
    unit = chunks[at][0].unit
    if unit.key == "to" and _is_verb_at(chunks, at + 1):
        # Right after a verb it brings its complement, and elsewhere a purpose.
        unit.counterpart = "که" if at and kind(chunks[at - 1][-1].unit) in ("v", "a") else "تا"
    if unit.key in ("and", "or", "to"):
        # Before the first verb, "and" only joins two subjects.
        has_subject = unit.key != "to" and _starts_clause(chunks, at + 1)
        return _is_verb_at(chunks, at + 1) or (
            has_subject and (not at or any(map(_is_verb, islice(chunks, at))))
        )
    if unit.key == "that" and not _starts_clause(chunks, at + 1) and _points(chunks, at):
        unit.counterpart = "آن"
        return False
    return unit.key in _RELATIVES or kind(unit) == "conjunction"


def _points(chunks: list[Chunk], at: int) -> bool:
    """Whether a "that" which starts no clause is a demonstrative."""
    if not at or kind(chunks[at - 1][0].unit) == "preposition":
        return True
    return _is_verb(chunks[at - 1]) and not any(map(_is_verb, chunks[at + 1 : at + _LONGEST]))


def _starts_clause(chunks: list[Chunk], at: int) -> bool:
    """Whether a subject and its verb start here. A participle before "by" only describes its noun."""
    if _key(chunks, at) in ("i", "we", "he", "she", "they"):
        return True
    end = _phrase_end(chunks, at)
    return (
        end > at
        and chunks[at][0].unit.category != "noun.time"
        and _is_verb_at(chunks, end)
        and (len(chunks[end]) > 1 or _key(chunks, end + 1) != "by")
    )


def _phrase_end(chunks: list[Chunk], at: int, joiners: tuple[str, ...] = ("of",)) -> int:
    """Where the noun phrase that starts here ends, with its determiners and what is joined to it."""
    end = at
    for place in range(at, min(len(chunks), at + _LONGEST)):
        unit = chunks[place][0].unit
        if place > at and place == end:
            if unit.key not in joiners or (unit.key != "of" and _starts_clause(chunks, place + 1)):
                break
        elif kind(unit) in _NOMINAL and unit.key not in _RELATIVES and not is_number(unit):
            end = place + 1
            if unit.term.stop:
                break
        elif not (kind(unit) in ("determiner", "a") or is_number(unit)) or (unit.key == "that" and end > at):
            break
    return end


def _note_object(chunks: list[Chunk], at: int, verb: Unit) -> None:
    """Mark the object that starts here, if any. It takes را if it is definite or a bare plural."""
    joiners = tuple(word for word in ("of", *JOINERS) if word not in frame("en", verb.term.lemma).second)
    if _key(chunks, at) in _RECIPIENTS and _key(chunks, at + 1) in ("a", "an", *_DEFINITE[:2]):
        recipient, at = chunks[at][0].unit, at + 1
        recipient.counterpart = f"به {function_words('en')[recipient.key]}"
    end = _phrase_end(chunks, at, joiners)
    head = next((x[0].unit for x in chunks[at:end] if kind(x[0].unit) in _NOMINAL), None)
    verb.has_object = bool(head)
    if not head or head.category == "noun.time" or _is_verb_at(chunks, end):
        return
    for chunk in chunks[at:end]:
        chunk[:] = [step._replace(object_of=verb) for step in chunk]
    is_plural = head is chunks[at][0].unit and head.key.endswith("s") and not head.term.lemma.endswith("s")
    is_known = head.term.text.istitle() or kind(chunks[at][-1].unit) in ("pronoun", "possessive", "subject")
    if (is_plural or is_known or _key(chunks, at) in _DEFINITE) and not verb.is_nonfinite:
        chunks[end - 1][-1] = chunks[end - 1][-1]._replace(marked=True)


def _chunks(units: list[Unit]) -> Iterator[Chunk]:
    at = 0
    while at < len(units):
        start, owner = at, []
        if kind(units[at]) == "possessive":
            owner, start = [Step(units[at], True)], at + 1
        if end := _noun_phrase_end(units, start):
            yield turned(units[start:end]) + owner
        else:
            end = at + 1
            while is_verbal(units[at]) and kind(units[end - 1]) != "v" and end < len(units):
                if not any(map(is_verbal, [x for x in units[end : end + 3] if kind(x) != "r"][:1])):
                    break
                end += 1
            yield [Step(unit) for unit in units[at:end]]
        at = end


def _noun_phrase_end(units: list[Unit], start: int) -> int:
    """Where the noun phrase that starts here ends, after its last noun; 0 if none starts here."""
    if units[start:] and units[start].in_term:
        end = next((at for at in range(start, len(units)) if units[at].term.stop), len(units))
        if end > start and not is_number(units[start]):
            return end
    end = 0
    for at in range(start, min(len(units), start + _LONGEST)):
        unit, before = units[at], units[at - 1] if at else None
        following = kind(units[at + 1]) if at + 1 < len(units) else ""
        if end and kind(unit) == "a" and following == "n" and units[at + 1].category == "noun.time":
            break
        if end and unit.key in ("today", "yesterday", "tomorrow", "tonight"):
            break
        is_label = end == at > 0 and unit.term.text.isdigit() and units[at - 1].term.text.istitle()
        if (is_label or kind(unit) in ("n", "u")) and not (is_number(unit) and following in ("n", "a")):
            end = at + 1
        elif not (
            (kind(unit) == "a" and not is_number(unit))
            or (kind(unit) == "r" and following == "a" and not end and not (before and kind(before) == "v"))
            or (unit.key in ("and", "or") and at > start and not end and following == "a")
            or (_is_participle(unit) and not end and (not before or kind(before) in ("determiner", "a")))
        ):
            break
    return end


def _is_participle(unit: Unit) -> bool:
    return kind(unit) == "v" and unit.term.text.endswith(("ed", "ing"))
