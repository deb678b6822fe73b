"""Glossaries: the pairs of loaded files, and those that translators save over them."""
