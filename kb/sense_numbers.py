"""NLTK's names for synsets, such as `dog.n.01`: a lemma, a part of speech and WordNet 3.0's sense number."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from kb.model import WORDNET
from kb.text.normalize import fold

if TYPE_CHECKING:
    from kb.store.reader import Store

T = TypeVar("T")

_NAME = re.compile(r"([a-z0-9_.'/ -]{1,100})\.([nvasr])\.([0-9]{1,4})")
#: The digits that follow the % of a sense key. Like NLTK, `s` numbers the satellites among themselves.
_KEY_TYPES = {"n": "1", "v": "2", "a": "35", "r": "4", "s": "5"}


class SenseNumber(NamedTuple):
    #: As a sense key spells it.
    lemma: str
    pos: str
    number: int

    def choose(self, senses: Iterable[tuple[int, str, T]]) -> T | None:
        """The value of the sense that is meant, among (rank, sense key, value)."""
        starts = tuple(f"{self.lemma}%{digit}" for digit in _KEY_TYPES[self.pos])
        # A synset that has a lemma in two letter cases has it under one rank.
        ranked = {rank: value for rank, key, value in senses if key.startswith(starts)}
        return ranked[sorted(ranked)[self.number - 1]] if 0 < self.number <= len(ranked) else None


def unprinted(name: str) -> str:
    """The name in a synset as NLTK prints it, which is how pandas and networkx save one.

    >>> unprinted("Synset('dog.n.01')"), unprinted("dog")
    ('dog.n.01', 'dog')
    """
    return name[8:-2] if name.startswith("Synset('") and name.endswith("')") else name


def sense_number(name: str) -> SenseNumber | None:
    """
    >>> sense_number("St._Louis.n.01"), sense_number("dog")
    (SenseNumber(lemma='st._louis', pos='n', number=1), None)
    """
    found = _NAME.fullmatch(unprinted(name.strip()).lower())
    return found and SenseNumber(found[1].replace(" ", "_"), found[2], int(found[3]))


def numbered_row(store: Store, name: str) -> int | None:
    """The synset that NLTK knows by this name."""
    if not (wanted := sense_number(name)) or (form := store.forms.get(fold(wanted.lemma))) is None:
        return None
    wordnet = store.rows(WORDNET)
    senses = (
        (store.sense(x), row) for x in store.senses_of(form) if (row := store.sense_synset[x]) in wordnet
    )
    return wanted.choose((sense.rank, sense.key, row) for sense, row in senses if not sense.source)
