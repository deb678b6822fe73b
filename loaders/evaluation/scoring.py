"""What counts as an English content word, and as a Persian lemma that a human translation uses.

The match needs no lemmatiser and takes nothing from `kb`, so that no change to Vazheh moves the yardstick.
It is strict: every system loses the same present-tense verbs.
"""

import random
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import TypeVar

T = TypeVar("T")

# Words of under four letters never count, so they are not listed.
_ENGLISH_GRAMMAR = {
    "pronouns": "itself that their them themselves these they this those what which whom your",
    "quantifiers": "both each more most other same some such",
    "prepositions": "about above after against before below between down during from into over through "
    "under until with",
    "auxiliaries": "been being could does doing have having should were will would",
    "adverbs": "again also further here just once only then there very when where",
    "conjunctions": "than while",
}
_ENGLISH_FUNCTION_WORDS = {word for words in _ENGLISH_GRAMMAR.values() for word in words.split()}
_PERSIAN_FUNCTION_WORDS = {
    *("از", "با", "بر", "برای", "به", "تا", "در", "را"),
    *("ان", "این", "است", "که", "و", "هم", "یک", "ای", "ی", "ها", "های"),
}
_LIGHT_VERBS = {
    *("امدن", "اوردن", "بودن", "دادن", "داشتن", "زدن", "ساختن"),
    *("شدن", "کردن", "گرفتن", "گشتن", "نمودن", "یافتن"),
}
_NOUN_ENDINGS = {
    "".join(parts)
    for parts in product(
        ("", "تر", "ترین"),
        ("", "ات", "ان", "گان", "ها"),
        ("", "ای", "ی", "یی", "م", "مان", "تان", "ش", "شان", "یش", "یشان"),
    )
}
_VERB_PREFIXES = ("", "ن", "می", "نمی")
_VERB_ENDINGS = {"", "ن", "م", "ی", "یم", "ید", "ند", "ه", "هام", "هایم", "هاست", "هاند"}
_LONGEST_ENDING = max(map(len, _NOUN_ENDINGS | _VERB_ENDINGS))

_MARKS = "".join(map(chr, range(0x064B, 0x0655)))
_LETTERS = {"ا": "آأإ", "ی": "يئ", "ک": "ك", "ه": "ۀة", "": f" \u200cء{_MARKS}"}
_FOLD = {ord(variant): plain for plain, variants in _LETTERS.items() for variant in variants}
_PERSIAN_WORD = re.compile(rf"[\w\u200c{_MARKS}]+")
_ENGLISH_WORD = re.compile(r"\w{4,}")


def spelling_key(text: str) -> str:
    """The spelling under which Persian words are compared."""
    return text.translate(_FOLD)


def content_words(sentence: str) -> list[re.Match[str]]:
    """The words of four or more small English letters, function words aside. Names do not count.

    >>> [word[0] for word in content_words("Then Mary said that mice eat cheese.")]
    ['said', 'mice', 'cheese']
    """
    return [
        match
        for match in _ENGLISH_WORD.finditer(sentence)
        if re.fullmatch("[a-z]+", match[0]) and match[0] not in _ENGLISH_FUNCTION_WORDS
    ]


class Reference:
    """A human translation, which holds a lemma if it has all its words but function words and light verbs.

    >>> reference = Reference("کتاب‌هایش را نمی‌خواندند")
    >>> "کتاب" in reference, "خواندن" in reference, "کتاب درسی" in reference
    (True, True, False)
    """

    def __init__(self, translation: str) -> None:
        words = [spelling_key(word) for word in _PERSIAN_WORD.findall(translation)]
        # A writer may have put a space where the lexicon has a half-space.
        forms = {*words, *map("".join, pairwise(words))}
        self._lemmas = {stem for form in forms for stem in _stems(form, _NOUN_ENDINGS)}
        self._lemmas |= {
            stem + "ن"
            for form in forms
            for prefix in _VERB_PREFIXES
            if form.startswith(prefix)
            for stem in _stems(form.removeprefix(prefix), _VERB_ENDINGS)
            if len(stem) > 2 and stem[-1] in "دت"
        }

    def __contains__(self, lemma: str) -> bool:
        words = _telling_words(lemma)
        return bool(words) and words <= self._lemmas


def shuffled(items: Sequence[T], seed: int = 0) -> list[T]:
    """The items with none left in its place, if there are two or more: what chance is scored against."""
    order = random.Random(seed).sample(range(len(items)), len(items))
    moved = dict(zip(order, order[1:] + order[:1], strict=True))
    return [items[moved[place]] for place in range(len(items))]


def _stems(form: str, endings: set[str]) -> Iterator[str]:
    shortest = max(0, len(form) - _LONGEST_ENDING)
    return (form[:cut] for cut in range(shortest, len(form) + 1) if form[cut:] in endings)


@lru_cache(1 << 16)
def _telling_words(lemma: str) -> frozenset[str]:
    words = frozenset(map(spelling_key, lemma.split())) - _PERSIAN_FUNCTION_WORDS
    return words - _LIGHT_VERBS or words
