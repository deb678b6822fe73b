import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from kb import KnowledgeBase, Limits
from kb.errors import LimitExceeded, StoreError
from kb.rdf.snapshot import Snapshot
from tests.rdf_support import ENDLESS
from tests.support import wait_until


@pytest.mark.skipif(sys.platform == "win32", reason="it has no alarm")
def test_the_time_limit_holds_in_a_program_that_ignores_and_blocks_alarms(home):
    handler = signal.signal(signal.SIGALRM, signal.SIG_IGN)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
    try:
        with (
            KnowledgeBase.open(home, Limits(max_query_seconds=0.1)) as lexicon,
            pytest.raises(LimitExceeded, match="max_query_seconds"),
        ):
            lexicon.sparql(ENDLESS)
    finally:
        signal.signal(signal.SIGALRM, handler)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def test_a_time_limit_beyond_the_systems_timer_is_taken(home):
    with KnowledgeBase.open(home, Limits(max_query_seconds=1e15)) as lexicon:
        assert lexicon.sparql("ASK { ?s ?p ?o }").json()["boolean"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signals")
def test_a_worker_killed_from_outside_is_not_said_to_have_met_a_limit(home):
    with KnowledgeBase.open(home) as lexicon, ThreadPoolExecutor() as threads:
        others = set(psutil.Process().children())
        lexicon.sparql("ASK {}")
        (worker,) = set(psutil.Process().children()) - others
        idle, reply = worker.cpu_times().user, threads.submit(lexicon.sparql, ENDLESS)
        wait_until(lambda: worker.cpu_times().user > idle + 0.05)
        worker.kill()
        with pytest.raises(StoreError, match="ended the query's process"):
            reply.result()
        assert lexicon.sparql("ASK { ?s ?p ?o }").json()["boolean"]


def test_triples_that_do_not_open_are_not_said_to_need_memory(home, tmp_path, monkeypatch):
    with KnowledgeBase.open(home) as lexicon:
        lexicon.sparql("ASK {}")
        monkeypatch.setattr(lexicon._pool, "_latest", lambda: Snapshot(tmp_path / "gone"))
        with pytest.raises(StoreError, match="does not open"):
            lexicon.sparql("ASK { ?s ?p ?o }")
