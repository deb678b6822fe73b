"""What a knowledge base holds."""

import msgspec

from kb.store.reader import Store, StoredLexicon, StoredSource
from kb.version import __version__


class Info(msgspec.Struct):
    version: str
    generation: str
    sources: list[StoredSource]
    lexicons: list[StoredLexicon]
    relations: list[str]


def info(store: Store) -> Info:
    return Info(__version__, store.generation.name, store.sources, store.lexicons, store.relation_names)
