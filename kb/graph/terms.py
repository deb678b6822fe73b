"""What users name in graph queries: a synset, or a word that stands for all its senses."""

from typing import NamedTuple

from kb.errors import BadInput, NotFound
from kb.limits import Limits
from kb.store.reader import Store
from kb.synset import StoredSynset
from kb.words import find_senses

#: A synset, its id, sense key or ILI id, or a word in any inflection.
Term = StoredSynset | str


class Scope(NamedTuple):
    """How a query reads its terms."""

    store: Store
    limits: Limits
    #: Restricts the senses of words.
    pos: str | None = None
    #: Restricts the senses of words in its own language, so that a pair can still cross languages.
    lexicon: str | None = None
    borrowed: bool = True

    def senses(self, word: str) -> list[int]:
        """The senses of a word, or the one that a sense key names; best first."""
        store = self.store
        self.limits.check("max_word_length", len(word), "The word's length")
        senses = find_senses(store, word, self.pos)
        if not self.lexicon:
            return senses
        chosen = store.lexicons[store.lexicon_named(self.lexicon)]
        lexicons = (store.lexicon_of(store.sense_synset[sense]) for sense in senses)
        return [
            s for s, own in zip(senses, lexicons, strict=True) if own is chosen or own.lang != chosen.lang
        ]

    def rows(self, term: Term) -> list[int]:
        """The synsets of a term, best first; none if it is unknown."""
        store = self.store
        if isinstance(term, StoredSynset):
            return [term.row if term.store is store else store.require(term.id)]
        if not isinstance(term, str):
            raise BadInput(f"Give a synset or a string, not {term!r:.100}")
        if term.isascii() and (row := store.row(term)) is not None:
            return [row]
        rows = list(dict.fromkeys(map(store.sense_synset.__getitem__, self.senses(term))))
        return rows or [row for row in [store.row(term)] if row is not None]

    def require(self, term: Term) -> list[int]:
        if rows := self.rows(term):
            return rows
        raise self.unknown(str(term))

    def unknown(self, term: str) -> NotFound:
        where = (f" with pos {self.pos}" if self.pos else "") + (
            f" in {self.lexicon}" if self.lexicon else ""
        )
        return NotFound(f"{term!r} is not a synset id, nor a known word{where}. Look it up for suggestions.")
