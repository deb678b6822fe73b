"""The library's front door."""

from kb.facade.classify import Classify
from kb.facade.corpora import Corpora
from kb.facade.glossaries import Glossaries
from kb.facade.graph import Graph
from kb.facade.rdf import Rdf
from kb.facade.text import Text
from kb.facade.translate import Translate
from kb.facade.words import Words
from kb.facade.wsd import Wsd


class KnowledgeBase(Words, Graph, Rdf, Text, Wsd, Translate, Glossaries, Classify, Corpora):
    """One generation of a knowledge base, safe to share between threads."""
