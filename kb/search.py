"""What a search box needs beyond a look-up: completion, and recovery from the wrong keyboard layout."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from kb.text.keyboard import retyped
from kb.translate.glossaries.synsets import edited_files
from kb.words import Word, look_up

if TYPE_CHECKING:
    from collections.abc import Iterator

    from kb import KnowledgeBase
    from kb.text.complete import Completion, Completions


class Found(msgspec.Struct):
    word: Word
    #: What was typed, if it is no word and `word` has the same keys in the other layout.
    typed: str | None = None
    #: With `typed`: the lemmas that are spelt nearly like it, since it may be a slip instead.
    suggestions: list[str] = []


def search(lexicon: KnowledgeBase, text: str) -> Found:
    word = lexicon.lookup(text)
    for meant in () if word.senses or word.saved else retyped(text):
        if lexicon.synsets(meant):
            return Found(lexicon.lookup(meant), text, word.suggestions)
    return Found(word)


def complete(lexicon: KnowledgeBase, typed: str) -> Completions:
    from kb.text.complete import Completer

    lexicon.limits.check("max_word_length", len(typed), "The word's length")
    found = lexicon.store.derived(Completer).complete(typed)
    if edited_files(lexicon.store):
        found.completions = [x for old in found.completions for x in _as_edited(lexicon, old)]
    return found


def _as_edited(lexicon: KnowledgeBase, completion: Completion) -> Iterator[Completion]:
    """Completions are kept for a whole generation, and the pair that one came from may be deleted."""
    word = look_up(lexicon.store, completion.lemma, suggesting=False)
    saved = (
        pair.term("fa" if completion.lang == "en" else "en") for pair in word.saved if not pair.forbidden
    )
    left = [*(other.lemma for sense in word.senses for other in sense.equivalents), *saved]
    if completion.equivalent and completion.equivalent not in left:
        completion = msgspec.structs.replace(completion, equivalent=next(iter(left), ""))
    if word.senses or word.saved:
        yield completion
