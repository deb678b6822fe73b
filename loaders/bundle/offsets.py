"""Compute the table from WordNet 3.1 offsets to 3.0, given 3.1's xz-compressed index.sense."""

import lzma
import sys
from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import Path

from kb.resources import data_path
from kb.store.reader import canonical_name
from loaders.offsets import TABLE, sense_index, sense_index_30


def compute_table(index_31: str) -> dict[str, list[str]]:
    """Map each 3.1 synset to the 3.0 synsets whose sense keys it has.

    It gets the one with which it shares most keys, and any other most of whose surviving keys went to it:
    that is a merger, whereas one lemma that moved between synsets is not.
    """
    old = {canonical_name(key): offset for key, offset in sense_index_30()}
    new = {canonical_name(key): offset for key, offset in sense_index(index_31)}
    shared: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key in sorted(new.keys() & old.keys()):
        shared[new[key]][old[key]] += 1

    # A key changes with its lexicographer file or its head adjective. Where a word lost exactly one key
    # and gained exactly one, and neither synset is matched otherwise, the two are the same sense.
    matched = {offset for counts in shared.values() for offset in counts}
    lost, gained = _by_word(old, matched), _by_word(new, shared.keys())
    for word in sorted(lost.keys() & gained.keys()):
        if len(lost[word]) == len(gained[word]) == 1:
            shared[gained[word][0]][lost[word][0]] += 1

    surviving: Counter[str] = Counter()
    for counts in shared.values():
        surviving.update(counts)
    table = {}
    for offset, counts in sorted(shared.items()):
        best, *others = sorted(counts, key=lambda found: (-counts[found], surviving[found]))
        table[offset] = [best, *(found for found in others if 2 * counts[found] > surviving[found])]
    return table


def _by_word(index: dict[str, str], matched: Collection[str]) -> dict[str, list[str]]:
    words: defaultdict[str, list[str]] = defaultdict(list)
    for key, offset in index.items():
        if offset not in matched:
            words[key.partition(":")[0]].append(offset)
    return words


if __name__ == "__main__":
    computed = compute_table(lzma.decompress(Path(sys.argv[1]).read_bytes()).decode())
    lines = "".join("\t".join([new, *old]) + "\n" for new, old in computed.items())
    data_path(TABLE).write_bytes(lzma.compress(lines.encode()))
