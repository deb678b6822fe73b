"""Similarity of random WordNet nouns. Every side is handed ready synsets, and NLTK has all in memory."""

import math
import statistics
from collections import defaultdict

import wn.similarity

from tests.benchmarks.harness import Nouns, Run, duration, measure

SINGLE, BATCH = 500, 100_000
#: One batch is over so soon that a pause of the process would decide the ratio.
BATCHES = 5
#: The peers would need minutes for a whole batch, so their time is scaled up from this many pairs.
NLTK_SAMPLE, WN_SAMPLE = 20_000, 200
#: The greatest depth among the nouns, which both peers would take seconds to find.
HEIGHT = 19


def run(bench):
    lexicon = bench.lexicon
    bench.nltk._max_depth["n", False] = HEIGHT
    # The peers get our counts, each in its own form.
    shares = {x.id[5:13]: math.exp(-lexicon.information_content(x)) for x in bench.nouns}
    nltk_counts = {"n": defaultdict(float, {0: 1} | {int(offset): x for offset, x in shares.items()})}
    wn_counts = {"n": {None: 1} | {f"omw-en-{offset}-n": x for offset, x in shares.items()}}
    extras = {"path": ((), ()), "wup": ((), ()), "lch": ((), (HEIGHT,))}
    extras |= dict.fromkeys(("res", "lin", "jcn"), ((nltk_counts,), (wn_counts,)))

    def peers(name):
        ours, (nltk_extra, wn_extra) = f"{name}_similarity", extras[name]
        return {
            "NLTK": lambda x: getattr(x.nltk[0], ours)(x.nltk[1], *nltk_extra),
            "wn": lambda x: getattr(wn.similarity, name)(*x.wn, *wn_extra),
        }

    def pairs(count):
        return [tuple(bench.random.sample(bench.nouns, 2)) for _ in range(count)]

    def same(ours, theirs):
        return math.isclose(ours, theirs, abs_tol=1e-9)

    lexicon.similarities(pairs(10))
    for name in extras:
        bench.compare(
            f"{name}, one call at a time",
            bench.noun_groups(SINGLE, 2),
            lambda x, name=name: lexicon.similarity(*x.ours, name),
            peers(name),
            3 if name == "wup" else 2,
            same,
        )

    for name in "wup", "path", "lin":
        batches = [pairs(BATCH) for _ in range(BATCHES)]
        ours = Run.of(lambda batch, name=name: lexicon.similarities(batch, name), batches)
        sample = [Nouns(x, [bench.in_nltk[y] for y in x], None) for x in batches[0][:NLTK_SAMPLE]]
        times, expected = measure(peers(name)["NLTK"], sample)
        in_nltk = statistics.fmean(times) * BATCH
        in_wn = Run.of(peers(name)["wn"], bench.noun_groups(WN_SAMPLE, 2)).mean * BATCH
        agreed = statistics.fmean(map(same, ours.answers[0].scores, expected))
        details = (
            f"ours {ours}; NLTK about {duration(in_nltk)}, {agreed:.2%} agree; wn about {duration(in_wn)}"
        )
        bench.ratio(f"{name} of {BATCH:,} pairs in a batch", min(in_nltk, in_wn) / ours.mean, 30, details)

    for name in "lesk", "vector", "ppr":
        lexicon.similarity(*pairs(1)[0], name)
        bench.time(
            f"{name}, one call (no peer has it)",
            pairs(100),
            lambda x, name=name: lexicon.similarity(*x, name),
        )
