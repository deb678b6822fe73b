"""Lemmatise Persian words with each library that is installed: a JSON list in, a JSON object out.

hazm pins an old numpy, so this runs as a script under any Python, and imports nothing of Vazheh.
"""

import json
import sys
import time
from functools import partial
from importlib import import_module
from importlib.util import find_spec

LIBRARIES = ("simplemma", "hazm", "rishe")


def main() -> None:
    words = json.load(sys.stdin)
    results = {}
    for name in filter(find_spec, LIBRARIES):
        library = import_module(name)
        begun = time.process_time()
        lemmatize = (
            partial(library.lemmatize, lang="fa") if name == "simplemma" else library.Lemmatizer().lemmatize
        )
        lemmatize("کتاب‌ها")  # loads the library's tables
        started = time.process_time()
        lemmas = list(map(lemmatize, words))
        seconds = time.process_time() - started
        # hazm and rishe give a verb as its past stem, #, and its present stem.
        lemmas = [lemma.partition("#")[0] for lemma in lemmas]
        results[name] = {"lemmas": lemmas, "seconds": seconds, "loading_seconds": started - begun}
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
