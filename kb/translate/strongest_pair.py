"""Mosavi Miangah's method: fix the pair with the highest mutual information, and extend from it."""

from collections.abc import Sequence
from itertools import pairwise

from kb.translate.baselines import dictionary_options, ranking_by
from kb.translate.draft import Option, Ranking, Setting, Step
from kb.translate.information import mutual_information

#: The options per word that take part; the method is quadratic in this.
_MAX_OPTIONS = 40

#: The information of each option of a word with each option of the next; None for a pair that never occurs.
Link = Sequence[Sequence[float | None]]


def rank(setting: Setting, chain: Sequence[Step]) -> list[Ranking]:
    """An option's score is its MI with its fixed neighbour. One that never meets it comes after the rest."""
    corpus = setting.corpus
    words = [unit.winners[:1] or dictionary_options(unit)[:_MAX_OPTIONS] for unit, *_ in chain]

    def information(x: Option, y: Option) -> float | None:
        together = corpus.together(x.key, y.key) if x.frequency and y.frequency else 0
        return mutual_information(x.frequency, y.frequency, together, corpus.tokens)

    links = [[[information(x, y) for y in right] for x in left] for left, right in pairwise(words)]
    rankings = []
    for (unit, *_), options, scores in zip(chain, words, extend(links) or [[]], strict=True):
        met = {option: score for option, score in zip(options, scores, strict=False) if score is not None}
        rankings.append(ranking_by(unit, met, min([1, *met.values()]) - 1))
    return rankings


def extend(links: Sequence[Link]) -> list[list[float | None]]:
    """The score of each option of each word. Ties go to the earlier option.

    >>> extend([[[1, 2], [5, None]], [[0, 3], [4, 0]]])
    [[2, 5], [5, None], [0, 3]]
    """
    if not links:
        return []
    strongest = [[row[_best(row)] for row in link] for link in links]
    first = _best([scores[_best(scores)] for scores in strongest])
    found = {first: strongest[first]}
    for at in range(first, len(links)):
        found[at + 1] = list(links[at][_best(found[at])])
    for at in range(first, 0, -1):
        chosen = _best(found[at])
        found[at - 1] = [row[chosen] for row in links[at - 1]]
    return [found[at] for at in range(len(links) + 1)]


def _best(scores: Sequence[float | None]) -> int:
    known = [score for score in scores if score is not None]
    return scores.index(max(known)) if known else 0
