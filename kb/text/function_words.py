"""Articles, pronouns, prepositions and the like, which wordnets leave out. They are the stop words."""

from functools import cache

from kb.text.normalize import fold
from kb.text.tables import read_rows

_TABLE = "function-words.tsv"
_CONTRACTED = {"won't": "will", "can't": "can", "shan't": "shall", "ain't": "is"}
#: What follows a word with one of these endings is what follows a word of this class.
_CONTRACTIONS = {"ll": "modal", "d": "modal", "ve": "auxiliary", "m": "copula", "re": "copula", "s": "copula"}


@cache
def function_words(lang: str) -> dict[str, str]:
    """A language's folded function words, each with its usual counterpart in the other; that may be empty."""
    return {fold(word): other for language, word, _, other in read_rows(_TABLE) if language == lang}


@cache
def _classes() -> dict[str, str]:
    return {fold(word): kind for _, word, kind, _ in read_rows(_TABLE)}


def word_class(key: str) -> str:
    """The class of a folded function word or of a contraction of two; empty for any other word.

    >>> word_class("the"), word_class("isn't"), word_class("we'll"), word_class("dog's")
    ('determiner', 'copula', 'modal', '')
    """
    classes = _classes()
    if "'" not in key:
        return classes.get(key, "")
    if key.endswith("n't"):
        return classes.get(_CONTRACTED.get(key, key[:-3]), "")
    if key == "let's":
        return "modal"
    word, _, ending = key.partition("'")
    return _CONTRACTIONS.get(ending, "") if word in classes else ""
