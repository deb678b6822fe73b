"""Word counts: the bundled ones, and those of each added corpus."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kb.corpus.version import PREFIX, analyser_version
from kb.resources import PACKAGE, data_path
from kb.store.home import Catalog, Home, KeptCorpus
from kb.store.publish import Step, stamp

if TYPE_CHECKING:
    from kb.corpus.workers import Workers


def steps(home: Home, catalog: Catalog, lexicons: str) -> list[Step]:
    packed = data_path("counts")

    def make(folder: Path, _: Path | None) -> None:
        from kb.translate.counts import unpack

        unpack(packed, folder)

    version = stamp(packed, PACKAGE / "translate" / "counts.py", PACKAGE / "store" / "tables.py")
    return [
        Step("counts", version, "Unpacking the word counts", make),
        *corpus_steps(home, catalog, lexicons),
    ]


def corpus_steps(
    home: Home,
    catalog: Catalog,
    lexicons: str,
    workers: Workers | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> list[Step]:
    """A part for each corpus, so that no corpus is counted again for another's sake."""
    analyser = stamp(lexicons, analyser_version()) if catalog.corpora else ""

    def make(corpus: KeptCorpus, folder: Path, before: Path | None) -> None:
        from kb.corpus.compile import compile_corpus
        from kb.corpus.workers import Workers

        kept = [home.kept / shard for shard in corpus.shards]
        compile_corpus(kept, analyser, folder, before, workers or Workers(), progress)

    return [
        Step(PREFIX + x.name, stamp(analyser, *x.shards), f"Counting the corpus {x.name}", partial(make, x))
        for x in catalog.corpora
    ]
