"""Labelled examples and sense classifiers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kb.facade.corpora import Corpora

if TYPE_CHECKING:
    from collections.abc import Sequence

    from kb.classify.records import (
        Added,
        Classification,
        Classifier,
        Classifiers,
        Deleted,
        Example,
        Examples,
        Method,
        NewExample,
        Occurrence,
        Suggestions,
    )
    from kb.corpus.mixture import CorpusChoice


class Classify(Corpora):
    def add_examples(self, examples: Sequence[NewExample], places: Sequence[str] | None = None) -> Added:
        """Store all the examples or none. `places` names each one's row for a refusal."""
        from kb.classify.examples import add, checked

        return add(self.edits, self.limits, checked(self.store, self.limits, examples, places))

    def examples(
        self,
        lemma: str | None = None,
        label: str | None = None,
        origin: str | None = None,
        *,
        built_in: bool = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> Examples:
        """Your examples in the order in which they were added, or else the built-in ones."""
        from kb.classify.service import list_examples

        return list_examples(self.store, lemma, label, origin, built_in, offset, limit)

    def correct_example(self, id: str, label: str) -> Example:
        from kb.classify.examples import correct

        return correct(self.store, self.edits, self.limits, id, label)

    def delete_examples(self, ids: Sequence[str]) -> Deleted:
        """Delete all of them or none."""
        from kb.classify.examples import delete
        from kb.classify.records import Deleted

        return Deleted(delete(self.store, self.edits, [ids] if isinstance(ids, str) else ids))

    def suggest_examples(self, lemma: str, corpora: CorpusChoice = None, *, limit: int = 20) -> Suggestions:
        """A word's unlabelled occurrences in your corpora, the least certain first."""
        from kb.classify.suggest import suggest

        self._check_search(lemma, limit)
        return suggest(self.store, lemma, corpora, limit)

    def seed_examples(self, lemma: str, corpora: CorpusChoice = None, *, limit: int = 200) -> Added:
        """Label a word in your parallel corpora through its translations, with the origin `transfer`."""
        from kb.classify.suggest import transferred

        self._check_search(lemma, limit)
        return self.add_examples(transferred(self.store, lemma, corpora, limit))

    def train(
        self, lemma: str, method: Method | None = None, *, apart: bool = False, **settings: object
    ) -> Classifier:
        """Without a method, cross-validation chooses one. The settings are the fields of `Recipe`.

        With `apart`, a long or heavy job runs in another process.
        """
        from kb.classify.service import read_recipe, train

        return train(self.store, read_recipe(self.limits, lemma, method=method, **settings), apart)

    def classifiers(self, lemma: str | None = None) -> Classifiers:
        """Yours before the built-in ones, and the most accurate first."""
        from kb.classify.examples import lemma_key
        from kb.classify.records import Classifiers
        from kb.classify.registry import Registry
        from kb.classify.service import describe

        listing = self.store.derived(Registry).listing()
        entries = listing.by_key.get(lemma_key(lemma), []) if lemma else listing.by_id.values()
        return Classifiers(describe(self.store, entries))

    def classifier(self, name: str) -> Classifier:
        """The classifier with this id, or the first of this word."""
        from kb.classify.registry import Registry
        from kb.classify.service import describe

        return describe(self.store, [self.store.derived(Registry).find(name)])[0]

    def delete_classifier(self, id: str) -> Deleted:
        from kb.classify.records import Deleted
        from kb.classify.registry import Registry

        self.store.derived(Registry).delete(id)
        return Deleted(1)

    def classify(
        self, classifier: str, targets: Sequence[Occurrence], *, explain: bool = True
    ) -> Classification:
        """Each target's labels with their scores and reasons. `classifier` is an id or a word."""
        from kb.classify.service import classify

        return classify(self.store, self.limits, classifier, targets, explain)
