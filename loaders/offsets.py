"""Turn WordNet 3.0 or 3.1 offsets into synset ids."""

import lzma
import zipfile
from collections.abc import Collection, Iterator
from functools import cache

from kb.model import WORDNET
from kb.resources import data_path
from loaders import wordnet30

TABLE = "wordnet-3.1-to-3.0.tsv.xz"


def resolve(offsets: Collection[str]) -> tuple[str, dict[str, list[str]]]:
    """The version in which most of these `02084071-n` offsets exist, and the synset ids of each that does.

    A 3.1 synset that merged several 3.0 synsets has all their ids.
    """
    old = {offset: [offset] for _, offset in sense_index_30()}
    versions = {"3.0": old, "3.1": _table()}
    version = max(versions, key=lambda name: sum(offset in versions[name] for offset in offsets))
    table = versions[version]
    return version, {key: [f"{WORDNET}-{found}" for found in table[key]] for key in offsets if key in table}


def unmatched(offset: str, version: str) -> str:
    """Why an offset that `resolve` did not find is skipped."""
    if version == "3.0":
        return f"{offset} is not in WordNet 3.0"
    return f"{offset} of WordNet {version} matches no WordNet 3.0 synset"


@cache
def _table() -> dict[str, list[str]]:
    rows = map(str.split, lzma.decompress(data_path(TABLE).read_bytes()).decode().splitlines())
    return {new: old for new, *old in rows}


def sense_index(text: str) -> Iterator[tuple[str, str]]:
    for line in text.splitlines():
        key, offset, _, _ = line.split()
        yield key, f"{offset}-{' nvara'[int(key.partition('%')[2][0])]}"


def sense_index_30() -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(data_path(wordnet30.FILE)) as archive:
        return sense_index(archive.read("index.sense").decode())
