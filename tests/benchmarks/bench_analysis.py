"""Persian lemmas beside hazm, rishe and simplemma, and the analysis of running text, from cold caches."""

import lzma
import subprocess
import sys
import time

from kb.text.analysis import analyze
from kb.text.analyzer import Analyzer
from kb.text.tokens import tokenize
from loaders.evaluation.lemma_libraries import LIBRARIES
from loaders.evaluation.lemmas import run_libraries
from tests.support import CACHE, SHARED

WORDS = 500_000


def peers_python():
    """An environment of their own, because hazm pins an old numpy."""
    python, done = CACHE / "peers" / "bin" / "python", CACHE / "peers" / "installed"
    if not done.exists():
        uv = [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--allow-existing", "--python", "3.11", CACHE / "peers"], check=True)
        subprocess.run([*uv, "pip", "install", "--python", python, *LIBRARIES], check=True)
        done.touch()
    return python


def cpu_seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def run(bench):
    store = bench.lexicon.store
    files = sorted((SHARED / "data/text/open").glob("*.xz"))
    corpus = [line for file in files for line in lzma.decompress(file.read_bytes()).decode().splitlines()]
    bench.random.shuffle(corpus)
    lines, words = [], []
    while len(words) < WORDS:
        lines.append(corpus.pop())
        words += [token.text for token in tokenize(lines[-1])]

    analyzer = Analyzer(store)
    ours = cpu_seconds(lambda: list(map(analyzer.lemma, words)))
    again = cpu_seconds(lambda: list(map(analyzer.lemma, words[-50_000:])))
    details = f"{len(words):,} words, {len(set(words)):,} distinct; {50_000 / again:,.0f} once seen"
    bench.report("Persian lemmas, words/s", f"{len(words) / ours:,.0f}", "200,000", details)
    for name, peer in run_libraries(words, peers_python()).items():
        ratio = (peer.seconds + peer.loading_seconds) / ours
        details = f"{len(words) / peer.seconds:,.0f} words/s after {peer.loading_seconds:.2f} s of loading"
        bench.report(f"Persian lemmas over {name}", f"{ratio:.1f}x", "4x" * (name == "hazm"), details)

    analyzer = Analyzer(store)
    seconds = cpu_seconds(lambda: [len(list(analyzer.spans([t.text for t in tokenize(x)]))) for x in lines])
    bench.report("Persian tokens and multiword lemmas, words/s", f"{len(words) / seconds:,.0f}")

    english = [x for row in store.rows("wn30") for x in store.record(row).examples]
    for language, texts in (
        ("Persian", lines[: len(lines) // 2]),
        ("English", bench.random.sample(english, 30_000)),
    ):
        count = sum(len(tokenize(text)) for text in texts)
        seconds = cpu_seconds(lambda texts=texts: [len(analyze(store, text).sentences) for text in texts])
        bench.report(f"{language} analysis in context, words/s", f"{count / seconds:,.0f}")
