"""All of WordNet as WN-LMF: loading it beside `wn.add`, and writing it."""

import json
import lzma
import shutil
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from kb.store.publish import link_or_copy
from tests.benchmarks.memory import peak_memory
from tests.support import CACHE, SHARED

#: Each side runs in a process of its own, for its peak memory, and prints its times.
_TIMED = """
import json, sys, time
file, folder = sys.argv[1:]
times, start = {{}}, time.perf_counter()
def mark(name):
    times[name] = time.perf_counter() - start
{}
print(json.dumps(times))
"""
_OURS = """
import loaders
from loaders.export import export
lexicon = loaders.build([file], folder, progress=mark)
assert "dog" in lexicon.synset("omw-en-02084071-n").lemmas
mark("look-ups")
assert lexicon.to_rdflib().query("ASK { ?s ?p ?o }")
mark("SPARQL")
export(lexicon, folder + "/out.xml", lexicons="wn30")
mark("export")
"""
_PEER = """
import wn
wn.config.data_directory = folder
wn.add(file, progress_handler=None)
assert wn.synsets("dog")
mark("look-ups")
"""


def _measure(code, file, folder):
    command = [sys.executable, "-c", _TIMED.format(code), str(file), str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        return {"peak": peak_memory(process)} | json.loads(process.stdout.read())


def run(bench):
    defaults = bench.lexicon.home.path
    with tempfile.TemporaryDirectory(dir=CACHE) as name:
        file = Path(name, "omw-en.xml")
        file.write_bytes(lzma.decompress((SHARED / "data/wordnets/lmf/omw-en.xml.xz").read_bytes()))
        ignored = shutil.ignore_patterns("write.lock")
        shutil.copytree(defaults, Path(name, "kb"), copy_function=link_or_copy, ignore=ignored)
        ours, peer = _measure(_OURS, file, Path(name, "kb")), _measure(_PEER, file, Path(name, "wn"))
    ready, theirs = ours["look-ups"], peer["look-ups"]
    details = f"ours {ready:.1f} s, wn.add {theirs:.1f} s"
    bench.report("WordNet as WN-LMF, ready for look-ups", f"{theirs / ready:.1f}x", "2x", details)
    steps = [(step, seconds) for step, seconds in ours.items() if seconds <= ready]
    for (step, start), (_, end) in pairwise(steps):
        bench.report(
            f"  {step}", f"{end - start:.1f} s", details=f"done after {end / theirs:.0%} of wn.add's time"
        )
    bench.report("WordNet as WN-LMF, ready for SPARQL", f"{ours['SPARQL']:.1f} s")
    peaks = f"{ours['peak'] / 1e9:.2f} GB", "2 GB", f"wn.add {peer['peak'] / 1e9:.2f} GB"
    bench.report("WordNet as WN-LMF, peak memory", *peaks)
    bench.report("WordNet exported as WN-LMF", f"{ours['export'] - ours['SPARQL']:.1f} s")
