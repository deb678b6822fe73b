"""A Persian clause in English order: the head of a noun phrase comes last, and a verb follows its subject."""

from collections.abc import Iterator

from kb.text.analysis import Term
from kb.translate.chunks import AGENTS, JOINERS, Chunk, ending, is_number, is_ordinal, kind, turned
from kb.translate.conjugation import SECOND_PLURAL, THIRD_PLURAL, THIRD_SINGULAR, Finite, read_verb
from kb.translate.draft import Step, Unit
from kb.translate.government import EZAFE, frame

_LONGEST = 6
_BOUNDS = ("بیشاز", "کمتراز", "درحدود")
_NOMINAL = ("n", "u", "pronoun")
_COPULAS = {"م": "هستم", "یم": "هستیم", "ید": "هستید", "ند": "هستند", "ست": "است"}
#: These end an English clause.
_DAYS = ("امروز", "دیروز", "فردا", "امشب", "دیشب")
_PRONOUNS = {"من": 0, "تو": 1, "ما": 3, "شما": SECOND_PLURAL}


def into_english(units: list[Unit]) -> Iterator[Step]:
    clause: list[Chunk] = []
    previous: Unit | None = None
    # A compound verb whose parts are apart stands where its last part does.
    for chunk in sorted(
        _chunks(_with_copula(units)), key=lambda x: max(x[0].unit.term.parts, default=(x[0].unit.term.start,))
    ):
        unit = chunk[0].unit
        if kind(unit) == "conjunction" and (not clause or unit.key not in JOINERS):
            yield from (step for earlier in (*clause, chunk) for step in earlier)
            clause, previous = [], previous if unit.key == "که" and not clause else None
        elif unit.key == "تا" and not clause and previous:
            unit.counterpart = ""
            yield from chunk
        elif unit.finite:
            yield from _arranged(clause, unit, previous)
            clause, previous = [], unit
        else:
            if unit.key == "را" and clause:
                clause[-1][-1] = clause[-1][-1]._replace(marked=True)
            if kind(unit) == "preposition" and clause:
                chunk = [Step(unit, governors=(clause[-1][-1].unit,))]
            clause.append(chunk)
    yield from (step for chunk in clause for step in chunk)


def _with_copula(units: list[Unit]) -> list[Unit]:
    """Where "to be" is only the ending of the last word, as in خسته‌اند, it becomes a unit of its own."""
    last = units[-1]
    if len(units) < 2 or last.in_term or any(unit.finite for unit in units):
        return units
    stems = [key for key, _ in last.term.readings] if kind(last) in ("a", "r") else []
    suffix = last.key.removeprefix(min(stems, key=len, default=last.key)).removeprefix("ا")
    copula = "است" if last.key == "چیست" else _COPULAS.get(suffix)
    # After a noun, م is its owner: دوست عزیزم.
    if not copula or (suffix == "م" and kind(units[-2]) == "n"):
        return units
    term = Term(copula, last.term.end, last.term.end, "بودن", "v", True, [])
    return [*units, Unit(term, copula, last.clause, last.sentence, "v", finite=read_verb([copula], "بودن"))]


def _arranged(clause: list[Chunk], verb: Unit, previous: Unit | None) -> Iterator[Step]:
    """The subject, the verb, its object or predicate, and the rest. `previous` is the verb just before."""
    assert verb.finite
    modals = [chunk[0].unit for chunk in clause if kind(chunk[0].unit) == "modal"]
    phrases = _phrases([chunk for chunk in clause if kind(chunk[0].unit) != "modal"], verb)
    # In می‌خواهم بروم, the second verb depends on the first and shares its subject.
    shared = Finite("subjunctive", previous.finite.person) if previous and previous.finite else None
    depends = bool(shared and verb.finite[:2] == shared[:2] and not modals)
    end = 0 if depends else _subject_end(phrases, verb)
    opening, rest = phrases[:end], phrases[end:]
    at = _complement(rest, verb)
    complement = None if at is None else rest.pop(at)
    rest.sort(key=lambda phrase: len(phrase) == 1 and phrase[0].unit.key in _DAYS)
    if complement:
        rest.insert(0, complement)
        if not _is_governed(rest[0]) and kind(verb) == "v":
            rest[0] = [step._replace(object_of=verb) for step in rest[0]]
    if kind(verb) == "v" and any(phrase[0].unit.key.startswith(("هیچ", "هرگز")) for phrase in phrases):
        verb.finite = verb.finite._replace(negative=False)  # English denies once.
    yield from (step for phrase in opening for step in phrase)
    yield from map(Step, modals)
    subject = opening[-1][-1].unit if opening else None
    yield Step(verb, helpers=(*modals,), opener=previous if depends else None, subject=subject)
    yield from (step for phrase in rest for step in phrase)


