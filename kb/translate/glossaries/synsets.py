"""What the edits of glossaries change in a synset: the pairs saved for it, and the words that go."""

from itertools import product

from msgspec.structs import asdict

from kb.classify.registry import Registry
from kb.errors import NotFound
from kb.graph.describe import SynsetDetail
from kb.graph.transfer import LinkedSynset
from kb.store.reader import Store
from kb.synset import SynsetSummary
from kb.translate.glossaries.loaded import loaded_glossaries
from kb.translate.glossaries.pairs import SavedPair
from kb.translate.glossaries.saved import Saved, saved_glossaries


class SynsetWithPairs(SynsetDetail, kw_only=True):
    #: The pairs saved in glossaries for it or for one of its equivalents.
    saved: list[SavedPair]


def with_edits(store: Store, stored: SynsetDetail) -> SynsetWithPairs:
    synset = SynsetWithPairs(**asdict(stored), saved=[])
    if glossaries := _edited(store):
        drop_deleted(store, synset, synset.equivalents)
        synset.senses = [sense for sense in synset.senses if sense.lemma in synset.lemmas]
        for name, linked in product(sorted(glossaries), (synset, *synset.equivalents)):
            pairs = glossaries[name].senses.get(linked.id, ())
            synset.saved += (SavedPair(**asdict(pair), glossary=name) for pair in pairs)
    return synset


def drop_deleted(store: Store, synset: SynsetSummary, equivalents: list[LinkedSynset]) -> None:
    """Take out each word of a file whose pairs are all gone, and each equivalent that is left with none."""
    if not (glossaries := _edited(store)):
        return
    from kb.translate.glossaries.lookups import still_stands

    def is_left(other: SynsetSummary, via: str = "") -> bool:
        source, words = store.lexicon_of(store.require(other.id)).source, other.lemmas
        other.lemmas = [
            x for x in words if still_stands(store, glossaries, source, other.id, {other.lang: x}, via)
        ]
        return bool(other.lemmas) or not words

    if not is_left(synset):
        raise NotFound(f"The pairs of {synset.id} were deleted or saved anew. Search for its words instead")
    equivalents[:] = [other for other in equivalents if is_left(other, synset.id)]


def edited_files(store: Store) -> set[str]:
    """The glossaries that have both a file and edits."""
    return _edited(store).keys() & store.derived(loaded_glossaries).keys()


def _edited(store: Store) -> dict[str, Saved]:
    """The registry knows the latest revision without a query."""
    registry = store.derived(Registry)
    return saved_glossaries(store, registry.edits, registry.listing().revision)
