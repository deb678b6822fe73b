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
#: Each gives the steps of one topic, from the stamp of the compiled lexicons.
DERIVED = (translate.steps, graph.steps, wsd.steps, rdf.steps)


def plan(home: Home, catalog: Catalog) -> list[Step]:
    """The steps that make a generation from a catalog and the bundled data."""
    data = data_path()
    reading = stamp(
        *sorted(LOADERS.glob("*.py")),
        PACKAGE / "model.py",
        PACKAGE / "text" / "normalize.py",
        data / offsets.TABLE,
    )
    wordnet, persian = data / wordnet30.FILE, data / persian_wordnet.FOLDER
    sources = [
        _source_step(WORDNET, stamp(reading, wordnet), wordnet30.read, wordnet),
        _source_step(PERSIAN_WORDNET, stamp(reading, persian), persian_wordnet.read, persian),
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
