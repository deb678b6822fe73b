"""The bundled WordNet 3.0."""

import zipfile
from pathlib import Path

from kb.model import WORDNET, LexiconInfo, Source
from loaders.princeton import read_database

FILE = "wordnet-3.0.zip"
INFO = LexiconInfo(
    WORDNET,
    "en",
    label="Princeton WordNet",
    version="3.0",
    license="https://wordnet.princeton.edu/license-and-commercial-use",
    citation="WordNet 3.0 Copyright 2006 by Princeton University. All rights reserved.",
    url="https://wordnet.princeton.edu/",
)


def read(path: Path) -> Source:
    with zipfile.ZipFile(path) as archive:
        source = read_database(zipfile.Path(archive), INFO)
    # The Interlingual Index began as a numbering of WordNet 3.0 in this order.
    for number, synset in enumerate(source.lexicons[0].synsets, 1):
        synset.ili = f"i{number}"
    return source
