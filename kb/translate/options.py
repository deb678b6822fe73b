"""Gather what may translate a unit, from lexicons, parallel text, glossaries and the request."""

from collections.abc import Sequence
from itertools import product

from kb.errors import BadInput
from kb.graph.transfer import linked
from kb.text.analysis import Term
from kb.text.function_words import function_words, word_class
from kb.text.normalize import fold, guess_lang, normalize
from kb.text.tokens import tokenize
from kb.translate.derivation import BROADER, TRANSLITERATION, borrowed_word, derived_routes
from kb.translate.draft import Option, Route, Setting, Unit
from kb.translate.equivalents import Equivalents
from kb.translate.glossaries.pairs import GlossaryPair
from kb.translate.parallel import GLOSS, HEAD, MODIFIER, TEXT, USUAL, Rendering
from kb.translate.results import Choice

#: The sources of options that come from no lexicon, glossary or corpus of the user's.
PARALLEL, TERMS, FUNCTION_WORDS, REQUEST = "parallel text", "terms", "function words", "request"
NAME = "name"
#: Parallel text must use a word this often to offer it by itself.
MIN_UNLISTED = 3
#: A pair for one sense wins where that sense has at least this share of the best one's probability.
_NEAR_BEST = 0.6


def list_options(setting: Setting, units: Sequence[Unit]) -> None:
    """Start each unit's `options` with what the lexicons list for it."""
    for unit in units:
        unit.options = list(_listed(setting, unit).values())


def add_options(setting: Setting, units: Sequence[Unit], choices: Sequence[Choice] = ()) -> None:
    """Complete each unit's `options`, now that its role is known, and fill in its `winners`."""
    fixed = {choice.start: choice.lemma for choice in choices}
    for start in fixed.keys() - {unit.term.start for unit in units}:
        raise BadInput(f"No token starts at {start}. A choice takes the `start` of a token in the reply")
    for unit in units:
        options = {option.key: option for option in unit.options}
        if not unit.term.stop and guess_lang(unit.term.text) == setting.source:
            if (setting.source, setting.target) == ("en", "fa"):
                _add_derived(setting, unit, options)
            _add_own_parallel(setting, unit, options)
            _add_shipped_parallel(setting, unit, options)
            if setting.target == "fa" and not options and (word := borrowed_word(unit)):
                options[fold(word)] = Option(fold(word), word, "n", TRANSLITERATION, [])
        if unit.name and (options or unit.name != unit.term.text):
            unit.winners = [Option(fold(unit.name), unit.name, "u", NAME, [])]
            options[fold(unit.name)] = unit.winners[0]
        if unit.is_alone:
            _add_counterpart(setting, unit, options)
        if setting.terminology.names:
            _obey_glossaries(setting, unit, options)
        if unit.term.start in fixed:
            _fix(unit, options, fixed[unit.term.start])
        unit.options = list(options.values())
        for option in unit.options:
            option.frequency = setting.corpus.frequency(option.key)


def weight(route: Route) -> float:
    _, probability, listing = route
    return probability / listing.place / (2 if listing.register else 1) / (1 if listing.exact else 2)


def _listed(setting: Setting, unit: Unit) -> dict[str, Option]:
    """In the order of the senses, and of the lemmas in each."""
    equivalents, options = setting.store.derived(Equivalents), dict[str, Option]()
    for sense, probability in unit.senses:
        for listing in equivalents.of(sense, setting.targets):
            route = Route(sense, probability, listing)
            if option := options.get(listing.key):
                option.routes.append(route)
            else:
                option = Option(listing.key, listing.lemma, listing.pos, listing.source, [route])
                options[listing.key] = option
            option.mass += weight(route)
    for option in options.values():
        if len(option.routes) > 1:
            option.routes.sort(key=weight, reverse=True)
            best = option.routes[0].listing
            option.lemma, option.pos, option.source = best.lemma, best.pos, best.source
        # For an English plural, a listed plural and its singular end as one form, so they are no rivals.
        if option.key.endswith(("ات", "ها")) and unit.term.text.endswith("s") and len(unit.term.readings) > 1:
            stem = option.key[:-2]
            if singular := options.get(stem) or options.get(stem + "ه"):
                singular.mass += option.mass
    return options


