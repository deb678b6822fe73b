"""Labelled examples of ambiguous words, and the classifiers that are trained on them."""
