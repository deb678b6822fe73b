"""Indexes for sense tagging."""

from pathlib import Path

from kb.resources import PACKAGE, data_path
from kb.store.home import Catalog, Home
from kb.store.publish import Step, stamp
from kb.store.reader import Store
from loaders.steps import analyser_files


def steps(home: Home, catalog: Catalog, lexicons: str) -> list[Step]:
    packed = data_path("senses")

    def make(folder: Path, _: Path | None) -> None:
        from kb.wsd.compile_index import write_index

        write_index(Store(folder.parent), packed, folder)

    version = stamp(
        lexicons,
        *sorted(packed.glob("*.npz")),
        *(PACKAGE / "wsd" / name for name in ("compile_index.py", "index.py", "packed.py")),
        *(PACKAGE / "graph" / name for name in ("arrays.py", "gloss_matrix.py", "neighbours.py")),
        *analyser_files(),
    )
    return [Step("senses", version, "Indexing the senses for tagging", make)]