def _add_derived(setting: Setting, unit: Unit, options: dict[str, Option]) -> None:
    for kind, base, route in derived_routes(setting, unit, unit.options):
        key, lemma, pos = route.listing[:3]
        option = options.setdefault(key, Option(key, lemma, pos, kind, [], derivation=kind, base=base))
        is_new = all(route.sense != other.sense for other in option.routes)
        if is_new and (kind != BROADER or option.derivation == BROADER):
            option.routes = sorted([*option.routes, route], key=weight, reverse=True)
            option.mass += weight(route)


def _add_own_parallel(setting: Setting, unit: Unit, options: dict[str, Option]) -> None:
    # A corpus has the word of a compound verb that tells: سعی for سعی کردن, whatever stands between them.
    compound: dict[str, list[Option]] = {}
    for option in unit.options if unit.pos == "v" else ():
        if option.pos == "v" and " " in option.lemma and not option.lemma.isascii():
            compound.setdefault(fold(option.lemma.rpartition(" ")[0]), []).append(option)
    for lemma, times, corpus in setting.corpus.equivalents(fold(unit.term.lemma)):
        key = fold(lemma)
        for option in compound.get(key) or [
            options.setdefault(key, Option(key, lemma, unit.pos, corpus, []))
        ]:
            option.own_parallel += times


def _add_shipped_parallel(setting: Setting, unit: Unit, options: dict[str, Option]) -> None:
    term = unit.term
    asked = dict.fromkeys((TEXT, GLOSS), (fold(term.lemma), term.pos))
    if unit.pos != "v" or unit.role:
        asked |= dict.fromkeys((HEAD, MODIFIER), (key_in_terms(term), ""))
    unit.renderings = {
        x: setting.frequencies.of(setting.source, key, x, pos) for x, (key, pos) in asked.items()
    }
    for key, found in unit.renderings[TEXT].items():
        if key in options or found.times >= MIN_UNLISTED:
            options.setdefault(key, Option(key, found.lemma, unit.pos, PARALLEL, [])).parallel = found.times
    unit.renderings[USUAL] = _usual(setting, unit)
    for key, found in unit.renderings[USUAL].items():
        if found.pos == unit.pos or _may_be_anything(unit):
            options.setdefault(key, Option(key, found.lemma, found.pos, TERMS, []))
    for key, found in unit.renderings.get(unit.role, {}).items():
        if key not in options and (found.times > 1 or not options or set(found.beside) & set(unit.beside)):
            options[key] = Option(key, found.lemma, unit.pos, TERMS, [])


def _usual(setting: Setting, unit: Unit) -> dict[str, Rendering]:
    """In a noun phrase, the analysis cannot tell a noun from an adjective."""
    found: dict[str, Rendering] = {}
    typed, lemma = fold(unit.term.text), fold(unit.term.lemma)
    if _may_be_anything(unit):
        # A row for the word as it was typed comes first: "boring" is no form of "bore".
        keys = typed, lemma, *([typed.removesuffix("s")] if not unit.senses else [])
        asked = product(dict.fromkeys(keys), dict.fromkeys(unit.pos + "navr"))
        return next(filter(None, (setting.frequencies.of(setting.source, x, USUAL, y) for x, y in asked)), {})
    for pos in dict.fromkeys("na" + unit.pos if unit.role == MODIFIER else unit.pos):
        found |= setting.frequencies.of(setting.source, typed, USUAL, pos) or (
            setting.frequencies.of(setting.source, lemma, USUAL, pos) if lemma != typed else {}
        )
    return found


def _may_be_anything(unit: Unit) -> bool:
    """Nothing tells the part of speech of an unknown word, or of one that is the whole text."""
    return unit.pos == "u" or unit.is_alone


