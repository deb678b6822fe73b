"""Indexes for similarity."""

from pathlib import Path

from kb.graph import hierarchy
from kb.resources import PACKAGE
from kb.store.home import Catalog, Home
from kb.store.publish import Step, stamp
from kb.store.reader import Store
from loaders.steps import analyser_files


def steps(home: Home, catalog: Catalog, lexicons: str) -> list[Step]:
    def make_hierarchies(folder: Path, _: Path | None) -> None:
        from kb.graph.compile_hierarchy import write_hierarchies

        write_hierarchies(Store(folder.parent), folder)

    def make_glosses(folder: Path, _: Path | None) -> None:
        from kb.graph.gloss_matrix import write_gloss_matrix

        write_gloss_matrix(Store(folder.parent), folder)

    code = PACKAGE / "graph"
    hierarchies = stamp(lexicons, code / "arrays.py", code / "hierarchy.py", code / "compile_hierarchy.py")
    glosses = stamp(lexicons, code / "gloss_matrix.py", *analyser_files())
    return [
        Step(hierarchy.PART, hierarchies, "Indexing the hierarchies", make_hierarchies),
        Step("glosses", glosses, "Indexing the glosses", make_glosses),
    ]
