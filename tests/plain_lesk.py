"""Lesk and extended Lesk as their papers state them, with sets and loops: what the fast ones must equal."""

from collections import Counter
from functools import cache
from math import log

from kb.graph.gloss import GROUPS, extended_gloss
from kb.graph.gloss_matrix import lemma_column
from kb.text.normalize import fold
from kb.text.tokens import tokenize


class PlainLesk:
    def __init__(self, store):
        self.store = store
        self.column = cache(lambda word: lemma_column(store, word))
        self.gloss, self.groups = cache(self._gloss), cache(self._groups)

    def lemmas(self, text):
        return {self.column(token.text) for token in tokenize(text)} - {None}

    def _gloss(self, row):
        record = self.store.record(row)
        words = (word for sense in record.senses for word in (sense.lemma, *sense.variants))
        return self.lemmas(record.definition) | {self.store.forms[fold(word)] for word in words}

    def _groups(self, row):
        extended = extended_gloss(self.store, row)
        related = ([self.store.require(synset.id) for synset in getattr(extended, name)] for name in GROUPS)
        return [self.gloss(row), *(set().union(*map(self.gloss, rows)) for rows in related)]

    def synsets(self, document, term):
        rows = {self.store.sense_synset[sense] for reading in term.readings for sense in reading.senses}
        return [row for row in rows if row in document.lexicon.rows]

    def sentences(self, document):
        return [[w for w in document.words if start <= w.start < end] for start, end in document.sentences]

    def extended(self, document):
        """For each content word, its scores by synset."""
        return [
            {
                row: sum(
                    len(mine & theirs)
                    for neighbour in words[max(0, at - 2) : at] + words[at + 1 : at + 3]
                    for other in self.synsets(document, neighbour)
                    for mine in self.groups(row)
                    for theirs in self.groups(other)
                )
                for row in self.synsets(document, word)
            }
            for words in self.sentences(document)
            for at, word in enumerate(words)
        ]

    def simple(self, document):
        store, rows = self.store, document.lexicon.rows
        texts = (self.gloss(row) | self.lemmas(" ".join(store.record(row).examples)) for row in rows)
        frequency = Counter(lemma for text in texts for lemma in text)
        scores = []
        for words in self.sentences(document):
            lemmas = [store.forms[word.readings[0].key] for word in words]
            for word, own in zip(words, lemmas, strict=True):
                shared = {r: self.gloss(r) & set(lemmas) - {own} for r in self.synsets(document, word)}
                scores.append(
                    {r: sum(log((len(rows) + 1) / frequency[x]) for x in shared[r]) for r in shared}
                )
        return scores
