"""Borrow relations across equivalence links: Persian -> WordNet -> related synset -> Persian."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import chain, product

import numpy as np

from kb.errors import LimitExceeded
from kb.limits import Limits
from kb.model import LINK_TYPES, WORDNET
from kb.relations import DOWNWARD, INVERSE, UPWARD
from kb.store.edge_tables import KIND, ORIGIN, TARGET, Outgoing, Table, table_of
from kb.store.joining import Graph
from kb.store.reader import StoredLexicon


def borrow(
    graph: Graph, lexicons: Sequence[StoredLexicon], names: Sequence[str], relations: Table, links: Table
) -> Table:
    """The relations that these lexicons borrow from WordNet, with their inverses.

    A synset borrows only a relation that it lacks. Inferred links and links across parts of speech lend
    nothing. A hypernym with no equivalent is passed over for its nearest ancestor that has one.
    """
    borrowers = [x for x in lexicons if x.name != WORDNET and x.synsets and not x.glossary]
    if not borrowers:
        return table_of()
    wordnet = graph.wordnet
    codes = {name: code for code, name in enumerate(names)}
    up, down = ([codes[name] for name in kinds if name in codes] for kinds in (UPWARD, DOWNWARD))
    inverse = {code: codes[INVERSE[name]] for name, code in codes.items() if INVERSE.get(name) in codes}
    # A synset that has one kind of hypernym lacks no other.
    family = [up[0] if code in up else code for code in range(len(names))]

    inside = _within(_within(relations, ORIGIN, wordnet), TARGET, wordnet)
    lendable = Outgoing(inside[~np.isin(inside[:, KIND], down)], len(graph.synsets))
    parents: defaultdict[int, list[int]] = defaultdict(list)
    for row, parent in relations[np.isin(relations[:, KIND], up)][:, [ORIGIN, TARGET]].tolist():
        parents[row].append(parent)
    links = _within(links[links[:, KIND] != LINK_TYPES.index("inferred")], TARGET, wordnet)

    borrowed: dict[tuple[int, int, int], int] = {}
    limit = Limits.from_environment().max_borrowed_relations
    for lexicon in borrowers:
        own = _within(relations, ORIGIN, lexicon.rows)
        stated = set(zip(own[:, ORIGIN].tolist(), np.take(family, own[:, KIND]).tolist(), strict=True))
        equivalents: defaultdict[int, list[int]] = defaultdict(list)
        for row, lender in _within(links, ORIGIN, lexicon.rows)[:, [ORIGIN, TARGET]].tolist():
            if graph.synsets[row].pos == graph.synsets[lender].pos:
                equivalents[lender].append(row)
        nearest = cache(partial(_nearest, equivalents=equivalents, parents=parents))
        offers = [
            (row, kind, source, nearest(related) if kind in up else equivalents.get(related, ()))
            for lender, equivalent_rows in equivalents.items()
            for row, (_, kind, related, source, _) in product(equivalent_rows, lendable[lender])
            if (row, family[kind]) not in stated
        ]
        if (total := sum(len(targets) for *_, targets in offers)) > limit:
            lender = max(equivalents, key=lambda x: len(equivalents[x]))
            raise LimitExceeded(
                f"{lexicon.name} would borrow {total:,} relations. Check its mapping: it links "
                f"{len(equivalents[lender]):,} synsets to {graph.synsets[lender].id}",
                "max_borrowed_relations",
            )
        raised = ((row, targets) for row, kind, _, targets in offers if kind in up)
        loop = _loops(len(graph.synsets), [*parents.items(), *raised])
        for row, kind, source, targets in offers:
            upward = kind in up
            for target in targets:
                if target == row or (
                    upward and loop[row] == loop[target] and row in _ancestors(target, parents)
                ):
                    continue
                if upward:
                    parents[row].append(target)
                borrowed.setdefault((row, kind, target), source)
                if kind in inverse:
                    borrowed.setdefault((target, inverse[kind], row), source)
    return table_of([(*edge, source, True) for edge, source in borrowed.items()])


def opposites(graph: Graph, names: Sequence[str], sense_relations: Table) -> Table:
    """The antonyms among senses, as edges of their synsets. Derivation would not translate."""
    table: Table = sense_relations[
        np.array([name == "antonym" for name in names], bool)[sense_relations[:, KIND]]
    ]
    table[:, [ORIGIN, TARGET]] = np.take(graph.sense_synset, table[:, [ORIGIN, TARGET]])
    return table


def _within(table: Table, end: int, rows: range) -> Table:
    inside: Table = table[(table[:, end] >= rows.start) & (table[:, end] < rows.stop)]
    return inside


def _nearest(start: int, equivalents: Mapping[int, list[int]], parents: Mapping[int, list[int]]) -> list[int]:
    """The equivalents of `start` or, on each path up from it, of the first synset that has some."""
    found, reached = [], [start]
    for row in reached:
        if row in equivalents:
            found += equivalents[row]
        else:
            reached += [parent for parent in parents.get(row, ()) if parent not in reached]
    return found


def _loops(size: int, parents: Sequence[tuple[int, Sequence[int]]]) -> list[int]:
    """A number for each synset, which two share only if each is above the other."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    below = np.repeat(np.array([row for row, _ in parents], np.int32), [len(x) for _, x in parents])
    above = np.fromiter(chain.from_iterable(x for _, x in parents), np.int32)
    edges = coo_array((np.ones(len(below)), (below, above)), shape=(size, size))
    numbers: list[int] = connected_components(edges.tocsr(), connection="strong")[1].tolist()
    return numbers


def _ancestors(start: int, parents: Mapping[int, list[int]]) -> set[int]:
    seen, pending = {start}, [start]
    while pending:
        for parent in parents.get(pending.pop(), ()):
            if parent not in seen:
                seen.add(parent)
                pending.append(parent)
    return seen
