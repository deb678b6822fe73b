"""The parts of a generation, what each is made from, and so when it is made again.

A part's stamp covers its data and the code that compiles it, so any upgrade refreshes what it touches.
"""

from collections.abc import Callable
from pathlib import Path

import msgspec

from kb.model import PERSIAN_WORDNET, WORDNET, Source
from kb.resources import PACKAGE, data_path
from kb.store import reader
from kb.store.home import Catalog, Home
from kb.store.publish import Step, stamp
from loaders import offsets, persian_wordnet, wordnet30
from loaders.formats import read_source
from loaders.steps import graph, rdf, translate, wsd

LOADERS = Path(__file__).parent
RECORDS = "records.msgpack"
#: All else in this package may take part in reading a user's file.
_NOT_READERS = {"__pycache__", "bundle", "evaluation", "export", "fetch", "steps", "validate"}
#: Each gives the steps of one topic, from the stamp of the compiled lexicons.
DERIVED = (translate.steps, graph.steps, wsd.steps, rdf.steps)


def plan(home: Home, catalog: Catalog) -> list[Step]:
    """The steps that make a generation from a catalog and the bundled data."""
    data = data_path()
    wordnet, persian = data / wordnet30.FILE, data / persian_wordnet.FOLDER
    shared = stamp(PACKAGE / "model.py")
    spelling = PACKAGE / "text" / "normalize.py"
    english_version = stamp(shared, LOADERS / "princeton.py", LOADERS / "wordnet30.py", wordnet)
    persian_version = stamp(shared, spelling, LOADERS / "persian_wordnet.py", persian)
    readers = (path for path in sorted(LOADERS.iterdir()) if path.stem not in _NOT_READERS)
    reading = stamp(english_version, spelling, PACKAGE / "relations.py", data / offsets.TABLE, *readers)
    sources = [
        _source_step(WORDNET, english_version, wordnet30.read, wordnet),
        _source_step(PERSIAN_WORDNET, persian_version, persian_wordnet.read, persian),
        *(
            _source_step(k.name, stamp(reading, k.digest), read_source, home.kept_path(k))
            for k in catalog.sources
        ),
    ]

    def compile_lexicons(folder: Path, _: Path | None) -> None:
        from kb.store.compile import compile_lexicons

        decode = msgspec.msgpack.Decoder(Source).decode
        compile_lexicons(
            [decode((folder.parent / step.part / RECORDS).read_bytes()) for step in sources], folder
        )

    lexicons = stamp(*(step.stamp for step in sources), PACKAGE / "store", PACKAGE / "relations.py")
    return [
        *sources,
        Step(reader.PART, lexicons, "Compiling the lexicons", compile_lexicons),
        *(step for topic in DERIVED for step in topic(home, catalog, lexicons)),
    ]


def _source_step(name: str, version: str, read: Callable[[Path], Source], path: Path) -> Step:
    def make(folder: Path, _: Path | None) -> None:
        (folder / RECORDS).write_bytes(msgspec.msgpack.encode(read(path)))

    return Step(f"source.{name}", version, f"Reading {name}", make)
