"""Rank the equivalents of each word of a text by the lexicon and by mutual information."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log2
from typing import NamedTuple

import msgspec

from kb.errors import BadInput
from kb.graph.transfer import linked
from kb.store.reader import Store
from kb.text.normalize import fold, guess_lang
from kb.translate.counts import WINDOW, Counts, shipped_counts
from kb.translate.information import mutual_information, smoothed_information
from kb.translate.units import Unit, find_units, target_order

#: The equivalents per word that take part in the search, which is quadratic in this.
MAX_CANDIDATES = 20
FREQUENCY_WEIGHT = 0.15


class Pair(msgspec.Struct):
    """How often y follows x in the corpus."""

    x: str
    y: str
    f_x: int
    f_y: int
    f_xy: int
    n: int
    #: None where the corpus never has the pair.
    mi: float | None


class Evidence(msgspec.Struct):
    #: The probability of this equivalent by sense order and lemma order alone.
    lexicon: float
    #: Its count in the corpus.
    frequency: int
    #: Its counts with the words chosen before and after it.
    pairs: list[Pair]


class Candidate(msgspec.Struct):
    lemma: str
    synset: str
    source_synset: str
    source: str
    score: float
    evidence: Evidence


class TranslatedToken(msgspec.Struct):
    text: str
    start: int
    end: int
    lemma: str
    #: Whether the lexicon has no equivalent for this word, which then passes through.
    unknown: bool
    candidates: list[Candidate]


class Translation(msgspec.Struct):
    source: str
    target: str
    method: str
    phrase: str
    tokens: list[TranslatedToken]


class _Option(NamedTuple):
    key: str
    lemma: str
    row: int
    #: The source sense that contributes most to it.
    sense: int
    prior: float
    frequency: int


#: Scores each option of each word, for words in the target's order.
_Method = Callable[[Sequence[list[_Option]], Counts | None], list[list[float]]]


def translate(
    store: Store, text: str, source: str | None, target: str | None, method: str | None
) -> Translation:
    source = source or ({"en": "fa", "fa": "en"}.get(target or "") or guess_lang(text))
    target = target or ("en" if source == "fa" else "fa")
    method = method or "default"
    if method not in METHODS:
        raise BadInput(f"Unknown method {method!r}. Choose from: {', '.join(METHODS)}")
    targets = store.select_lexicons(target)
    source_lang, target_lang = (
        store.lexicons[min(store.select_lexicons(name))].lang for name in (source, target)
    )
    if source_lang == target_lang:
        raise BadInput(f"The source and the target are both in {source_lang!r}")
    counts = store.derived(shipped_counts).get(target_lang)

    units = find_units(store, text, source, targets)
    options = [_options(store, unit, targets, counts) for unit in units]
    order = target_order(text, units, source_lang)
    chain = [at for at in order if options[at]]
    scores = dict(zip(chain, METHODS[method]([options[at] for at in chain], counts), strict=True))
    ranked = {
        at: sorted(zip(scores[at], options[at], strict=True), key=lambda item: -item[0]) for at in chain
    }
    before = {at: ranked[other][0][1] for other, at in pairwise(chain)}
    after = {at: ranked[other][0][1] for at, other in pairwise(chain)}

    tokens = []
    for at, unit in enumerate(units):
        written = text[unit.start : unit.end]
        candidates = [
            _candidate(store, counts, option, score, before.get(at), after.get(at))
            for score, option in ranked.get(at, ())
        ]
        sense = ranked[at][0][1].sense if candidates else next(iter(unit.senses), None)
        lemma = written if sense is None else store.sense(sense).lemma
        unknown = not candidates and unit.counterpart is None
        tokens.append(TranslatedToken(written, unit.start, unit.end, lemma, unknown, candidates))
    words = (
        tokens[at].text
        if tokens[at].unknown
        else ranked[at][0][1].lemma
        if at in ranked
        else units[at].counterpart
        for at in order
    )
    return Translation(source, target, method, " ".join(filter(None, words)), tokens)


def _options(store: Store, unit: Unit, targets: set[int], counts: Counts | None) -> list[_Option]:
    """A unit's equivalents, likeliest first. One that several senses share gets all their weight."""
    found: dict[str, list[tuple[float, str, int, int]]] = {}
    for sense, probability in unit.senses.items():
        for link in linked(store, store.sense_synset[sense]):
            if store.synset_lexicon[link.row] in targets:
                for place, lemma in enumerate(store.record(link.row).senses, 1):
                    weight = (
                        probability
                        / place**1.5
                        / (2 if lemma.register else 1)
                        / (1 if link.type == "exact" else 2)
                    )
                    found.setdefault(fold(lemma.lemma), []).append((weight, lemma.lemma, link.row, sense))
    total = sum(way[0] for ways in found.values() for way in ways)
    options = [
        _Option(
            key,
            *max(ways, key=lambda way: way[0])[1:],
            sum(way[0] for way in ways) / total,
            counts.frequency(key) if counts else 0,
        )
        for key, ways in found.items()
    ]
    return sorted(options, key=lambda option: -_own_score(option))[:MAX_CANDIDATES]


