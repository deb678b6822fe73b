"""Learn equivalents from aligned pairs.

In each pair, the words that the lexicons give as equivalents of each other are linked. Every term that is
left over on one side then counts as meeting every one left over on the other. Terms that meet
repeatedly, and mostly each other, are equivalents (Dice's coefficient; compare Melamed 2000).
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from kb.corpus.matching import lemma_of
from kb.corpus.merge import row_ranges
from kb.corpus.shards import LANGUAGES, Segment
from kb.graph.transfer import linked
from kb.store.reader import Store
from kb.store.tables import write_blobs, write_trie
from kb.text.analyzer import Analyzer
from kb.text.normalize import fold
from kb.text.parse import senses_under
from kb.text.sentences import split_clauses
from kb.text.tokens import tokenize
from kb.translate.counting import count_cells, numbering, ranked, spelling
from kb.translate.counts import Cells, Counts, Tally

#: The work grows with the square of a pair's length, and a longer one says little.
MAX_PAIR_LENGTH = 800
MAX_TERM_WORDS = 3
MIN_TIMES = 3
MIN_DICE = 0.3
#: How close to the best Dice of the source term, and of the target term, an equivalent must come.
SOURCE_SHARE, TARGET_SHARE = 0.5, 0.8
MAX_EQUIVALENTS = 3


class _Lemma(NamedTuple):
    #: As the table names it: `en:bank`.
    term: str
    synsets: frozenset[int]
    #: The synsets that those are linked to.
    counterparts: frozenset[int]


class _Side(NamedTuple):
    #: Each with the numbers of the words that it covers.
    lemmas: list[tuple[_Lemma, range]]
    #: Content words, and short runs of them that no lexicon has.
    terms: list[tuple[str, range]]


def count_meetings(store: Store, analyzer: Analyzer, pairs: Sequence[Segment]) -> Tally:
    """A tally whose words are terms of both languages, and whose pairs lead from English to Persian."""
    reader, numbers = _Reader(store, analyzer), numbering()
    present: Counter[str] = Counter()
    links, leftovers = array("q"), []
    for pair in pairs:
        if max(map(len, pair)) > MAX_PAIR_LENGTH:
            continue
        english, persian = map(reader.side, LANGUAGES, pair)
        found = [
            (x.term, y.term, x_words, y_words)
            for x, x_words in english.lemmas
            for y, y_words in persian.lemmas
            if not x.counterparts.isdisjoint(y.synsets)
        ]
        links.extend({numbers[x] << 32 | numbers[y] for x, y, _, _ in found})
        left = _leftover(english, [x[2] for x in found]), _leftover(persian, [x[3] for x in found])
        leftovers.append(left)
        present.update(left[0] | left[1] | {term for link in found for term in link[:2]})

    # A run of words that occurs once is no term, and such runs would be most of the table.
    recurs = {term for term, times in present.items() if times > 1 or " " not in term}
    codes = [np.asarray(links)]
    for left in leftovers:
        first, second = (np.array([numbers[x] for x in side & recurs], np.int64) for side in left)
        codes.append(np.add.outer(first << 32, second).ravel())
    terms, rank = ranked(list(numbers))
    met = np.concatenate(codes)
    cells = count_cells(rank[met >> 32] << 32 | rank[met & 0xFFFFFFFF])
    return Tally(len(pairs), terms, np.array([present[term] for term in terms], np.int64), *cells)


def _leftover(side: _Side, linked_words: list[range]) -> set[str]:
    taken = {at for words in linked_words for at in words}
    return {term for term, words in side.terms if not taken.issuperset(words)}


class _Reader:
    def __init__(self, store: Store, analyzer: Analyzer) -> None:
        self._analyzer = analyzer
        self._lemma, self._spelling = cache(partial(_lemma, store)), cache(spelling)

    def side(self, lang: str, text: str) -> _Side:
        analyzer, side, offset = self._analyzer, _Side([], []), 0
        for clause in split_clauses(text, tokenize(text)):
            words = [token.text for token in clause]
            is_content = [not analyzer.vocabulary.words[x].kind and x[0].isalpha() for x in words]
            for first, last, readings in analyzer.spans(words):
                if any(is_content[first : last + 1]):
                    covered = range(offset + first, offset + last + 1)
                    lemmas = [self._lemma(lang, reading.key) for reading in readings]
                    side.lemmas.extend((lemma, covered) for lemma in lemmas)
                    term = lemmas[0].term if first < last else f"{lang}:{analyzer.lemma(words[first])}"
                    side.terms.append((term, covered))
            for first in range(len(words)):
                for end in range(first + 2, min(first + MAX_TERM_WORDS, len(words)) + 1):
                    if all(is_content[first:end]):
                        run = " ".join(map(self._spelling, words[first:end]))
                        side.terms.append((f"{lang}:{run}", range(offset + first, offset + end)))
            offset += len(words)
        return side


def _lemma(store: Store, lang: str, key: str) -> _Lemma:
    synsets = frozenset(store.sense_synset[sense] for sense in senses_under(store, key))
    counterparts = frozenset(link.row for row in synsets for link in linked(store, row))
    return _Lemma(f"{lang}:{lemma_of(store, key)}", synsets, counterparts)


def write_equivalents(folder: Path) -> None:
    """Draw the equivalents, in both directions, from a corpus's whole table of meetings."""
    table = Counts(folder)
    frequency = np.asarray(table.frequencies)
    repeated = [cells.where(cells.value >= MIN_TIMES) for cells in _meetings(table)]
    english, persian, times = (np.concatenate(column) for column in zip(*repeated, strict=True))
    source, target, times = np.r_[english, persian], np.r_[persian, english], np.r_[times, times]
    dice = 2 * times / (frequency[source] + frequency[target])
    best = np.zeros(len(frequency))
    np.maximum.at(best, source, dice)
    kept = (dice >= MIN_DICE) & (dice >= SOURCE_SHARE * best[source]) & (dice >= TARGET_SHARE * best[target])

    found: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for at in np.flatnonzero(kept)[np.argsort(-dice[kept], kind="stable")]:
        lang, _, term = table.word(source[at]).partition(":")
        found[f"{lang}:{fold(term)}"].setdefault(table.word(target[at]).partition(":")[2], int(times[at]))
    keys = write_trie(folder, "term", found)
    write_blobs(folder, "equivalents", [msgspec.msgpack.encode(_whole_terms(found[key])) for key in keys])


def _meetings(table: Counts) -> Iterator[Cells]:
    start = np.asarray(table.pairs.start)
    for low, high in row_ranges(np.diff(start)):
        span = slice(start[low], start[high])
        rows = np.repeat(np.arange(low, high), np.diff(start[low : high + 1]))
        yield Cells(rows, np.asarray(table.pairs.column[span]), np.asarray(table.pairs.value[span]))
        table.pairs.forget_pages()


def _whole_terms(found: dict[str, int]) -> list[tuple[str, int]]:
    """Of a term and a longer one around it, the longer if it is nearly as common, and else the shorter."""
    kept: dict[str, int] = {}
    for term, times in found.items():
        for other, others in list(kept.items()):
            if fold(other) in fold(term) and times >= 0.8 * others:
                del kept[other]
            elif fold(other) in fold(term) or fold(term) in fold(other):
                break
        else:
            kept[term] = times
    return list(kept.items())[:MAX_EQUIVALENTS]
