"""The commonest lemmas that begin with what has been typed."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import inf

import msgspec
import numpy as np

from kb.graph.transfer import linked
from kb.model import WORDNET
from kb.store.reader import Store
from kb.text.keyboard import retyped
from kb.text.normalize import fold

SHOWN = 8
#: The ranking for a prefix with more forms than this is kept. Few prefixes have so many.
_CROWDED = 100


class Completion(msgspec.Struct, frozen=True):
    lemma: str
    lang: str
    #: The first equivalent of its first sense, or empty.
    equivalent: str


class Completions(msgspec.Struct):
    #: The word itself, if it is one, and then the commonest.
    completions: list[Completion]


class Completer:
    """Get one with `store.derived(Completer)`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._weights = _form_weights(store).data
        self._completion = lru_cache(8192)(self._describe)
        self._ranked: dict[str, list[int]] = {}

    def complete(self, typed: str) -> Completions:
        """If no lemma begins so, those that begin with the same keys in the other layout."""
        forms = self._forms(typed) or next(filter(None, map(self._forms, retyped(typed))), [])
        return Completions([self._completion(form) for form in forms])

    def _forms(self, typed: str) -> Sequence[int]:
        prefix = fold(typed)
        if not prefix:
            return ()
        if typed.endswith(" ") and prefix.isascii():
            prefix += " "
        if prefix in self._ranked:
            return self._ranked[prefix]
        weights, found = self._weights, self._store.forms.items(prefix)
        found.sort(key=lambda item: -weights[item[1]] if item[0] != prefix else -inf)
        best = list(islice((form for _, form in found if weights[form]), SHOWN))
        if len(found) > _CROWDED:
            self._ranked[prefix] = best
        return best

    def _describe(self, form: int) -> Completion:
        store = self._store
        sense = store.form_senses[store.form_start[form]]
        row = store.sense_synset[sense]
        lang, equivalent = store.lexicon_of(row).lang, ""
        for link in linked(store, row):
            if store.lexicon_of(link.row).lang != lang and (senses := store.record(link.row).senses):
                equivalent = senses[0].lemma
                break
        return Completion(store.sense(sense).lemma, lang, equivalent)


def _form_weights(store: Store) -> np.ndarray:
    """How often each form is met, by WordNet's counts; 0 for an irregular form that is no lemma."""
    rows = np.asarray(store.sense_synset)
    place = np.arange(1, len(rows) + 1) - np.asarray(store.first_sense)[rows]
    # Other lexicons have no counts, so a concept's count goes mostly to its first word.
    estimate = np.asarray(store.synset_count)[rows] / place**2
    estimate[np.asarray(store.synset_lexicon)[rows] == store.lexicon_named(WORDNET)] = 0
    weights = 1 + np.maximum(np.asarray(store.sense_count), estimate)
    totals = np.r_[0, np.cumsum(weights[np.asarray(store.form_senses)])]
    return np.asarray(np.diff(totals[np.asarray(store.form_start)]))
