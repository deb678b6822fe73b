"""Similarity of random pairs of WordNet nouns, beside NLTK and `wn`. Every side is handed ready synsets."""

import math
import statistics

import wn.similarity

from tests.benchmarks.harness import duration, measure

SINGLE, BATCH = 3000, 100_000
#: `wn` would need minutes for a whole batch, so its time is scaled up from this many pairs.
WN_SAMPLE = 300


def run(bench):
    lexicon = bench.lexicon
    nouns = [synset for synset in lexicon.all_synsets("wn30") if synset.pos == "n"]
    # Both list the nouns by offset. Reading them all also warms NLTK's cache, to its advantage.
    in_nltk = dict(zip(nouns, bench.nltk.all_synsets("n"), strict=True))

    def sample(size):
        ours = [tuple(bench.random.sample(nouns, 2)) for _ in range(size)]
        return ours, [(in_nltk[a], in_nltk[b]) for a, b in ours]

    def wn_seconds(pairs, name):
        synsets = [
            [bench.wn.synset(s.id.replace("wn30", "omw-en")) for s in pair] for pair in pairs[:WN_SAMPLE]
        ]
        return statistics.fmean(measure(lambda pair: getattr(wn.similarity, name)(*pair), synsets)[0])

    lexicon.similarities(sample(10)[0])
    ours, theirs = sample(SINGLE)
    bench.compare(
        "wup, one call at a time",
        list(zip(ours, theirs, strict=True)),
        lambda pairs: lexicon.similarity(*pairs[0], "wup"),
        {"NLTK": lambda pairs: pairs[1][0].wup_similarity(pairs[1][1])},
        target=3,
        same=math.isclose,
    )
    bench.report("  the same in wn", duration(wn_seconds(ours, "wup")))

    for name in "wup", "path":
        ours, theirs = sample(BATCH)
        [seconds], [found] = measure(lambda pairs, name=name: lexicon.similarities(pairs, name), [ours])
        times, expected = measure(
            lambda pair, name=name: getattr(pair[0], f"{name}_similarity")(pair[1]), theirs
        )
        in_wn, agreed = wn_seconds(ours, name) * BATCH, sum(map(math.isclose, found.scores, expected)) / BATCH
        details = f"ours {duration(seconds)}; NLTK {duration(sum(times))}, {agreed:.3%} agree"
        details += f"; wn about {duration(in_wn)}"
        bench.report(
            f"{name} of {BATCH:,} pairs in a batch",
            f"{min(sum(times), in_wn) / seconds:.1f}x",
            "30x",
            details,
        )

    for name in "lesk", "vector", "ppr":
        times, _ = measure(lambda pair, name=name: lexicon.similarity(*pair, name), sample(100)[0])
        bench.report(f"{name}, one call at a time (no peer has it)", duration(statistics.median(times)))
