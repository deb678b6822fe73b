"""The memory of a build, which has more than one process."""

import time
from contextlib import suppress

import psutil


def peak_memory(process):
    """Wait for a process, and give the most that it and its children held at once, in bytes."""
    peak, parent = 0, psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(x.memory_info().rss for x in (parent, *parent.children(recursive=True))))
        time.sleep(0.1)
    assert process.returncode == 0
    return peak
