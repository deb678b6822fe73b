"""Borrow relations across equivalence links: Persian -> WordNet -> related synset -> Persian."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kb.model import WORDNET, Synset
from kb.relations import DOWNWARD, INVERSE, UPWARD
from kb.store.reader import StoredLexicon

#: Origin row, type, target row, source number, and whether it is borrowed.
Edge = tuple[int, str, int, int, bool]


def borrow(
    synsets: Sequence[Synset],
    lexicons: Sequence[StoredLexicon],
    relations: Sequence[Edge],
    links: Sequence[Edge],
) -> list[Edge]:
    """The relations that the other lexicons borrow from WordNet, with their inverses.

    A synset borrows only a relation that it lacks. Inferred links and links across parts of speech lend
    nothing. A hypernym with no equivalent is passed over for its nearest ancestor that has one.
    """
    wordnet = next((lexicon.rows for lexicon in lexicons if lexicon.name == WORDNET), range(0))
    lendable: defaultdict[int, list[Edge]] = defaultdict(list)
    parents: defaultdict[int, list[int]] = defaultdict(list)
    stated = set()
    for edge in relations:
        row, kind, target, _, _ = edge
        if kind in UPWARD:
            parents[row].append(target)
        if row not in wordnet:
            stated.add((row, UPWARD[0] if kind in UPWARD else kind))
        elif target in wordnet and kind not in DOWNWARD:
            lendable[row].append(edge)

    borrowed: dict[tuple[int, str, int], int] = {}
    for rows in (lexicon.rows for lexicon in lexicons if lexicon.name != WORDNET and not lexicon.glossary):
        equivalents: defaultdict[int, list[int]] = defaultdict(list)
        for row, kind, lender, _, _ in links:
            if (
                row in rows
                and lender in wordnet
                and kind != "inferred"
                and synsets[row].pos == synsets[lender].pos
            ):
                equivalents[lender].append(row)
        for lender, borrowers in equivalents.items():
            for row in borrowers:
                for _, kind, related, source, _ in lendable.get(lender, ()):
                    upward = kind in UPWARD
                    if (row, UPWARD[0] if upward else kind) in stated:
                        continue
                    targets = (
                        _nearest(related, equivalents, parents) if upward else equivalents.get(related, ())
                    )
                    for target in list(targets):
                        if target == row or (upward and row in _ancestors(target, parents)):
                            continue
                        if upward:
                            parents[row].append(target)
                        borrowed.setdefault((row, kind, target), source)
                        if kind in INVERSE:
                            borrowed.setdefault((target, INVERSE[kind], row), source)
    return [(*edge, source, True) for edge, source in borrowed.items()]


def _nearest(
    start: int, equivalents: Mapping[int, list[int]], parents: Mapping[int, list[int]]
) -> Iterator[int]:
    """The equivalents of `start` or, on each path up from it, of the first synset that has some."""
    reached = [start]
    for row in reached:
        if row in equivalents:
            yield from equivalents[row]
        else:
            reached += [parent for parent in parents.get(row, ()) if parent not in reached]


def _ancestors(start: int, parents: Mapping[int, list[int]]) -> set[int]:
    seen, pending = {start}, [start]
    while pending:
        for parent in parents.get(pending.pop(), ()):
            if parent not in seen:
                seen.add(parent)
                pending.append(parent)
    return seen
