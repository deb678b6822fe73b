"""Cut a text into the units that get translated, and put those in the other language's order."""

from collections import defaultdict
from typing import NamedTuple

from kb.graph.transfer import linked
from kb.model import POS_CODES
from kb.store.reader import Store
from kb.text.analyzer import Analyzer, Span
from kb.text.function_words import function_words
from kb.text.normalize import fold
from kb.text.tokens import tokenize


class Unit(NamedTuple):
    """A word or a multiword lemma."""

    start: int
    end: int
    #: The probability of each sense, before looking at the corpus.
    senses: dict[int, float]
    pos: str
    #: For a function word, what stands for it.
    counterpart: str | None


def find_units(store: Store, text: str, source: str, targets: set[int]) -> list[Unit]:
    """At each word, the longest lemma that has an equivalent in one of the `targets` lexicons."""
    tokens, sources = tokenize(text), store.select_lexicons(source)
    words = [token.text for token in tokens]
    # A word on its own is asked about as a word: "will", "can".
    closed = function_words(source) if len(words) > 1 else {}
    longest: dict[int, tuple[Span, list[list[int]]]] = {}
    for span in store.derived(Analyzer).spans(words):
        readings = [
            [sense for sense in reading.senses if store.synset_lexicon[store.sense_synset[sense]] in sources]
            for reading in span.readings
        ]
        if span.first == span.last or (
            not any(
                text[tokens[at].end : tokens[at + 1].start].strip() for at in range(span.first, span.last)
            )
            and any(
                store.synset_lexicon[link.row] in targets
                for senses in readings
                for sense in senses
                for link in linked(store, store.sense_synset[sense])
            )
        ):
            longest[span.first] = span, readings

    units, at = [], 0
    while at < len(words):
        span, readings = longest[at]
        start, end = tokens[at].start, tokens[span.last].end
        if span.last == at and (counterpart := closed.get(fold(words[at]))) is not None:
            units.append(Unit(start, end, {}, "", counterpart))
        else:
            units.append(
                Unit(
                    start, end, *_sense_priors(store, readings, nominal=_is_nominal(words, at, closed)), None
                )
            )
        at = span.last + 1
    return units


def _is_nominal(words: list[str], at: int, closed: dict[str, str]) -> bool:
    """Whether a word is probably no verb: it follows an article or `of`, or the text is a bare phrase."""
    if at and fold(words[at - 1]) in ("a", "an", "the", "of"):
        return True
    return 1 < len(words) <= 4 and not any(fold(word) in closed for word in words)


def _sense_priors(store: Store, readings: list[list[int]], nominal: bool) -> tuple[dict[int, float], str]:
    """Senses weighted by their tag counts and order, and the likeliest part of speech."""
    weights: dict[int, float] = {}
    by_pos: defaultdict[str, float] = defaultdict(float)
    for senses in readings:
        for place, sense in enumerate(senses, 1):
            pos = POS_CODES[store.sense_pos[sense]]
            weight = (store.sense_count[sense] + 2 / place) * (0.03 if nominal and pos == "v" else 1)
            weights.setdefault(sense, weight)
            by_pos[pos] += weight
    total = sum(weights.values())
    return {sense: weight / total for sense, weight in weights.items()}, max(
        by_pos, key=by_pos.__getitem__, default=""
    )


def target_order(text: str, units: list[Unit], source: str) -> list[int]:
    """The units' numbers, with each noun phrase reversed: English ends one with its head, Persian starts."""
    order: list[int] = []
    run: list[int] = []

    def close() -> None:
        nouns = [at for at in run if units[at].pos == "n"]
        phrase = [at for at in run if nouns and (at <= nouns[-1] if source == "en" else at >= nouns[0])]
        rest = [at for at in run if not phrase or not phrase[0] <= at <= phrase[-1]]
        order.extend(phrase[::-1] + rest if source == "en" else rest + phrase[::-1])
        run.clear()

    for at, unit in enumerate(units):
        if at and text[units[at - 1].end : unit.start].strip():
            close()
        if unit.pos in ("n", "a"):
            run.append(at)
        else:
            close()
            order.append(at)
    close()
    return order
