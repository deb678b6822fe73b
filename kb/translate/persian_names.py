"""Find Persian people's names in either script, and spell them in the other: علی is Ali, and not "causal"."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from kb.text.analysis import Term
from kb.text.normalize import fold, strip_vowels
from kb.text.tables import read_rows


class _Name(NamedTuple):
    #: `title`, `given`, `family`, or `place` for a kind of thing that is named after people.
    kind: str
    #: Its spelling in the other script.
    other: str
    #: Whether it is a name even where nothing beside it says so.
    is_sure: bool


@cache
def _names() -> dict[str, _Name]:
    """By folded Persian spelling, and by each English one."""
    names = {}
    for kind, persian, english, is_word in read_rows("translation/names.tsv"):
        is_personal = kind in ("given", "family")
        names[fold(persian)] = _Name(kind, english.partition(" ")[0], is_personal and not is_word)
        names |= dict.fromkeys(english.split() if is_personal else (), _Name(kind, persian, True))
    return names


def _listed(text: str) -> _Name | None:
    """Vowel marks show that a word is meant: عِلّی."""
    if text.isascii() or text.endswith("’s"):
        return _names().get(text.removesuffix("'s").removesuffix("’s"))
    return _names().get(fold(text)) if strip_vowels(text) == text else None


def read_persian_names(text: str, terms: Sequence[Term]) -> dict[int, str]:
    """By offset, how the other language writes each name of a sentence, and each title before one."""
    listed = [(term, name) for term in terms if not term.stop and (name := _listed(term.text))]
    found = {term.start: name.other for term, name in listed if name.is_sure}
    for (first, before), (second, name) in pairwise(listed):
        gap, has_one = text[first.end : second.start], before.is_sure or name.is_sure
        is_titled = before.kind == "title" and (name.is_sure or name.kind == "family")
        is_full = before.kind == "given" and name.kind in ("given", "family") and has_one
        is_paired = gap == " و " and before.kind == name.kind and has_one
        if is_paired or (gap == " " and (is_titled or is_full)):
            found |= {first.start: before.other, second.start: name.other}
    for first, second in pairwise(terms):
        # The rest of an English name, as in Amir Khan, keeps its spelling.
        if (
            first.start in found
            and first.text.isalpha()
            and first.end + 1 == second.start
            and second.text.istitle()
            and not second.stop
        ):
            found.setdefault(second.start, second.text)
    return found


def is_named_after_people(lemma: str) -> bool:
    """A street bears a person's name, where a book is that person's."""
    return (name := _listed(lemma)) is not None and name.kind == "place"
