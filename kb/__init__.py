"""Vazheh's library: a Persian-English lexical knowledge base."""

from kb.errors import BadInput, Gone, LimitExceeded, NotFound, SourceError, StoreError, VazhehError
from kb.knowledge_base import KnowledgeBase
from kb.limits import Limits
from kb.synset import StoredSynset
from kb.version import __version__

__all__ = [
    "BadInput",
    "Gone",
    "KnowledgeBase",
    "LimitExceeded",
    "Limits",
    "NotFound",
    "SourceError",
    "StoreError",
    "StoredSynset",
    "VazhehError",
    "__version__",
]