def key_in_terms(word: Term) -> str:
    """A participle is counted under its own form, or "forced" would get the renderings of "force"."""
    return fold(word.text if word.text.endswith(("ed", "ing")) else word.lemma)


def _add_counterpart(setting: Setting, unit: Unit, options: dict[str, Option]) -> None:
    """On its own, "in" is the preposition before it is the inch."""
    key = fold(unit.term.text)
    lemma = function_words(setting.source).get(key)
    if lemma and word_class(key) != "modal" and not (len(key) > 1 and unit.term.text.isupper()):
        option = Option(fold(lemma), lemma, "x", FUNCTION_WORDS, [])
        unit.winners = [options.setdefault(option.key, option)]


def _obey_glossaries(setting: Setting, unit: Unit, options: dict[str, Option]) -> None:
    """The first pair that speaks of a term decides whether it is forbidden."""
    target, banned, approved, winners = setting.target, set[str](), set[str](), list[Option]()
    for entry in unit.entries:
        pair = entry.pair
        key, holds = fold(pair.term(target)), unit.is_alone or _holds(setting, unit, pair)
        if pair.forbids(target):
            # A ban for one sense or part of speech leaves the word to the others.
            if key not in approved and (
                holds or key not in options or _is_meant(setting, options[key], pair)
            ):
                banned.add(key)
        elif key not in banned and (holds or not unit.term.stop):
            option = options.setdefault(key, Option(key, "", pair.pos or unit.pos, "", []))
            if option not in winners and (holds or not option.lemma):
                option.lemma, option.source, option.entry = pair.term(target), entry.glossary, entry
            if holds and option not in winners:
                approved.add(key)
                winners.append(option)
    # Nor may a longer equivalent bring a forbidden word back.
    for word in tokenize(unit.term.lemma) if " " in unit.term.lemma else ():
        entries = setting.terminology.entries(word.text, [fold(word.text)])
        banned |= {fold(pair.term(target)) for _, pair in entries if pair.forbids(target)} - approved
    for key, option in list(options.items()) if banned else ():
        if key not in approved and not banned.isdisjoint(
            [key, option.base, *map(fold, option.lemma.split())]
        ):
            del options[key]
    unit.winners = winners + [x for x in unit.winners if x.key in options and x not in winners]


def _holds(setting: Setting, unit: Unit, pair: GlossaryPair) -> bool:
    """Whether the unit has the pair's part of speech and sense, as far as anything can tell."""
    if not unit.senses and not unit.term.stop:
        return True
    if pair.synset:
        rows, synset_of = _rows(setting, pair.synset), setting.store.sense_synset
        least = _NEAR_BEST * unit.senses[0][1] if unit.senses else 0
        if any(synset_of[sense] in rows for reading in unit.term.readings for sense in reading.senses):
            return any(synset_of[sense] in rows for sense, score in unit.senses if score >= least)
    return pair.pos in (None, unit.pos) or (pair.pos == "x" and not unit.term.stop)


def _is_meant(setting: Setting, option: Option, pair: GlossaryPair) -> bool:
    """Whether an option is offered for the pair's sense, or with its part of speech."""
    if pair.synset and option.routes:
        return setting.store.sense_synset[option.routes[0].sense] in _rows(setting, pair.synset)
    return option.pos == pair.pos


def _rows(setting: Setting, synset: str) -> set[int]:
    row = setting.store.row(synset)
    return set() if row is None else {row, *(link.row for link in linked(setting.store, row))}


def _fix(unit: Unit, options: dict[str, Option], given: str) -> None:
    lemma = normalize(given.encode(errors="replace").decode())
    if not (key := fold(lemma)):
        raise BadInput(f"The choice for the token at {unit.term.start} is empty")
    option = options.setdefault(key, Option(key, lemma, unit.pos, REQUEST, []))
    unit.winners, unit.fixed = [option, *(other for other in unit.winners if other is not option)], True
