"""Propose lemmas for a Persian word. The lexicon decides among them."""

import re

from simplemma.strategies import DictionaryLookupStrategy

from kb.text.normalize import ZWNJ, fold, normalize, strip_vowels

_dictionary = DictionaryLookupStrategy()
_DETACHED_AFFIX = re.compile(r"(?<=\bمی) |(?<=\bنمی) | (?=(?:ها|های|هایی|تر|ترین|ای)\b)")
# Comparative, plural, and then an ezafe, an indefinite or an attached pronoun.
_ENDINGS = sorted(
    {
        degree + plural + clitic
        for degree in ("", "تر", "ترین")
        for plural in ("", "ها", "ان", "ات")
        for clitic in (
            "",
            "ی",
            "ای",
            "یی",
            *(g + p for g in ("", "ی", "ا") for p in ["م", "ت", "ش", "مان", "تان", "شان"]),
        )
    }
    - {""},
    key=lambda ending: (len(ending), ending),
)


def attach_affixes(text: str) -> str:
    """Put a half-space where a space was typed after می or before ها and the like."""
    return _DETACHED_AFFIX.sub(ZWNJ, text)


def propose(word: str) -> list[tuple[str, str]]:
    """(folded lemma, possible parts of speech) pairs from the dictionary of inflected forms."""
    word = strip_vowels(normalize(word))
    lemma = _dictionary.get_lemma(word, "fa") or _dictionary.get_lemma(word.replace(ZWNJ, ""), "fa") or word
    # The dictionary gives most verbs as past stems, and lexicons list infinitives.
    return (
        [(fold(lemma) + "ن", "v"), (fold(lemma), "")] if lemma.endswith(("د", "ت")) else [(fold(lemma), "")]
    )


def cut_endings(key: str) -> list[tuple[str, str]]:
    """What is left of a folded word without its noun and adjective endings, longest first."""
    return [(key[: -len(end)], "nar") for end in _ENDINGS if key.endswith(end) and len(key) > len(end) + 1]
