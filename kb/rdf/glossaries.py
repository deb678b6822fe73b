"""The statements of saved and deleted pairs. A pair is written as an entry of a glossary's file is."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.model import LINK_TYPES, Synset
from kb.rdf.triples import EdgeSet, edge_sets, edge_statements, lexicon_statements
from kb.rdf.vocabulary import graph_name, iri, literal
from kb.store.edge_tables import ORIGIN, TARGET
from kb.store.reader import Store, StoredLexicon
from kb.text.normalize import fold
from kb.translate.glossaries.loaded import entries_with
from kb.translate.glossaries.revised import PairEntry, revise
from kb.translate.glossaries.saved import Saved


class Changes(NamedTuple):
    """How the edited glossaries differ from the generation's triples."""

    removed: frozenset[str] = frozenset()
    #: Each after its graph's name under `id:`. The generation has none of their triples.
    added: frozenset[tuple[str, str]] = frozenset()


def changes(store: Store, glossaries: dict[str, Saved]) -> Changes:
    revisions = [revise(store, name, saved, store.record) for name, saved in glossaries.items()]
    withdrawn = {row for revision in revisions for row in revision.withdrawn}
    entries = [entry for revision in revisions for entry in revision.entries]
    old, new = set[tuple[str, str]](), set(link_statements(store, entries))
    for lexicon in _lexicons_in(entries, map(store.lexicon_of, withdrawn)):
        records, gone = records_in(lexicon, entries), [x for x in withdrawn if x in lexicon.rows]
        # Synsets that have a word in common share its lexical entry.
        keys = {fold(x.lemma) for synset in (*records, *map(store.record, gone)) for x in synset.senses}
        near = {row for key in keys for row in entries_with(store, lexicon, key)}
        if lexicon in store.lexicons:
            old.update(lexicon_statements(lexicon, map(store.record, near.union(gone))))
        new.update(lexicon_statements(lexicon, [*records, *map(store.record, near - withdrawn)]))
    removed = {statement for _, statement in old} - {statement for _, statement in new}
    for edges in edge_sets(store) if withdrawn else ():
        removed.update(edge_statements(store, edges, edges.table[touching(store, edges, withdrawn)]))
    return Changes(frozenset(removed), frozenset((graph_name(source), x) for source, x in new - old))


def _lexicons_in(entries: Iterable[PairEntry], others: Iterable[StoredLexicon]) -> list[StoredLexicon]:
    """`others`, and then the lexicons of these entries; each once."""
    lexicons = [*others, *(lexicon for entry in entries for lexicon, _ in entry.sides)]
    return list({lexicon.name: lexicon for lexicon in lexicons}.values())


def records_in(lexicon: StoredLexicon, entries: Iterable[PairEntry]) -> list[Synset]:
    return [synset for entry in entries for own, synset in entry.sides if own.name == lexicon.name]


def touching(store: Store, edges: EdgeSet, rows: Collection[int]) -> NDArray[np.bool_]:
    """Which edges have an end at one of these synsets."""
    ends = edges.table[:, [ORIGIN, TARGET]]
    found = np.isin(np.take(store.sense_synset, ends) if edges.of_senses else ends, list(rows))
    return np.asarray(found.any(axis=1))


def link_statements(store: Store, entries: Sequence[PairEntry]) -> Iterator[tuple[str, str]]:
    """What `lexicon_statements` leaves out, each with its source: links, and the marks of a saved pair."""
    properties = edge_sets(store)[-1].properties if any(entry.rows for entry in entries) else ()
    for pair, sides, rows in entries:
        outward = {}
        if rows:
            for edge in store.links.of(rows[0]):
                target, kind = store.links.target[edge], store.links.type[edge]
                if store.id(target) == pair.synset or LINK_TYPES[kind] == "inferred":
                    outward[target] = properties[kind]
        elif pair.synset and (row := store.row(pair.synset)) is not None:
            outward[row] = "skos:exactMatch"
        nodes = [f"<{iri(synset.id)}>" for _, synset in sides]
        marks = "vz:saved true" + f"; vz:forbidden {literal(pair.forbidden)}" * bool(pair.forbidden)
        statements = [f"{node} {marks}.\n" for node in nodes if pair.saved]
        statements += (f"{a} skos:exactMatch {b}.\n" for a, b in permutations(nodes, 2))
        for target, link in outward.items():
            other = f"<{iri(store.id(target))}>"
            statements += (f"{a} {link} {b}.\n" for node in nodes for a, b in permutations([node, other]))
        yield from ((lexicon.source, x) for lexicon, _ in sides[:1] for x in statements)
