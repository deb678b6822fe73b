"""Readers of the standard formats in which wordnets are exchanged."""

from typing import TYPE_CHECKING

from loaders.interchange import graphml, lmf, ontolex

if TYPE_CHECKING:
    from loaders.formats import Format

FORMATS: "list[Format]" = [lmf, graphml, ontolex]
