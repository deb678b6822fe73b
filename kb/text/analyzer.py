"""Find the lemmas of words and of running text: rules and libraries propose, the lexicon decides."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kb.model import POS_CODES
from kb.store.reader import Store
from kb.text import english
from kb.text.normalize import ZWNJ, fold, guess_lang, normalize, strip_vowels

MAX_LEMMA_WORDS = 6


class Reading(NamedTuple):
    """A lemma that a word may be a form of."""

    key: str
    #: Its senses that allow this reading, best first.
    senses: list[int]


class Span(NamedTuple):
    """Tokens `first` to `last`, both included, as forms of some lemmas."""

    first: int
    last: int
    readings: list[Reading]


class Analyzer:
    """Get one with `store.derived(Analyzer)`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._cached_readings = lru_cache(1 << 16)(self.readings)

    def readings(self, text: str) -> list[Reading]:
        """The lemmas of a word or phrase. If it is a lemma itself, that comes first."""
        store, key = self._store, fold(text)
        form = store.forms.get(key)
        readings = []
        if form is not None and (senses := store.senses_of(form).tolist()):
            readings.append(
                Reading(key, self._exact_first(senses, text) if store.form_mixed[form] else senses)
            )
        if guess_lang(key) == "en":
            self._accept(readings, self._english(key, form))
        else:
            self._persian(readings, text, key)
        return readings

    def senses(self, text: str) -> list[int]:
        """The senses of all the readings, each once."""
        readings = self.readings(text)
        if len(readings) == 1:
            return readings[0].senses
        return list(dict.fromkeys([sense for reading in readings for sense in reading.senses]))

    def spans(self, words: Sequence[str]) -> Iterator[Span]:
        """Every word, known or not, each followed by the multiword lemmas that start at it."""
        joint = "" if guess_lang("".join(words)) == "fa" else " "
        for first, word in enumerate(words):
            readings = self._cached_readings(word)
            yield Span(first, first, readings)
            prefixes = {fold(word), *(reading.key for reading in readings)}
            for last in range(first + 1, min(first + MAX_LEMMA_WORDS, len(words))):
                prefixes = {p + joint for p in prefixes if next(self._store.forms.iterkeys(p + joint), None)}
                if not prefixes:
                    break
                phrase = self._cached_readings(" ".join(words[first : last + 1]))
                if phrase := [reading for reading in phrase if self._has_parts(reading, last - first + 1)]:
                    yield Span(first, last, phrase)
                prefixes = {prefix + fold(words[last]) for prefix in prefixes}

    def _has_parts(self, reading: Reading, parts: int) -> bool:
        """Persian keys have no spaces, so two words can meet a one-part lemma by chance: به من, بهمن."""
        lemma = self._store.sense(reading.senses[0]).lemma
        return len(lemma.replace(ZWNJ, " ").replace("-", " ").split()) >= parts

    def _exact_first(self, senses: list[int], text: str) -> list[int]:
        voweled = normalize(text).lower().replace("_", " ")
        plain = strip_vowels(voweled)

        def distance(number: int) -> int:
            sense = self._store.sense(number)
            return 0 if sense.pronunciation == voweled else 1 if sense.lemma.lower() == plain else 2

        return sorted(senses, key=distance)

    def _accept(self, readings: list[Reading], proposals: list[tuple[str, str]]) -> None:
        """Add the proposals that are lemmas with one of the proposed parts of speech, or any if none is."""
        store = self._store
        for key, parts in proposals:
            form = store.forms.get(key)
            if form is not None:
                senses = [
                    s for s in store.senses_of(form) if not parts or POS_CODES[store.sense_pos[s]] in parts
                ]
                if senses and not any(senses[0] in reading.senses for reading in readings):
                    readings.append(Reading(key, senses))

    def _english(self, key: str, form: int | None) -> list[tuple[str, str]]:
        store = self._store
        proposals = english.propose(key, () if form is None else store.irregular(form))
        if " " in key and len(words := key.split()) <= MAX_LEMMA_WORDS:
            for place, word in enumerate(words):
                for lemma, pos in self._english(word, store.forms.get(word)):
                    if pos == "n" or place == 0:
                        proposals.append((" ".join([*words[:place], lemma, *words[place + 1 :]]), pos))
        return proposals

    def _persian(self, readings: list[Reading], text: str, key: str) -> None:
        from kb.text import persian

        words = persian.attach_affixes(normalize(text)).split()
        if not words:
            return
        # A compound verb inflects its last word, and a noun phrase its first or last.
        head = fold("".join(words[:-1]))
        self._accept(readings, [(head + lemma, parts) for lemma, parts in persian.propose(words[-1])])
        if not readings:
            self._accept(readings, persian.cut_endings(key))
            del readings[1:]
        if not readings and len(words) > 1:
            tail = fold("".join(words[1:]))
            stems = persian.propose(words[0]) + persian.cut_endings(fold(words[0]))
            self._accept(readings, [(stem + tail, "n") for stem, _ in stems])
