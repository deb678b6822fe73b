"""What the tests of RDF and SPARQL share."""

import socket
from contextlib import contextmanager

import psutil
import pytest

from kb import KnowledgeBase, Limits
from kb.rdf.loading import write_database
from kb.rdf.vocabulary import ID
from kb.store.compile import compile_lexicons
from kb.store.home import Catalog, Home
from kb.store.publish import Step, publish, writing
from kb.store.reader import Store

#: It streams, so it takes no memory, and it would run for years.
#: It needs time alone. Without LATERAL, Oxigraph holds one side of each join in memory.
ENDLESS = (
    "SELECT (COUNT(*) AS ?n) { ?a ?b ?c LATERAL { ?d ?e ?f LATERAL { ?g ?h ?i LATERAL { ?j ?k ?l } } } }"
)


def publish_sources(path, sources, limits=None):
    """Make `sources` the whole content of the knowledge base at `path`, and open it."""
    home = Home(path)
    steps = [
        Step("lexicons", repr(sources), "", lambda folder, _: compile_lexicons(sources, folder)),
        Step(
            "triples",
            repr(sources),
            "",
            lambda folder, old: write_database(Store(folder.parent), folder, old),
        ),
    ]
    with writing(home):
        publish(home, Catalog(), steps, lambda _: None)
    return KnowledgeBase.open(path, limits or Limits())


def column(result):
    """The values of a SELECT with one variable, with ids in place of IRIs."""
    return [value.removeprefix(ID) for row in result.rows() for value in row.values()]


def query_workers(parent=None):
    children = (parent or psutil.Process()).children(recursive=True)
    return {child for child in children if is_running(child) and "kb.rdf.worker" in _command(child)}


def _command(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@contextmanager
def untouched_listener():
    """The URL of a loopback listener of our own, to which nothing may connect."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/sparql"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
