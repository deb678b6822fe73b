"""Word look-ups over HTTP on loopback. Both servers run on granian with one worker, and cache no replies."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import httpx

from tests.support import ROOT, free_port, is_up, serving, wait_until

SECONDS = 5
#: For wrk: each request takes the next path.
SCRIPT = """
local paths, at = {}, 0
for line in io.lines([[%s]]) do paths[#paths + 1] = line end
request = function() at = at %% #paths + 1; return wrk.format("GET", paths[at]) end
"""


def run(bench):
    lexicon, _ = bench.lexicon, bench.wn
    lemmas = [lemma for synset in lexicon.all_synsets("wn30") for lemma in synset.lemmas]
    words = sorted(set(lemmas))
    bench.random.shuffle(words)
    # Drawn by sense, words with many senses come more often, as they do in text.
    common = list(dict.fromkeys(bench.random.sample(lemmas, 2000)))

    with (
        serving(lexicon.home.path, "--workers", "1", stdout=subprocess.DEVNULL) as server,
        peer() as peer_port,
    ):
        ports = server.base_url.port, peer_port
        ours, theirs = map(getter, ports)
        for word in words[-200:]:
            ours(word), theirs(word)
        bench.compare(
            "HTTP look-up, one at a time", common, ours, {"Flask on wn": theirs}, target=3, same=covers
        )
        if shutil.which("wrk"):
            rates = [throughput(port, words[:-200]) for port in ports]
            details = f"ours {rates[0]:,.0f}/s; Flask on wn {rates[1]:,.0f}/s"
            bench.report("HTTP look-up, 8 connections", f"{rates[0] / rates[1]:.1f}x", "3x", details)
        else:
            bench.report("HTTP look-up, 8 connections", "skipped", details="wrk is not installed")
        batch = words[-1200:-200]
        bench.compare(
            "HTTP look-up, a batch of 1,000",
            [batch],
            lambda batch: server.post("/api/words", json={"words": batch}).raise_for_status(),
            {"Flask on wn": lambda batch: list(map(getter(peer_port), batch))},
        )


def path(word):
    return "/api/words/" + quote(word, safe="")


def getter(port):
    connection = HTTPConnection("127.0.0.1", port)

    def get(word):
        connection.request("GET", path(word))
        return connection.getresponse().read()

    return get


def covers(*replies):
    ours, theirs = (
        set(re.findall(r"\d{8}", str([s["synset"] for s in json.loads(r)["senses"]]))) for r in replies
    )
    return ours >= theirs


def throughput(port, words):
    with tempfile.TemporaryDirectory() as folder:
        paths, script = Path(folder, "paths"), Path(folder, "script.lua")
        paths.write_text("\n".join(map(path, words)))
        script.write_text(SCRIPT % paths)
        command = ["wrk", "-t1", "-c8", f"-d{SECONDS}s", "-s", script, f"http://127.0.0.1:{port}"]
        output = subprocess.check_output(command, text=True)
    assert "Non-2xx" not in output, output
    return float(re.search(r"Requests/sec:\s*([\d.]+)", output)[1])


@contextmanager
def peer():
    port = free_port()
    options = f"--interface wsgi --port {port} --blocking-threads 1 --log-level error".split()
    process = subprocess.Popen(
        [sys.executable, "-m", "granian", *options, "tests.benchmarks.wn_app:app"], cwd=ROOT
    )
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
            client.process = process
            wait_until(lambda: is_up(client))
        yield port
    finally:
        process.terminate()
        process.wait(60)
