"""A word's tagged occurrences in SemCor, to seed a training set."""

import tarfile
from collections.abc import Iterator
from lzma import LZMAError
from pathlib import Path

from lxml import etree

from kb.classify.records import SEMCOR, NewExample
from kb.errors import SourceError
from kb.store.reader import Store
from kb.text.normalize import fold
from loaders.evaluation.semcor import read_semcor


def semcor_examples(store: Store, path: Path, lemma: str) -> Iterator[NewExample]:
    """Tags with several senses, or with one that WordNet 3.0 lacks, are left out."""
    key = fold(lemma)
    try:
        for sentence in (x for document in read_semcor(path) for x in document.sentences()):
            for target, keys in zip(sentence.targets, sentence.keys, strict=True):
                if fold(target.lemma or "") == key and len(keys) == 1 and store.row(keys[0]) is not None:
                    yield NewExample(
                        sentence.text, target.start, target.end, label=keys[0], lemma=lemma, origin=SEMCOR
                    )
    except (tarfile.TarError, EOFError, LZMAError, etree.XMLSyntaxError, AttributeError):
        raise SourceError(f"{path.name} is not a whole tar archive of SemCor's XML files") from None
