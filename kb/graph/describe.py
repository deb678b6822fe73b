"""One synset with all that is attached to it."""

from collections.abc import Container

import msgspec

from kb.classify.records import ClassifierSummary
from kb.classify.registry import of_synset
from kb.graph.transfer import LinkedSynset, transfer
from kb.model import Notes
from kb.store.reader import Store
from kb.synset import SynsetSummary, summary_fields


class RelatedSynset(SynsetSummary, kw_only=True):
    #: The source that states the relation or, if it is borrowed, that lent it.
    source: str
    borrowed: bool


class RelatedSense(msgspec.Struct):
    lemma: str
    synset: str
    source: str


class SenseDetail(msgspec.Struct):
    lemma: str
    rank: int
    sense_key: str | None
    count: int
    register: str | None
    pronunciation: str | None
    spelling: str | None
    variants: tuple[str, ...]
    notes: Notes
    relations: dict[str, list[RelatedSense]]


class SynsetDetail(SynsetSummary, kw_only=True):
    source: str
    model_written: bool
    examples: tuple[str, ...]
    #: The definition in other languages.
    glosses: dict[str, str]
    ili: str | None
    category: str | None
    notes: Notes
    senses: list[SenseDetail]
    relations: dict[str, list[RelatedSynset]]
    equivalents: list[LinkedSynset]
    classifiers: list[ClassifierSummary]


def related(
    store: Store, row: int, borrowed: bool = True, only: Container[str] | None = None
) -> dict[str, list[RelatedSynset]]:
    """A synset's neighbours, by relation."""
    edges = store.relations
    groups: dict[str, list[RelatedSynset]] = {}
    for edge in edges.of(row):
        name = store.relation_names[edges.type[edge]]
        if (borrowed or not edges.borrowed[edge]) and (only is None or name in only):
            groups.setdefault(name, []).append(
                RelatedSynset(
                    **summary_fields(store, edges.target[edge]),
                    source=store.sources[edges.source[edge]].name,
                    borrowed=bool(edges.borrowed[edge]),
                )
            )
    return groups


def describe(store: Store, row: int, borrowed: bool = True) -> SynsetDetail:
    record, lexicon = store.record(row), store.lexicon_of(row)
    return SynsetDetail(
        **summary_fields(store, row),
        source=lexicon.source,
        model_written=lexicon.model_written,
        examples=record.examples,
        glosses=dict(record.glosses),
        ili=record.ili or None,
        category=record.category or None,
        notes=record.notes,
        senses=[
            _sense(store, number) for number in range(store.first_sense[row], store.first_sense[row + 1])
        ],
        relations=related(store, row, borrowed),
        equivalents=transfer(store, row).equivalents,
        classifiers=of_synset(store, row),
    )


def _sense(store: Store, number: int) -> SenseDetail:
    edges, sense = store.sense_relations, store.sense(number)
    relations: dict[str, list[RelatedSense]] = {}
    for edge in edges.of(number):
        target, source = edges.target[edge], store.sources[edges.source[edge]]
        relations.setdefault(store.relation_names[edges.type[edge]], []).append(
            RelatedSense(store.sense(target).lemma, store.id(store.sense_synset[target]), source.name)
        )
    return SenseDetail(
        sense.lemma,
        sense.rank,
        sense.key or None,
        sense.count,
        sense.register or None,
        sense.pronunciation or None,
        sense.spelling or None,
        sense.variants,
        sense.notes,
        relations,
    )
