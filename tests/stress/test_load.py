"""Mixed requests at 64 connections, with slow SPARQL, live edits and rebuilds going on."""

import gc
import http.client
import itertools
import json
import os
import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import quote

import psutil
import pytest

import loaders
from server.app import create_app
from server.settings import Settings
from tests.corpus_support import ENGLISH, PERSIAN, add_lines, made_up, write
from tests.rdf_support import ENDLESS
from tests.stress import LONG
from tests.stress.writes import litter
from tests.support import DOG, MILK, serving, wait_until

CONNECTIONS, SLOW = 64, 2
SECONDS = float(os.environ.get("STRESS_SECONDS", 300)) if LONG else 0
#: The share of the turns that save an example and a pair.
EDITS = float(os.environ.get("STRESS_EDITS", 0.03))
MB = 1_000_000
#: Two forms of a glossary, which give its words other rows, senses and equivalents.
GLOSSARIES = (
    ["en,fa", "dog,هاپو", "river bank,رودکنار"],
    ["en,fa", *(f"zorble {n},زرمبل {n}" for n in range(50)), "cat,پیشی", "dog,سگک", "milk,شیرک"],
)
#: No edit changes the replies to these, so each has one for each form of the glossary.
STEADY = (
    ("/api/words/dogs", None),
    ("/api/words/سگ", None),
    (f"/api/synsets/{DOG}", None),
    ("/api/synsets/terms-en-1", None),
    (f"/api/synsets/{MILK}/hypernym-paths", None),
    ("/api/sources/terms", None),
    ("/api/complete?q=zor", None),
    ("/api/similarity?a=dog&b=گربه&measure=lin", None),
    ("/api/collocations/river?corpora=notes", None),
    ("/api/concordance/river bank?limit=3", None),
    ("/api/words", {"words": ["dog", "cat", "milk", "پیشی", "هاپو"]}),
    ("/api/translate", {"text": "the dog and the cat", "glossaries": ["terms"]}),
    ("/api/disambiguate", {"text": "The cat drank milk on the river bank."}),
    ("/sparql", {"query": 'SELECT ?x { ?x ?p "dog"@en } ORDER BY ?x'}),
)


class Load:
    def __init__(self, port):
        self.port, self.stop = port, threading.Event()
        self.statuses, self.replies, self.acknowledged = Counter(), defaultdict(set), []

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=600))

    def ask(self, connection, path, body=None):
        """The reply, or None if a query was refused for its time or for the queue."""
        kind, content = "application/json", body and json.dumps(body)
        if path == "/sparql":
            kind, content = "application/sparql-query", body["query"]
        headers = {"Content-Type": kind, "Authorization": "Bearer t"}
        connection.request("POST" if body else "GET", quote(path, "/?&="), content, headers)
        reply = connection.getresponse()
        content = reply.read()
        self.statuses[reply.status] += 1
        if path == "/sparql" and reply.status in (422, 429):
            assert json.loads(content)["setting"] in ("max_query_seconds", "max_query_queue")
            return None
        assert reply.status in (200, 404) if "terms-en" in path else reply.status == 200, (path, content)
        return content

    def steady_replies(self):
        with self.connect() as connection:
            return [wait_until(lambda x=x: self.ask(connection, *x), 600) for x in STEADY]

    def slow(self):
        with self.connect() as connection:
            while not self.stop.wait(0.05):
                assert self.ask(connection, "/sparql", {"query": ENDLESS}) is None

    def mixed(self, seed):
        draw = random.Random(seed)
        with self.connect() as connection:
            while not self.stop.wait(draw.uniform(0, 0.5)):
                # New words each time, so that a cache without a bound would show.
                word, chance = "".join(draw.choices("abdeilmnorst", k=12)), draw.random()
                if chance < 0.7:
                    number = draw.randrange(len(STEADY))
                    self.replies[number].add(self.ask(connection, *STEADY[number]))
                elif chance < 0.85:
                    self.ask(connection, f"/api/words/{word}")
                elif chance < 1 - EDITS:
                    self.ask(connection, "/api/analyze", {"text": f"The {word} saw {word}s."})
                else:
                    marked = {"text": f"qux {word}", "start": 0, "end": 3, "label": "made up"}
                    self.ask(connection, "/api/examples", {"examples": [marked]})
                    self.ask(connection, "/api/glossaries/mine/pairs", {"en": word, "fa": "واژه"})
                    self.acknowledged.append(word)


