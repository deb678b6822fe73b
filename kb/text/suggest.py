"""Lemmas that are spelt nearly like an unknown word."""

from collections import defaultdict

from rapidfuzz import process
from rapidfuzz.distance import OSA

from kb.store.reader import Store
from kb.text.normalize import fold


def suggest(store: Store, word: str, lexicons: set[int] | None = None, limit: int = 8) -> list[str]:
    """Lemmas within two edits, or one of a short word; the nearest and most frequent first."""
    key = fold(word)
    edits = min(2, (len(key) + 1) // 3)
    ranked = []
    for length in range(len(key) - edits, len(key) + edits + 1):
        keys = store.derived(_keys_by_shape).get((key.isascii(), length), [])
        for near, distance, _ in process.extract(
            key, keys, scorer=OSA.distance, score_cutoff=edits, limit=None
        ):
            senses = [
                sense
                for sense in store.senses_of(store.forms[near])
                if lexicons is None or store.synset_lexicon[store.sense_synset[sense]] in lexicons
            ]
            if senses and near != key:
                frequency = sum(1 + store.synset_count[store.sense_synset[sense]] for sense in senses)
                ranked.append((distance, -frequency, near, senses[0]))
    return [store.sense(sense).lemma for *_, sense in sorted(ranked)[:limit]]


def _keys_by_shape(store: Store) -> dict[tuple[bool, int], list[str]]:
    keys = defaultdict(list)
    for key in store.forms.iterkeys():
        keys[key.isascii(), len(key)].append(key)
    return dict(keys)
