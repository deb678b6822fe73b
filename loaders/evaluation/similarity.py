"""How well each similarity measure follows people's ratings of word pairs."""

from collections.abc import Sequence

import msgspec
import numpy as np
from rapidfuzz.fuzz import ratio
from scipy.stats import rankdata

from kb import KnowledgeBase
from kb.graph.arrays import Floats
from kb.text.normalize import fold
from loaders.word_pairs import WordPair

BASELINE = "spelling (baseline)"


class Correlation(msgspec.Struct):
    measure: str
    #: Spearman's, over all pairs; one with an unknown word scores 0. Null if either side does not vary.
    all_pairs: float | None
    #: The same over the pairs whose words are both known.
    known_pairs: float | None


class SimilarityEvaluation(msgspec.Struct):
    name: str
    pairs: int
    known_pairs: int
    unknown_words: list[str]
    correlations: list[Correlation]


def evaluate_similarity(
    lexicon: KnowledgeBase,
    name: str,
    gold: Sequence[WordPair],
    measures: Sequence[str],
    only: str | None = None,
) -> SimilarityEvaluation:
    """Words are compared by their best senses, in the lexicon `only` or in all."""
    words = [(pair.a, pair.b) for pair in gold]
    unknown = lexicon.similarities(words, lexicon=only).unknown
    known = np.array(list(map(set(unknown).isdisjoint, words)))
    ratings = np.array([pair.rating for pair in gold])

    def correlate(measure: str, scores: Sequence[float | None]) -> Correlation:
        filled = np.array([score or 0 for score in scores], float)
        return Correlation(measure, spearman(filled, ratings), spearman(filled[known], ratings[known]))

    def score(measure: str) -> list[float | None]:
        # In small batches, a set of any size stays within the limit on work.
        batches = (words[at : at + 5] for at in range(0, len(words), 5))
        return [x for batch in batches for x in lexicon.similarities(batch, measure, lexicon=only).scores]

    correlations = [correlate(measure, score(measure)) for measure in measures]
    correlations.append(correlate(BASELINE, [ratio(fold(a), fold(b)) for a, b in words]))
    return SimilarityEvaluation(name, len(gold), int(known.sum()), unknown, correlations)


def spearman(first: Floats, second: Floats) -> float | None:
    """
    >>> round(spearman(np.array([1, 2, 9]), np.array([0.1, 0.3, 0.2])), 2)
    0.5
    """
    if len(set(first)) < 2 or len(set(second)) < 2:
        return None
    return float(np.corrcoef(rankdata(first), rankdata(second))[0, 1])
