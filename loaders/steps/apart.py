"""Make a part in a process of its own, so that a build uses a second core and frees its memory sooner.

A new interpreter is started, because a forked one would inherit Oxigraph's threads in name only.
"""

import gc
import os
import sys
import threading
from importlib import import_module
from pathlib import Path

from kb.store.home import Catalog, Home
from kb.store.publish import Step


def apart(step: Step, topic: str) -> Step:
    """`topic` is the module whose `steps` gave the step, which may need only the parts before it."""
    # -P keeps a folder named kb in the working directory, such as a knowledge base, from being imported.
    return step._replace(command=(sys.executable, "-P", "-m", __name__, topic))


def _end_with_the_build() -> None:
    os.read(0, 1)
    os._exit(1)


def _main(topic: str, folder: str, previous: str = "") -> None:
    threading.Thread(target=_end_with_the_build, daemon=True).start()
    gc.disable()
    steps = {step.part: step for step in import_module(topic).steps(Home(), Catalog(), "")}
    steps[Path(folder).name].make(Path(folder), Path(previous) if previous else None)


if __name__ == "__main__":
    _main(*sys.argv[1:])
