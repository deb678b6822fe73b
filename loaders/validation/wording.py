"""Check the Persian text of entries: its characters, its lemmas' parts of speech, and its glosses."""

import re
from collections.abc import Iterator, Sequence

from kb.text.function_words import function_words
from kb.text.normalize import fold, normalize
from kb.text.tokens import tokenize
from loaders.persian_wordnet import Row, parse_lemmas
from loaders.validation.report import Finding

_ARABIC = re.compile("[يىكھہە٠-٩\ufb50-\ufdff\ufe70-\ufefc]")
_LATIN = re.compile("[0-9A-Za-zÀ-ÖØ-öø-ɏ]+")
_PUNCTUATION = re.compile(r"[()\[\]؛;:«»\"?؟!|]")
_CONNECTIVES = {
    "و",
    "یا",
    "نیز",
    "هم",
    "یعنی",
    "همان",
    "یک",
    "نوعی",
    "که",
    "است",
    "از",
    "به",
    "با",
    "در",
    "را",
}
_INFINITIVE = ("دن", "تن")
_LIGHT_VERBS = ("کردن", "شدن", "دادن", "زدن", "گرفتن", "داشتن", "بودن")


def check_wording(entries: Sequence[Row]) -> Iterator[Finding]:
    glossed: dict[str, str] = {}
    verbs = {
        sense.lemma
        for _, cells in entries
        if cells["synset"].endswith("v")
        for sense in parse_lemmas(cells["lemmas"])
        if sense.lemma.endswith(_INFINITIVE)
    }
    for where, cells in entries:
        is_gap, pos = cells.get("link") == "gap", cells["synset"][-1]
        senses = [] if is_gap else parse_lemmas(cells["lemmas"])
        written = [sense.pronunciation or sense.lemma for sense in senses]
        for text in *([cells["lemmas"]] if is_gap else written), cells["gloss"], cells["example"]:
            yield from _characters(where, text)

        seen: dict[str, str] = {}
        for sense, text in zip(senses, written, strict=True):
            if _PUNCTUATION.search(text):
                yield Finding("stray-character", where, f"{text} has punctuation; separate lemmas with ،")
            if fault := _part_of_speech(sense.lemma, pos, verbs):
                yield Finding("wrong-pos", where, f"{text} {fault}")
            # Spellings that differ only in spacing or hamza are one word to a look-up.
            if (key := fold(text)) in seen:
                yield Finding("repeated-lemma", where, f"{text} repeats {seen[key]}")
            seen[key] = text

        if gloss := cells["gloss"]:
            words = [token.text for token in tokenize(gloss)]
            if (first := glossed.setdefault(fold("".join(words)), where)) != where:
                yield Finding("repeated-gloss", where, f"{first} has the same gloss: {gloss}")
            own = {fold(token.text) for text in written for token in tokenize(text)}
            if senses and set(map(fold, words)) <= own | _CONNECTIVES:
                yield Finding("circular-gloss", where, f"the gloss has no word beyond the lemmas: {gloss}")


def _characters(where: str, text: str) -> Iterator[Finding]:
    if arabic := _ARABIC.search(text):
        yield Finding("arabic-letter", where, f"write {normalize(arabic[0])} for {arabic[0]} in {text}")
    elif (clean := normalize(text)) != text and sorted(clean) != sorted(text):
        # Sorting leaves the order of two marks on one letter free.
        yield Finding("stray-character", where, f"write {clean!r} for {text!r}")
    if latin := _LATIN.search(text):
        yield Finding("stray-latin", where, f"{latin[0]} in {text}")


def _part_of_speech(lemma: str, pos: str, verbs: set[str]) -> str | None:
    """Persian marks only the infinitive, and that may be a noun too."""
    words = lemma.split()
    if pos == "v" and not lemma.endswith(_INFINITIVE):
        return "is in a verb synset but is not an infinitive"
    # A preposition or قابل makes a modifier of an infinitive: در حال رشد کردن, قابل خوردن.
    governed = fold(words[0] if words else "") in {*function_words("fa"), "قابل", "غیرقابل"}
    is_verb = lemma in verbs or (0 < len(words) <= 2 and words[-1] in _LIGHT_VERBS)
    if pos in "ar" and is_verb and not governed:
        return f"is a verb, in an {'adjective' if pos == 'a' else 'adverb'} synset"
    return None
