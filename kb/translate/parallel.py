"""How often the shipped parallel text translates one lemma with another."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from kb.text.normalize import fold
from kb.text.tables import read_rows

TABLE = "translation/frequencies.tsv"


class Rendering(NamedTuple):
    #: The source's language, folded lemma, and part of speech. For the lexicon's multiword terms, which
    #: are parallel text too, the word's role in them stands for the last.
    lang: str
    key: str
    pos: str
    #: The lemma that translates it.
    lemma: str
    times: int


class Frequencies:
    def __init__(self, rows: Iterable[Rendering]) -> None:
        self._rows: dict[tuple[str, str, str], dict[str, tuple[str, int]]] = {}
        for lang, key, pos, lemma, times in rows:
            self._rows.setdefault((lang, key, pos), {})[fold(lemma)] = lemma, times

    def of(self, lang: str, key: str, pos: str) -> dict[str, tuple[str, int]]:
        """Each translation's lemma and count, by its folded form."""
        return self._rows.get((lang, key, pos), {})


def shipped_renderings() -> list[Rendering]:
    return [Rendering(lang, key, pos, lemma, int(times)) for lang, key, pos, lemma, times in read_rows(TABLE)]


@cache
def shipped_frequencies() -> Frequencies:
    return Frequencies(shipped_renderings())
