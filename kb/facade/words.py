"""Words and synsets."""

from __future__ import annotations

from itertools import repeat

from kb.facade.core import Core, SynsetLike
from kb.graph.describe import describe
from kb.info import SourceReport, source_report
from kb.synset import StoredSynset
from kb.translate.glossaries.synsets import SynsetWithPairs, with_edits
from kb.words import Word, find_senses, look_up


class Words(Core):
    def synset(self, id: str) -> StoredSynset:
        """The synset with this id, sense key or ILI id."""
        return StoredSynset(self.store, self.store.require(id))

    def synsets(
        self, word: str, pos: str | None = None, lang: str | None = None, lexicon: str | None = None
    ) -> list[StoredSynset]:
        """The synsets of a word in any inflection, best first."""
        self.limits.check("max_word_length", len(word), "The word's length")
        store = self.store
        senses, synset = find_senses(store, word, pos, lang, lexicon), store.sense_synset
        if len(senses) == 1:
            return [StoredSynset(store, synset[senses[0]])]
        return [StoredSynset(store, row) for row in {synset[sense]: None for sense in senses}]

    def all_synsets(self, lexicon: str | None = None) -> list[StoredSynset]:
        return list(map(StoredSynset, repeat(self.store), self.store.rows(lexicon)))

    def lookup(
        self, word: str, pos: str | None = None, lang: str | None = None, lexicon: str | None = None
    ) -> Word:
        """A word's senses with their equivalents, or suggestions if it has none."""
        self.limits.check("max_word_length", len(word), "The word's length")
        return look_up(self.store, word, pos, lang, lexicon)

    def describe(self, synset: SynsetLike, *, borrowed: bool = True) -> SynsetWithPairs:
        """A synset with its senses, relations and equivalents, and the pairs saved for it."""
        return with_edits(self.store, describe(self.store, self._row(synset), borrowed))

    def report(self, source: str) -> SourceReport:
        """What was read from a source, and what was skipped, where and why."""
        return source_report(self.store, source)
