"""List the lemmas that neither the shipped corpus counts nor a word list attests."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import wordfreq
from simplemma import is_known

from kb.resources import data_path
from kb.text.normalize import ZWNJ, fold
from loaders.persian_wordnet import Row, parse_lemmas
from loaders.validation.report import Unattested


def unattested(entries: Sequence[Row]) -> Iterator[Unattested]:
    """A phrase or compound that no list has as a whole is attested by its parts."""
    with np.load(data_path("counts/fa.npz")) as counts:
        known = {*counts["words"].tobytes().decode().split("\n"), *map(fold, wordfreq.iter_wordlist("fa"))}

    @cache
    def is_attested(word: str) -> bool:
        # simplemma lists most verbs by their past stems.
        forms = (word, word[:-1]) if word.endswith(("دن", "تن")) else (word,)
        if not fold(word) or any(fold(form) in known or is_known(form, "fa") for form in forms):
            return True
        return ZWNJ in word and all(map(is_attested, word.split(ZWNJ)))

    first: dict[str, str] = {}
    for where, cells in entries:
        if cells.get("link") != "gap":
            for sense in parse_lemmas(cells["lemmas"]):
                first.setdefault(sense.lemma, where)
    for lemma, where in first.items():
        if fold(lemma) not in known and (words := [word for word in lemma.split() if not is_attested(word)]):
            yield Unattested(lemma, where, words)
