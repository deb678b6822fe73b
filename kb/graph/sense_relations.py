"""Walk from a word's senses along relations between senses, such as antonym and derivation."""

from collections.abc import Container, Iterator, Sequence

import msgspec

from kb.graph.edges import ALL
from kb.graph.paging import check_depth
from kb.graph.terms import Scope, Term
from kb.relations import expand
from kb.store.reader import Store


class SenseEnd(msgspec.Struct):
    lemma: str
    synset: str
    pos: str
    definition: str


class SenseRelation(msgspec.Struct):
    source: SenseEnd
    relation: str
    target: SenseEnd
    #: Steps from the word to the target.
    depth: int
    borrowed: bool
    #: The source that states the relation or, if it is borrowed, that lent it.
    stated_by: str


class SenseRelations(msgspec.Struct):
    relations: list[SenseRelation]


#: The relation, the target sense, the source's number, and whether it is borrowed.
_Step = tuple[str, int, int, bool]


def sense_relations(scope: Scope, term: Term, relations: Sequence[str], depth: int | None) -> SenseRelations:
    """The relations that lead on from the senses of a word, or of a synset; nearest first."""
    check_depth(depth)
    store, rows = scope.store, scope.require(term)
    names = expand([name for name in relations if name != ALL], store.relation_names)
    if ALL in relations or not relations:
        names.update(store.relation_names)
    if isinstance(term, str) and ("%" in term or store.row(term) is None):
        level = scope.senses(term)
    else:
        level = list(_senses(store, rows[0]))
    seen, found, steps = set(level), list[SenseRelation](), 0
    while level and steps != depth:
        steps, reached = steps + 1, []
        for sense in level:
            for name, target, source, borrowed in _steps(store, sense, names, scope.borrowed):
                ends = _end(store, sense), name, _end(store, target)
                found.append(SenseRelation(*ends, steps, borrowed, store.sources[source].name))
                if target not in seen:
                    seen.add(target)
                    reached.append(target)
            scope.limits.check("max_walk_page", len(found), "The number of relations")
        level = reached
    return SenseRelations(found)


def _senses(store: Store, row: int) -> range:
    return range(store.first_sense[row], store.first_sense[row + 1])


def _end(store: Store, sense: int) -> SenseEnd:
    record = store.record(store.sense_synset[sense])
    return SenseEnd(store.sense(sense).lemma, record.id, record.pos, record.definition)


def _steps(store: Store, sense: int, names: Container[str], borrowed: bool) -> list[_Step]:
    edges = store.sense_relations
    steps = [
        (name, edges.target[edge], edges.source[edge], False)
        for edge in edges.of(sense)
        if (name := store.relation_names[edges.type[edge]]) in names
    ]
    if borrowed and "antonym" in names and all(step[0] != "antonym" for step in steps):
        steps += _borrowed_antonyms(store, store.sense_synset[sense])
    return steps


def _borrowed_antonyms(store: Store, row: int) -> Iterator[_Step]:
    """The first lemma of each opposite synset."""
    edges = store.relations
    for edge in edges.of(row):
        if edges.borrowed[edge] and store.relation_names[edges.type[edge]] == "antonym":
            for first in _senses(store, edges.target[edge])[:1]:
                yield "antonym", first, edges.source[edge], True
