"""Propose lemmas for an English word by WordNet's detachment rules. The lexicon decides among them."""

from collections.abc import Sequence

_RULES = {
    "s": (
        *(("s", "", "n"), ("ses", "s", "n"), ("ves", "f", "n"), ("xes", "x", "n"), ("zes", "z", "n")),
        *(("ches", "ch", "n"), ("shes", "sh", "n"), ("ies", "y", "n"), ("'s", "", "n")),
        *(("s", "", "v"), ("ies", "y", "v"), ("es", "", "v")),
    ),
    "n": (("men", "man", "n"),),
    "d": (("ed", "e", "v"), ("ed", "", "v")),
    "g": (("ing", "e", "v"), ("ing", "", "v")),
    "r": (("er", "", "a"), ("er", "e", "a")),
    "t": (("est", "", "a"), ("est", "e", "a")),
}


def propose(word: str, irregular: Sequence[tuple[str, str]] = ()) -> list[tuple[str, str]]:
    """(lemma, part of speech) pairs for a folded word. Its irregular lemmas silence their rules.

    >>> propose("hoped")
    [('hope', 'v'), ('hop', 'v')]
    """
    proposals = list(irregular)
    if len(word) > 2 and not word.endswith("ss"):
        for ending, replacement, pos in _RULES.get(word[-1], ()):
            if word.endswith(ending) and not (irregular and any(pos == listed for _, listed in irregular)):
                proposals.append((word[: -len(ending)] + replacement, pos))
    return proposals
