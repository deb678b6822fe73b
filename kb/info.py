"""What a knowledge base holds."""

import msgspec

from kb.errors import NotFound
from kb.model import Skipped
from kb.store.reader import Store, StoredLexicon, StoredSource
from kb.version import __version__


class Info(msgspec.Struct):
    version: str
    generation: str
    sources: list[StoredSource]
    lexicons: list[StoredLexicon]
    relations: list[str]


class SourceReport(msgspec.Struct):
    """What was read from a source, and what was left out."""

    source: StoredSource
    lexicons: list[StoredLexicon]
    skipped: list[Skipped]


def info(store: Store) -> Info:
    return Info(__version__, store.generation.name, store.sources, store.lexicons, store.relation_names)


def source_report(store: Store, name: str) -> SourceReport:
    for source in store.sources:
        if source.name == name:
            return SourceReport(source, [x for x in store.lexicons if x.source == name], store.skipped(name))
    raise NotFound(f"No source is named {name!r}. Choose from: {', '.join(x.name for x in store.sources)}")
