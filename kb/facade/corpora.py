"""The user's corpora."""

from kb.facade.core import Core


class Corpora(Core):
    pass
