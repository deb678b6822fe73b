"""A stretch of a document as arrays, so that all its candidate senses are scored at once.

Four things are numbered. *Words* are the content words in order, and *types* their distinct lemmas. *Targets*
are the words that get senses. *Candidates* are the senses of all the targets, end to end.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from kb.graph.arrays import Floats, Ints
from kb.model import POS_CODES
from kb.wsd.document import Document, as_pronounced
from kb.wsd.index import Index

#: The most words that a passage tags. Its size bounds the memory, and is the reach of a topic.
SIZE = 250
#: How many words on each side of a target are near it.
REACH = 10


def passages(document: Document) -> Iterator["Passage"]:
    """Passages of equal size that cover the document, but for those in which there is nothing to tag."""
    total = len(document.words)
    count = -(-total // SIZE)
    starts = np.array([start for start, _ in document.sentences])
    for number in range(count):
        first, last = total * number // count, total * (number + 1) // count
        if max(document.places[first:last]) >= 0:
            passage = Passage(document, first, last, starts)
            if len(passage.sense):
                yield passage


class Passage:
    def __init__(self, document: Document, first: int, last: int, sentence_starts: Ints) -> None:
        self.document, self.store = document, document.store
        self.index = index = document.store.derived(Index)
        margin = min(first, REACH)
        self.words = words = document.words[first - margin : last + REACH]
        #: By word.
        self.start = np.array([word.start for word in words])
        self.sentence = np.searchsorted(sentence_starts, self.start, "right")
        keys: dict[str, int] = {}
        self.type = np.array([keys.setdefault(word.readings[0].key, len(keys)) for word in words])
        #: By type: the folded lemma, and its number in the store.
        self.keys = list(keys)
        self.form = np.array([self.store.forms[key] for key in keys])

        senses: list[int] = []
        runs: list[int] = []
        for at, place in enumerate(document.places[first:last], margin):
            if place >= 0:
                for number, reading in enumerate(as_pronounced(self.store, document.lexicon, words[at])):
                    senses += reading.senses
                    runs += at, number, len(reading.senses)
        run_word, run_reading, run_size = np.array(runs).reshape(-1, 3).T
        run, sense = np.repeat(np.arange(len(run_size)), run_size), np.array(senses)
        row, rows = index.synset_of[sense], document.lexicon.rows
        # Two readings of a word may lead to one synset.
        kept = np.sort(np.unique(run_word[run] << 32 | row, return_index=True)[1])
        kept = kept[(row[kept] >= rows.start) & (row[kept] < rows.stop)]

        #: By candidate: the sense, its synset, its reading's place among its word's, and its target.
        self.sense, self.row, self._run = sense[kept], row[kept], run[kept]
        self.reading = run_reading[self._run]
        #: By target: its word, its first candidate, and how many it has.
        self.target, self.first, self.owner, self.size = np.unique(
            run_word[self._run], return_index=True, return_inverse=True, return_counts=True
        )
        #: By target, its place in `document.asked`.
        self.places: list[int] = [document.places[first - margin + at] for at in self.target.tolist()]
        #: The distinct synsets, and each candidate's place among them.
        self.rows, self.row_of = np.unique(self.row, return_inverse=True)

    @cached_property
    def rank(self) -> Ints:
        """By candidate, its place among its lemma's senses of the same part of speech, from 1."""
        group = self._run * len(POS_CODES) + self.index.pos_of[self.sense]
        order = np.argsort(group, kind="stable")
        rank = np.empty(len(order), int)
        rank[order] = np.arange(len(order)) - np.searchsorted(group[order], group[order]) + 1
        return rank

    def window(self, reach: int) -> tuple[Ints, Floats]:
        """By target, the words around it, and for each 1 in its sentence, 0 outside it, or -1 for no word."""
        steps = np.r_[-reach:0, 1 : reach + 1]
        wanted = self.target[:, None] + steps
        around = wanted.clip(0, len(self.words) - 1)
        together = self.sentence[around] == self.sentence[self.target, None]
        return around, np.where(around == wanted, together, -1.0)

    def total(self, values: Floats) -> Floats:
        """By candidate, the sum over its target's candidates."""
        sums: Floats = np.add.reduceat(values, self.first)[self.owner]
        return sums

    def softmax(self, values: Floats) -> Floats:
        odds = np.exp(values - np.maximum.reduceat(values, self.first)[self.owner])
        return odds / self.total(odds)
