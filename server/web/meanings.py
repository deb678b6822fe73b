"""Words for a synset that has no definition, so that a reader can still tell it from the others."""

from collections.abc import Iterable

from kb.graph.transfer import linked
from kb.store.reader import Store


def linked_meanings(store: Store, ids: Iterable[str]) -> dict[str, str]:
    """The lemmas and definition of each synset's first linked synset, or else its own lemmas."""
    meanings = {}
    for id in set(ids):
        row = store.require(id)
        row = next((link.row for link in linked(store, row)), row)
        meanings[id] = ": ".join(
            filter(None, [", ".join(store.lemmas(row)[:3]), store.record(row).definition])
        )
    return meanings