def http_workers(server):
    return [x for x in psutil.Process(server.process.pid).children() if "spawn_main" in " ".join(x.cmdline())]


def own_memory(worker):
    """Without the mapped files, which the workers share and the system can drop."""
    memory = worker.memory_info()
    return memory.rss - memory.shared


@pytest.mark.skipif(not psutil.LINUX, reason="it reads memory as Linux reports it")
def test_replies_stay_right_and_memory_flat_under_load(large_home, tmp_path, temporary, draw):
    file = write(tmp_path / "terms.csv", GLOSSARIES[0])
    loaders.build(file, large_home).close()
    add_lines(tmp_path, "notes", made_up(ENGLISH, 300) + made_up(PERSIAN, 300), path=large_home)
    env = {"VAZHEH_TOKEN": "t", "VAZHEH_MAX_QUERY_SECONDS": "2" if LONG else "1"}
    with (
        serving(large_home, "--workers", "2", env=env) as server,
        ThreadPoolExecutor(CONNECTIONS + 1) as pool,
    ):
        load, samples = Load(server.base_url.port), []
        expected, workers, started = [load.steady_replies()], http_workers(server), time.monotonic()

        def rebuild():
            for turn in itertools.count(1):
                files = {"file": ("terms.csv", "\n".join(GLOSSARIES[turn % 2]).encode())}
                options = {"files": files, "headers": {"Authorization": "Bearer t"}, "timeout": 1800}
                server.post("/api/sources?if_taken=replace", **options).raise_for_status()
                if turn == 1:
                    expected.append(load.steady_replies())
                if time.monotonic() - started > SECONDS:
                    break
            assert load.steady_replies() == expected[turn % 2]
            return turn

        clients = [pool.submit(load.slow) for _ in range(SLOW)]
        clients += [pool.submit(load.mixed, draw.random()) for _ in range(CONNECTIONS - SLOW)]
        rebuilding = pool.submit(rebuild)
        try:
            while not rebuilding.done():
                samples.append(max(map(own_memory, workers)))
                time.sleep(0.2)
        finally:
            load.stop.set()
        for client in clients:
            client.result()
        rebuilds, half = rebuilding.result(), len(samples) // 2
        earlier, later = max(samples[:half]), max(samples[half:])
        print(
            f"\n{time.monotonic() - started:.0f} s, {rebuilds} rebuilds, replies by status: {load.statuses}"
        )
        print(f"a worker's own memory: {earlier / MB:.0f} MB in the first half, then {later / MB:.0f} MB")

        assert sum(a != b for a, b in zip(*expected, strict=True)) > len(STEADY) // 2
        for number, replies in load.replies.items():
            assert replies <= {None, expected[0][number], expected[1][number]}, STEADY[number]
        assert http_workers(server) == workers
        assert later < (min(earlier + 40 * MB, 300 * MB) if LONG else 300 * MB)
        for path in "/api/examples?lemma=qux", "/api/glossaries/mine":
            assert server.get(path).json().get("total", 0) == len(load.acknowledged)

        def have_let_go():
            load.steady_replies()
            return not any(
                "(deleted)" in x.path and "generations" in x.path for w in workers for x in w.memory_maps()
            )

        # A worker leaves a generation at its next request, and the last one out clears it away.
        wait_until(lambda: have_let_go() and len(list((large_home / "generations").iterdir())) == 1, 120)
    assert litter(large_home, temporary) == []


@pytest.mark.skipif(not psutil.LINUX, reason="it reads memory as Linux reports it")
def test_a_worker_lets_go_of_a_replaced_generation_at_once(home, tmp_path):
    """Else its files stay mapped, open and on the disk until Python next looks for cycles."""
    client = create_app(Settings(kb=str(home), token="t")).test_client()
    replaced = str(next((home / "generations").iterdir()))
    gc.disable()
    try:
        for path, body in STEADY[:-1]:
            client.post(path, json=body) if body else client.get(path)
        add_lines(tmp_path, "notes", ["A dog."])
        assert client.get("/api/concordance/dog").json["total"] == 1
        assert [x.path for x in psutil.Process().memory_maps() if replaced in x.path] == []
    finally:
        gc.enable()
