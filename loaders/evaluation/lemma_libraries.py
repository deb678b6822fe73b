"""Lemmatise Persian words with each library that is installed: a JSON list in, a JSON object out.

hazm pins an old numpy, so this runs as a script under any Python, and imports nothing of Vazheh.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec

LIBRARIES = ("simplemma", "hazm", "rishe")


def _lemmatizer(name: str) -> Callable[[str], str]:
    library = import_module(name)
    return partial(library.lemmatize, lang="fa") if name == "simplemma" else library.Lemmatizer().lemmatize


def main() -> None:
    words = json.load(sys.stdin)
    results = {}
    for name in filter(find_spec, LIBRARIES):
        lemmatize = _lemmatizer(name)
        lemmatize("کتاب‌ها")  # loads the library's tables
        started = time.process_time()
        lemmas = list(map(lemmatize, words))
        seconds = time.process_time() - started
        # hazm and rishe give a verb as its past stem, #, and its present stem.
        results[name] = {"lemmas": [lemma.partition("#")[0] for lemma in lemmas], "seconds": seconds}
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
