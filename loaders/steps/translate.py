"""Word counts."""

from pathlib import Path

from kb.resources import PACKAGE, data_path
from kb.store.home import Catalog, Home
from kb.store.publish import Step, stamp


def steps(home: Home, catalog: Catalog, lexicons: str) -> list[Step]:
    packed = data_path("counts")

    def make(folder: Path, _: Path | None) -> None:
        from kb.translate.counts import unpack

        unpack(packed, folder)

    version = stamp(packed, PACKAGE / "translate" / "counts.py", PACKAGE / "store" / "tables.py")
    return [Step("counts", version, "Unpacking the word counts", make)]
