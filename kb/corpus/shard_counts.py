"""The one counting function, which runs in this process, in others, or on a cluster."""

import gc
from functools import cache
from pathlib import Path

import numpy as np

from kb.corpus.alignment import count_meetings
from kb.corpus.merge import sum_cells
from kb.corpus.sentences import sentences
from kb.corpus.shards import LANGUAGES, segments_in
from kb.corpus.stored import ALIGNED
from kb.store.reader import Store
from kb.text.analyzer import Analyzer
from kb.translate.counting import count
from kb.translate.counts import Tally

#: About 160 MB in each worker.
REMEMBERED_WORDS = 80_000

#: A shard's compressed blocks, and the number of its first segment within its corpus.
Job = tuple[list[bytes], int]
#: By language, and under ALIGNED the meetings of terms.
Tallies = dict[str, Tally]


class ShardCounter:
    def __init__(self, generation: Path) -> None:
        self._store = Store(generation)
        self._analyzer = Analyzer(self._store, REMEMBERED_WORDS)

    def __call__(self, job: Job) -> Tallies:
        blocks, first = job
        segments, tallies = list(segments_in(blocks)), {}
        for lang in LANGUAGES:
            # A side of an aligned pair may have several sentences, and counts as its plain text would.
            sides = [
                sentences(x.side(lang)) if all(x) else [x.side(lang)] * bool(x.side(lang)) for x in segments
            ]
            tally = count(self._analyzer, (line for side in sides for line in side), unknown=True)
            if tally.tokens:
                owner = np.repeat(np.arange(first, first + len(sides)), list(map(len, sides)))
                row, line, times = tally.places
                tallies[lang] = tally._replace(places=sum_cells(row << 32 | owner[line], times))
        if pairs := list(filter(all, segments)):
            tallies[ALIGNED] = count_meetings(self._store, self._analyzer, pairs)
        return tallies


_counter_for = cache(ShardCounter)


def count_in_worker(generation: Path, job: Job) -> Tallies:
    """A worker keeps its analyser from one shard to the next."""
    gc.disable()  # Counting makes no cycles, and scanning what the analyser remembers is slow.
    return _counter_for(generation)(job)
