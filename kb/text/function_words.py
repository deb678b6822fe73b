"""Articles, pronouns, prepositions and the like, which wordnets leave out."""

from functools import cache

from kb.resources import data_path
from kb.text.normalize import fold


@cache
def function_words(lang: str) -> dict[str, str]:
    """A language's folded function words, each with its usual counterpart in the other; that may be empty."""
    rows = (line.split("\t") for line in data_path("function-words.tsv").read_text("utf-8").splitlines()[1:])
    return {fold(word): "".join(counterpart) for language, word, *counterpart in rows if language == lang}
