"""Ranking a phrase, and how the time grows with a sentence's length. No peer ranks Persian equivalents."""

import statistics

from kb.model import WORDNET
from tests.benchmarks.harness import duration, measure


def run(bench):
    lexicon, store = bench.lexicon, bench.lexicon.store
    rows = bench.random.sample(store.rows(WORDNET), 20_000)
    examples = [text for row in rows for text in store.record(row).examples]
    phrases = [text for text in examples if 2 <= len(text.split()) <= 4][:1100]
    # The first calls map the tables and fill the caches of common words.
    measure(lexicon.translate, phrases[:100])
    english = phrases[100:]
    _phrases(bench, "English phrase", lexicon.translate, english)
    persian = [lexicon.translate(text).phrase for text in english]
    _phrases(bench, "Persian phrase", lambda text: lexicon.translate(text, "fa"), persian)
    _phrases(bench, "English phrase by mi", lambda text: lexicon.translate(text, method="mi"), english)

    words = [word for text in examples for word in text.split() if word.isalpha() and word.islower()]
    rates = {}
    for length in 10, 100, 1000:
        starts = [bench.random.randrange(len(words) - length) for _ in range(4000 // length)]
        sentences = [" ".join(words[start : start + length]) for start in starts]
        times, _ = measure(lambda text: lexicon.translate(text, top=5), sentences)
        rates[length] = statistics.fmean(times) / length
    details = ", ".join(f"{duration(rate)} a word at {length:,} words" for length, rate in rates.items())
    bench.report("time per word, 1,000 words over 10", f"{rates[1000] / rates[10]:.2f}x", "1x", details)


def _phrases(bench, work, translate, texts):
    times = sorted(measure(translate, texts)[0])
    details = f"p99 {duration(times[len(times) * 99 // 100])}; 2 to 4 words, with all evidence"
    bench.report(f"{work}, median", duration(statistics.median(times)), "a few ms", details)
