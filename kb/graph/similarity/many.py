"""Similarity in bulk: lists of pairs, matrices, and the nearest synsets."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from kb.errors import BadInput
from kb.graph.arrays import Floats, Ints, Mask, owners, parts_of_speech, ranges
from kb.graph.hierarchy import Hierarchies, Hierarchy
from kb.graph.paging import check_limit
from kb.graph.similarity import pair
from kb.graph.similarity.batch import taxonomy_scores
from kb.graph.similarity.compare import Nearest, NearSynset, ScoreMatrix, Scores, check_measure
from kb.graph.terms import Scope, Term
from kb.synset import StoredSynset, summary_fields

LIMIT = "max_similarity_pairs"
#: Against the limit, a synset's vector counts as this many pairs, and this many pairs of senses as one.
VECTOR_COST = {"lesk": 2, "vector": 20, "ppr": 400}
SENSE_PAIRS = 20
#: Pairs of senses that the taxonomy measures lay out at a time.
_SLICE = 1 << 18
#: How many candidates, besides twice the number asked for, `nearest` scores by a measure of relatedness.
_SHORTLIST = {"lesk": 5000, "vector": 1500, "ppr": 100}


def score_rows(
    scope: Scope, measure: str, first: Ints, second: Ints, *, related: bool = False
) -> tuple[Floats, Mask]:
    """The score of each pair of synsets, and whether it is borrowed."""
    scores, borrowed = np.zeros(len(first)), np.zeros(len(first), bool)

    def permit(count: int) -> None:
        what = f"The work, at {VECTOR_COST[measure]} pairs for each {measure} vector of a synset,"
        scope.limits.check(LIMIT, count * VECTOR_COST[measure], what)

    for tree, chosen in _views(scope, first, second):
        a, b = first[chosen], second[chosen]
        if measure in pair.MEASURES:
            scores[chosen] = taxonomy_scores(tree, measure, a, b, related=related)
            lent = np.asarray(tree.borrowed) != 0
        else:
            from kb.graph.similarity.vectors import vectors

            space = scope.store.derived(vectors)(tree)
            scores[chosen], lent = space.scores(measure, a, b, permit), space.borrowed(measure)
        borrowed[chosen] = lent[a] | lent[b]
    return scores, borrowed


def _views(scope: Scope, first: Ints, second: Ints) -> Iterator[tuple[Hierarchy, Mask]]:
    """Each hierarchy that measures some of these pairs, with those pairs."""
    store, hierarchies = scope.store, scope.store.derived(Hierarchies)
    lexicon = np.asarray(store.synset_lexicon)
    firsts = [min(stored.first, len(store) - 1) for stored in store.lexicons]
    table = [[hierarchies.measuring(a, b, scope.borrowed) for b in firsts] for a in firsts]
    for tree in dict.fromkeys(chain.from_iterable(table)):
        chosen = np.array([[cell is tree for cell in row] for row in table])[lexicon[first], lexicon[second]]
        if chosen.any():
            yield tree, chosen


class _Terms:
    """The synsets of some lists of terms, end to end, as compressed sparse rows."""

    def __init__(self, scope: Scope, lists: Sequence[Sequence[Term]]) -> None:
        store = scope.store
        self.unknown: list[str] = []
        # Synsets lie all over memory, so each pass over them is slow.
        rows = [x.row for terms in lists for x in terms if type(x) is StoredSynset and x.store is store]
        if len(rows) == sum(map(len, lists)):
            self.rows = np.fromiter(rows, np.int32, len(rows))
            self.start, self.size = np.arange(len(rows)), np.ones(len(rows), int)
            return
        terms = list(chain.from_iterable(lists))
        number = {term: place for place, term in enumerate(dict.fromkeys(terms))}
        found = [scope.rows(term) for term in number]
        self.unknown = [str(term) for term, synsets in zip(number, found, strict=True) if not synsets]
        self.rows = np.fromiter(chain.from_iterable(found), np.int32)
        sizes, places = np.fromiter(map(len, found), int), np.fromiter(map(number.__getitem__, terms), int)
        self.start, self.size = (np.cumsum(sizes) - sizes)[places], sizes[places]


def _score_terms(scope: Scope, measure: str, terms: _Terms, a: Ints, b: Ints) -> tuple[Floats, Mask]:
    """The best score among the senses of each pair of terms, or NaN, and whether it is borrowed."""
    counts = terms.size[a] * terms.size[b]
    if (counts == 1).all():
        return score_rows(scope, measure, terms.rows[terms.start[a]], terms.rows[terms.start[b]])
    total = int(counts.sum())
    divisor = SENSE_PAIRS if measure in pair.MEASURES else 1
    scope.limits.check(LIMIT, total // divisor, f"The work, for the words' {total:,} pairs of senses,")
    scores, borrowed = np.full(len(a), np.nan), np.zeros(len(a), bool)
    known = np.flatnonzero(counts)
    slices = np.flatnonzero(np.diff(np.cumsum(counts[known]) // _SLICE)) + 1 if divisor > 1 else 1
    for pairs in np.split(known, slices):
        starts = np.r_[0, np.cumsum(counts[pairs])]
        owner = owners(starts)
        left, right = a[pairs][owner], b[pairs][owner]
        mine, theirs = np.divmod(ranges(np.zeros_like(pairs), counts[pairs]), terms.size[right])
        rows = terms.rows[terms.start[left] + mine], terms.rows[terms.start[right] + theirs]
        found, lent = score_rows(scope, measure, *rows)
        scores[pairs] = best = np.maximum.reduceat(found, starts[:-1])
        winners = np.flatnonzero(found == best[owner])
        borrowed[pairs] = lent[winners[np.searchsorted(winners, starts[:-1])]]
    return scores, borrowed


def _or_none(scores: Floats, terms: _Terms) -> "np.ndarray[tuple[int, ...], np.dtype[np.generic]]":
    return np.where(np.isnan(scores), np.array(None), scores) if terms.unknown else scores


def similarities(scope: Scope, pairs: Iterable[Sequence[Term]], measure: str) -> Scores:
    check_measure(measure)
    pairs = list(pairs)
    scope.limits.check(LIMIT, len(pairs), "The number of pairs")
    if set(map(len, pairs)) - {2} or str in set(map(type, pairs)):
        raise BadInput("Each pair must be two synsets or words, such as ('dog', 'cat')")
    terms, places = _Terms(scope, pairs), np.arange(len(pairs)) * 2
    scores, borrowed = _score_terms(scope, measure, terms, places, places + 1)
    return Scores(measure, _or_none(scores, terms).tolist(), borrowed.tolist(), terms.unknown)


def matrix(scope: Scope, rows: Sequence[Term], columns: Sequence[Term], measure: str) -> ScoreMatrix:
    check_measure(measure)
    if isinstance(rows, str) or isinstance(columns, str):
        raise BadInput("The rows and columns must be lists of synsets or words, such as ['dog', 'cat']")
    shape = len(rows), len(columns)
    scope.limits.check(LIMIT, max(shape[0] * shape[1], *shape), "The number of pairs")
    terms, (down, across) = _Terms(scope, [rows, columns]), np.indices(shape, np.int32).reshape(2, -1)
    scores, borrowed = _score_terms(scope, measure, terms, down, across + len(rows))
    table = _or_none(scores, terms).reshape(shape).tolist()
    return ScoreMatrix(measure, table, borrowed.reshape(shape).tolist(), terms.unknown)


def nearest(scope: Scope, term: Term, measure: str, limit: int, to: str | None) -> Nearest:
    """The other synsets that score highest, in the language or lexicon `to` or in the term's own lexicon."""
    check_measure(measure)
    check_limit(limit)
    scope.limits.check("max_batch_size", limit, "The number of synsets asked for")
    store, own = scope.store, np.array(scope.require(term))
    lexicon = np.asarray(store.synset_lexicon)
    allowed = np.isin(lexicon, list(store.select_lexicons(to)) if to else lexicon[own[:1]])
    allowed[own] = False
    if measure not in pair.MEASURES:
        allowed = _shortlist(scope, measure, own, np.flatnonzero(allowed), 2 * limit + _SHORTLIST[measure])
    pos, best, lent = store.derived(parts_of_speech), np.zeros(len(store)), np.zeros(len(store), bool)
    # Relatedness crosses parts of speech, and one call makes each vector once.
    for group in own[:, None] if measure in pair.MEASURES else [own]:
        others = np.flatnonzero(allowed & (pos == pos[group[0]]) if measure in pair.MEASURES else allowed)
        pairs = np.repeat(group, len(others)), np.tile(others, len(group))
        # Any two adjectives meet at the simulated root, so that makes no synset a neighbour.
        found = score_rows(scope, measure, *pairs, related=True)
        for scores, borrowed in zip(*(x.reshape(len(group), len(others)) for x in found), strict=True):
            better = scores > best[others]
            best[others[better]], lent[others[better]] = scores[better], borrowed[better]
    scored = np.flatnonzero(best)
    ranked = scored[np.lexsort((-np.asarray(store.synset_count)[scored], -best[scored]))[:limit]]
    synsets = [
        NearSynset(**summary_fields(store, row), score=float(best[row]), borrowed=bool(lent[row]))
        for row in ranked.tolist()
    ]
    return Nearest(measure, synsets)


def _shortlist(scope: Scope, measure: str, own: Ints, candidates: Ints, size: int) -> Mask:
    from kb.graph.similarity.vectors import vectors

    listed = np.zeros(len(scope.store), bool)
    for tree, chosen in _views(scope, np.full(len(candidates), own[0]), candidates):
        affinity = scope.store.derived(vectors)(tree).affinity(measure, own)[candidates[chosen]]
        listed[candidates[chosen][np.argsort(-affinity, kind="stable")[:size]]] = True
    return listed