def _own_score(option: _Option) -> float:
    return log2(option.prior) + FREQUENCY_WEIGHT * log2(1 + option.frequency)


def _pair(counts: Counts, x: _Option, y: _Option) -> Pair:
    f_xy = counts.together(x.key, y.key)
    information = mutual_information(x.frequency, y.frequency, f_xy, counts.tokens)
    return Pair(x.lemma, y.lemma, x.frequency, y.frequency, f_xy, counts.tokens, information)


def _candidate(
    store: Store,
    counts: Counts | None,
    option: _Option,
    score: float,
    before: _Option | None,
    after: _Option | None,
) -> Candidate:
    pairs = [_pair(counts, x, y) for x, y in ((before, option), (option, after)) if counts and x and y]
    return Candidate(
        option.lemma,
        store.id(option.row),
        store.id(store.sense_synset[option.sense]),
        store.lexicon_of(option.row).source,
        round(score, 4),
        Evidence(round(option.prior, 4), option.frequency, pairs),
    )


def _best_chain(words: Sequence[list[_Option]], counts: Counts | None) -> list[list[float]]:
    """Each option's share of probability, judged by the best whole phrase that has it (max-sum)."""

    def association(x: _Option, y: _Option) -> float:
        if not counts or x.key == y.key:
            return 0
        return smoothed_information(
            x.frequency, y.frequency, counts.together(x.key, y.key), counts.tokens, WINDOW
        )

    own = [list(map(_own_score, options)) for options in words]
    links = [[[association(x, y) for y in right] for x in left] for left, right in pairwise(words)]
    forward, backward = own[:1], [[0.0] * len(options) for options in words[-1:]]
    for link, scores in zip(links, own[1:], strict=True):
        reach = forward[-1]
        forward.append(
            [s + max(f + row[j] for f, row in zip(reach, link, strict=True)) for j, s in enumerate(scores)]
        )
    for link, scores in zip(links[::-1], own[:0:-1], strict=True):
        reach = backward[-1]
        backward.append([max(map(sum, zip(row, scores, reach, strict=True))) for row in link])
    shares = []
    for ahead, behind in zip(forward, backward[::-1], strict=True):
        totals = list(map(sum, zip(ahead, behind, strict=True)))
        best = max(totals)
        odds = [2 ** (total - best) for total in totals]
        shares.append([odd / sum(odds) for odd in odds])
    return shares


def _strongest_pair(words: Sequence[list[_Option]], counts: Counts | None) -> list[list[float]]:
    """Mosavi Miangah's method: fix the pair with the highest MI, then extend from it in both directions.

    An option's score is its MI with its fixed neighbour, and 0 if they never occur together or less often
    than by chance. Ties keep the lexicon's order.
    """
    scores = [[0.0] * len(options) for options in words]
    if not counts or len(words) < 2:
        return scores
    links = [
        [[max(0, _pair(counts, x, y).mi or 0) for y in right] for x in left]
        for left, right in pairwise(words)
    ]
    first = max(range(len(links)), key=lambda at: max(map(max, links[at])))
    scores[first] = list(map(max, links[first]))
    for at in range(first, len(links)):
        scores[at + 1] = links[at][scores[at].index(max(scores[at]))]
    for at in range(first, 0, -1):
        chosen = scores[at].index(max(scores[at]))
        scores[at - 1] = [row[chosen] for row in links[at - 1]]
    return scores


METHODS: dict[str, _Method] = {"default": _best_chain, "mi": _strongest_pair}