def _phrases(clause: list[Chunk], verb: Unit) -> list[Chunk]:
    """Each noun phrase together with its preposition, its determiners, its را and what "and" joins to it."""
    phrases: list[Chunk] = []
    for chunk in clause:
        unit, last = chunk[0].unit, phrases[-1][-1].unit if phrases else None
        if kind(unit) == "preposition":
            phrases.append([Step(unit, governors=(*chunk[0].governors, verb))])
        elif unit.key == "را" and len(phrases) > 1 and kind(phrases[-1][0].unit) == "preposition":
            # It ends an object that has a prepositional phrase in it.
            tail = phrases.pop()
            phrases[-1] += tail + chunk
        elif last and (unit.key in ("را", *JOINERS) or _leads(last) or chunk[0].object_of):
            phrases[-1] += chunk
        elif last and kind(unit) == "determiner" and _owns(phrases[-1]):
            phrases[-1] += [chunk[0]._replace(opener=last)]
        else:
            phrases.append(list(chunk))
    if _links(verb) and len(phrases) == 1 and len(clause) > 1 and clause[0][0].unit.key in ("این", "آن"):
        return [phrases[0][:1], phrases[0][1:]]  # Alone before a predicate, "this" is the subject.
    return phrases


def _is_governed(phrase: Chunk) -> bool:
    """Whether it opens with a preposition, and not with "more than" or the like."""
    return kind(phrase[0].unit) == "preposition" and phrase[0].unit.key not in _BOUNDS


def _leads(unit: Unit) -> bool:
    """Whether a noun phrase must follow."""
    return (
        kind(unit) in ("preposition", "determiner")
        or unit.key in JOINERS
        or is_number(unit)
        or is_ordinal(unit)
    )


def _owns(phrase: Chunk) -> bool:
    """Whether its ezafe is written, so that the determiner after it carries it on: ابتدای هر ماه."""
    head = phrase[-1].unit
    return kind(head) == "n" and head.term.text.endswith(("ای", "ٔ", "ۀ")) and head.key != head.term.lemma


def _subject_end(phrases: list[Chunk], verb: Unit) -> int:
    """How many phrases stand before the verb. Its ending tells whether a noun can be its subject."""
    assert verb.finite
    person = verb.finite.person
    for at, phrase in enumerate(phrases):
        first, head = phrase[0].unit, phrase[-1].unit
        if head.key == "را":
            break
        if person not in (THIRD_SINGULAR, THIRD_PLURAL):
            if _PRONOUNS.get(first.key) == person:
                return at + 1
        elif not _is_governed(phrase) and kind(head) in (*_NOMINAL, "determiner"):
            is_time = head.category == "noun.time" and any(kind(x[0].unit) in _NOMINAL for x in phrases[1:2])
            # A lone thing after a prepositional phrase is rather the object.
            is_object = 0 < at == len(phrases) - 1 and kind(verb) == "v" and not verb.finite.passive
            if is_object and head.category not in AGENTS and kind(phrases[at - 1][0].unit) == "preposition":
                break
            if at or not is_time:
                return at + 1
    return 0


def _complement(phrases: list[Chunk], verb: Unit) -> int | None:
    """Which phrase must follow the verb directly: the object, the predicate, or one that it governs."""
    own = frame("fa", verb.term.lemma).object
    marked = (at for at, phrase in enumerate(phrases) if phrase[-1].unit.key == "را")
    governed = (at for at, phrase in enumerate(phrases) if phrase[0].unit.key in own)
    last = phrases[-1] if phrases else None
    is_bare = last and not _is_governed(last) and last[-1].unit.category != "noun.time"
    bare = len(phrases) - 1 if last and is_bare and kind(last[-1].unit) in (*_NOMINAL, "a") else None
    return next(marked, next(governed, bare))


