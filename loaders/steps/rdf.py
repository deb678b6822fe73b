"""The triple store."""

from pathlib import Path

from kb.resources import PACKAGE
from kb.store.home import Catalog, Home
from kb.store.publish import Step, stamp
from kb.store.reader import Store


def steps(home: Home, catalog: Catalog, lexicons: str) -> list[Step]:
    def make(folder: Path, previous: Path | None) -> None:
        from kb.rdf.database import write_database

        write_database(Store(folder.parent), folder, previous)

    code = (PACKAGE / "rdf" / name for name in ("database.py", "dataset.py", "triples.py", "vocabulary.py"))
    return [Step("triples", stamp(lexicons, *code), "Indexing triples for SPARQL", make)]
