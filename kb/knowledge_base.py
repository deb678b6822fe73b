"""The library's front door."""

from kb.facade.graph import Graph
from kb.facade.rdf import Rdf
from kb.facade.text import Text
from kb.facade.translate import Translate
from kb.facade.words import Words
from kb.facade.wsd import Wsd


class KnowledgeBase(Words, Graph, Rdf, Text, Wsd, Translate):
    """One generation of a knowledge base, safe to share between threads."""
