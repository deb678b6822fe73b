"""Find a word in a text, for those who would rather not count offsets."""

import re

from kb.classify.examples import lemma_key, valid
from kb.classify.records import Occurrence
from kb.errors import BadInput
from kb.store.reader import Store
from kb.text.analyzer import Analyzer
from kb.text.normalize import fold
from kb.text.tokens import tokenize

_MARKED = re.compile(r"\[\[([^\[\]]+)\]\]")


def occurrences(store: Store, text: str, lemma: str) -> list[Occurrence]:
    """Every form of a lemma in a text, also within a multiword lemma."""
    key, tokens, found = lemma_key(lemma), tokenize(valid(text)), []
    for first, last, readings in store.derived(Analyzer).spans([token.text for token in tokens]):
        start, end = tokens[first].start, tokens[last].end
        if any(reading.key == key for reading in readings) or fold(text[start:end]) == key:
            found.append(Occurrence(text, start, end))
    return found


def locate(store: Store, text: str, lemma: str) -> list[Occurrence]:
    """The words that are marked as [[word]] or, if none is, the forms of the lemma. There is at least one."""
    plain, found = _MARKED.sub(r"\1", text), []
    for number, mark in enumerate(_MARKED.finditer(text)):
        start = mark.start() - 4 * number
        found.append(Occurrence(plain, start, start + len(mark[1])))
    if not found and not lemma:
        raise BadInput("it does not say which word is meant. Give its lemma, or put [[ ]] around it")
    if not (found := found or occurrences(store, text, lemma)):
        raise BadInput(f"no form of {lemma[:50]!r} is in the text. Put [[ ]] around the word that is meant")
    return found
