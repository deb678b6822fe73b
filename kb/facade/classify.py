"""Labelled examples and sense classifiers."""

from kb.facade.core import Core


class Classify(Core):
    pass