def _chunks(units: list[Unit]) -> Iterator[Chunk]:
    at, may_be_subject = 0, not units[0].in_term
    while at < len(units):
        end = at + 1
        if _is_governing(units, at):
            end = next(place for place in range(end, len(units)) if _links(units[place]))
            yield [Step(units[at])]
            yield [step._replace(object_of=units[at]) for step in turned(units[at + 1 : end])]
            at = end
            continue
        if kind(units[at]) in ("n", "u") and not is_number(units[at]):
            while end < len(units) and _may_join(units, end):
                end += 1
            following = units[end] if end < len(units) else None
            if following and kind(following) == "pronoun":
                end += 1  # A pronoun after a noun is its owner.
            elif following and end > at + 1 and _links(following) and not units[end - 1].name:
                end = _before_predicate(units, at, end, may_be_subject)
            if may_be_subject or (at and is_number(units[at - 1])):
                end = _first_phrase_end(units, at, end)
        elif kind(units[at]) == "r" and end < len(units) and kind(units[end]) == "a":
            end += 1
        may_be_subject = kind(units[at]) == "conjunction" or (
            may_be_subject and kind(units[at]) in ("determiner", "r")
        )
        yield turned(units[at:end])
        at = end


def _before_predicate(units: list[Unit], start: int, end: int, may_be_subject: bool) -> int:
    """Where the first phrase ends among the words before "be". As a rule, the last is the predicate."""
    if kind(units[end - 1]) == "a" and ending(units[end - 1], "indefinite"):
        # It is a noun with its adjective, if something else is the subject: تهران شهر بزرگی است.
        noun = max(at for at in range(start, end) if kind(units[at]) in ("n", "u"))
        if noun > start and may_be_subject:
            return noun
        if start and kind(units[start - 1]) != "conjunction":
            return end
    return end - 1 - (end > start + 2 and kind(units[end - 2]) == "r")


def _is_governing(units: list[Unit], at: int) -> bool:
    """Whether a predicate holds its complement by the ezafe: منتظر اتوبوس است."""
    if kind(units[at]) not in ("n", "a") or EZAFE not in frame("fa", units[at].term.lemma).object:
        return False
    rest = units[at + 1 : at + _LONGEST]
    size = next((place for place, unit in enumerate(rest) if kind(unit) not in ("n", "a", "u")), 0)
    # The first noun of a clause is its subject, unless the verb's ending is.
    verb = rest[size].finite if size and _links(rest[size]) else None
    return verb is not None and (at > 0 or verb.person not in (THIRD_SINGULAR, THIRD_PLURAL))


def _links(unit: Unit) -> bool:
    return kind(unit) == "copula" or unit.term.lemma in ("بودن", "شدن")


def _may_join(units: list[Unit], at: int) -> bool:
    """A plural in ها writes its ezafe, so without one it ends its phrase. So do an owner and a name."""
    before, unit = units[at - 1 : at + 1]
    if before.name:
        return bool(unit.name) or kind(unit) == "u"
    is_degree = kind(unit) == "r" and at + 1 < len(units) and kind(units[at + 1]) == "a"
    return (
        (kind(unit) in ("n", "a", "u") or is_degree)
        and not (is_number(unit) or _is_governing(units, at))
        and (unit.in_term or not (before.term.text.endswith("ها") or ending(before, "owner")))
    )


def _first_phrase_end(units: list[Unit], start: int, end: int) -> int:
    """The ezafe is unwritten, so a subject and its object, or a measure and its noun, look like a phrase."""
    second = next((at for at in range(start + 1, end) if kind(units[at]) == "n" and not units[at].name), end)
    if second == end or units[second - 1].term.text.endswith(("های", "ٔ", "ۀ")):
        return end
    if start and is_number(units[start - 1]):
        return second if units[start].category in ("noun.time", "noun.quantity") else end
    after = [unit.key for unit in units[end : end + 3]]
    has_object = after[:1] == ["را"] or after[::2] == ["از", "را"]
    is_agent = units[start].category in AGENTS or (has_object and start > 0)
    if is_agent and has_object:
        return second
    times = (at for at in range(second, end) if kind(units[at]) == "n" and units[at].category == "noun.time")
    time = next(times, end)
    return time if is_agent or time + 1 < end or time > second else end
