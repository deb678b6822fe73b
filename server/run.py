"""Serve the application on granian."""

import atexit
import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import socket
import sys
import threading
import time
import traceback
from functools import partial
from types import FrameType

from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from kb import BadInput, Limits
from kb.processes import end_with_parent
from server.app import create_app
from server.settings import Settings

#: Threads per worker beyond those that SPARQL queries can hold, so that look-ups never wait for a query.
SPARE_THREADS = 4
#: Without the query string, which holds the token of a sign-in link.
ACCESS_LOG = '[%(time)s] %(addr)s "%(method)s %(path)s" %(status)d %(dt_ms).1f ms'
#: glibc's M_ARENA_MAX, M_MMAP_THRESHOLD and M_TRIM_THRESHOLD: one heap, and large arrays go back when freed.
#: By default each thread has a heap, which keeps the size of its largest request.
_MALLOC = {-8: 1, -3: 2 << 20, -1: 8 << 20}


def check_address(settings: Settings) -> str:
    """The address to listen on. Granian shares a taken port in silence, so try it first."""
    with _listening(settings.host, settings.port, "--port or --host") as probe:
        if settings.metrics_port:
            _listening("127.0.0.1", settings.metrics_port, "--metrics-port").close()
        return str(probe.getsockname()[0])


def _listening(host: str, port: int, flags: str) -> socket.socket:
    try:
        (family, _, _, _, address), *_ = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        return socket.create_server(address, family=family)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise BadInput(f"Cannot listen on {host}:{port}: {reason}. Change {flags}.") from None


def run(settings: Settings, address: str, workers: int) -> None:
    limits = Limits.from_environment()
    # Forking would copy this process's threads' locks and open files into every worker.
    multiprocessing.set_start_method("spawn", force=True)
    Granian(
        "vazheh",
        address=address,
        port=settings.port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=limits.max_query_workers + limits.max_query_queue + SPARE_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=int(limits.max_query_seconds) + 5,
        log_level=LogLevels.error,
        log_access=settings.access_log,
        log_access_format=ACCESS_LOG,
        metrics_enabled=settings.metrics_port is not None,
        metrics_port=settings.metrics_port or 0,
    ).serve(target_loader=partial(_start_worker, settings, limits), wrap_loader=False)


def _start_worker(settings: Settings, limits: Limits) -> Flask:
    # Ctrl-C goes to the whole process group. Only the main process may act on it, or jobs would break off.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    end_with_parent()
    if platform.libc_ver()[0] == "glibc":
        for option, value in _MALLOC.items():
            ctypes.CDLL(None).mallopt(option, value)
    # A full collection would otherwise look through every module, in the middle of some request.
    gc.freeze()
    app = create_app(settings, limits)
    # Registered last, so that it runs before the knowledge base is closed.
    atexit.register(_finish_requests)
    return app


def _finish_requests() -> None:
    """Granian does not wait for a request whose client has left, and panics if Python ends under one."""
    while any(map(_is_request, sys._current_frames().items())):
        time.sleep(0.05)


def _is_request(running: tuple[int, FrameType]) -> bool:
    """Whether a thread is one of granian's, which run Python code only for a request."""
    thread, frame = running
    *_, (outermost, _) = traceback.walk_stack(frame)
    return thread != threading.get_ident() and outermost.f_globals is not vars(threading)
