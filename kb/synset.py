"""The synset that the library hands out: a row of the store, read only as far as it is used."""

from typing import Any, Self

import msgspec

from kb.model import Sense
from kb.store.reader import Store


class StoredSynset(msgspec.Struct, frozen=True, eq=False, gc=False):
    """Synsets are equal, and are sorted, by their ids: also those from before and after a build."""

    store: Store
    row: int

    @property
    def id(self) -> str:
        return self.store.id(self.row)

    @property
    def lemmas(self) -> list[str]:
        return self.store.lemmas(self.row)

    @property
    def senses(self) -> list[Sense]:
        return [msgspec.structs.replace(sense) for sense in self.store.record(self.row).senses]

    @property
    def definition(self) -> str:
        return self.store.definition(self.row)

    @property
    def examples(self) -> list[str]:
        return list(self.store.record(self.row).examples)

    @property
    def pos(self) -> str:
        return self.store.record(self.row).pos

    @property
    def ili(self) -> str | None:
        return self.store.record(self.row).ili or None

    @property
    def lexicon(self) -> str:
        return self.store.lexicon_of(self.row).name

    @property
    def lang(self) -> str:
        return self.store.lexicon_of(self.row).lang

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, StoredSynset):
            return NotImplemented
        return self.row == other.row if self.store is other.store else self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __lt__(self, other: Self) -> bool:
        return self.id < other.id

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Synset {self.id}: {', '.join(self.lemmas)}>"


class SynsetSummary(msgspec.Struct, kw_only=True, omit_defaults=True):
    """How a synset appears in a reply."""

    id: str
    lexicon: str
    lang: str
    pos: str
    lemmas: list[str]
    definition: str
    #: Set for a lexical gap, which has no lemmas.
    paraphrase: str = ""


def summary(store: Store, row: int) -> SynsetSummary:
    return SynsetSummary(**summary_fields(store, row))


def summary_fields(store: Store, row: int) -> dict[str, Any]:
    """The fields of `SynsetSummary`, for the reply types that extend it."""
    record, lexicon = store.record(row), store.lexicon_of(row)
    return {
        "id": record.id,
        "lexicon": lexicon.name,
        "lang": lexicon.lang,
        "pos": record.pos,
        "lemmas": [sense.lemma for sense in record.senses],
        "definition": record.definition,
        "paraphrase": record.paraphrase,
    }
