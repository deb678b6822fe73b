"""Saved glossary pairs."""

from kb.facade.core import Core


class Glossaries(Core):
    pass
