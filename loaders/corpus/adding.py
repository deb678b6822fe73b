"""Add a corpus to a knowledge base, grow it, or remove it."""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import get_args

import msgspec
import numpy as np

from kb import KnowledgeBase
from kb.apart import Progress
from kb.corpus.shards import DIGESTS, Segment, shard_digest, write_shard
from kb.corpus.stored import BUNDLED, CorpusInfo, CorpusList
from kb.corpus.workers import Workers
from kb.errors import BadInput, NotFound, SourceError, check_choice
from kb.model import Skipped
from kb.store import reader
from kb.store.disk import check_arrays
from kb.store.files import flush
from kb.store.home import Catalog, Home, KeptCorpus, PathLike
from kb.store.names import safe_name
from kb.store.publish import is_current, publish, writing
from kb.text.normalize import normalize
from loaders.archives import files_in, plain_name
from loaders.builder import build, update
from loaders.corpus.segments import read_segments
from loaders.keeping import IfTaken
from loaders.plan import plan
from loaders.steps.translate import corpus_steps

#: A shard has about this many characters, which is 300,000 words. It bounds a worker's memory.
SHARD_LENGTH = 1_500_000
_BATCH = 2000
_LONGEST_LICENSE = 500

_Hashed = tuple[Segment, int]


class Added(msgspec.Struct):
    corpus: CorpusInfo
    #: The sentences and aligned pairs that were new, and those that the corpus had already.
    new: int
    known: int
    #: The files and sheets that are of no corpus format.
    skipped: list[Skipped]


def add_corpus(
    files: PathLike | Iterable[PathLike],
    path: PathLike | None = None,
    *,
    name: str | None = None,
    license: str | None = None,
    if_taken: IfTaken = "refuse",
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = lambda _: None,
) -> Added:
    """Add files, folders and archives as one corpus, which is named after the first unless `name` is given.

    If they hold all that a corpus of this name has, it grows by the rest. `if_taken` says what happens if
    they do not. A corpus that grows keeps its `license` unless another is given.
    `workers` processes count, by default one per core, or else the Dask cluster of `scheduler`.
    If anything fails, the knowledge base stays as it was.
    """
    home, paths = Home(path), list(map(Path, [files] if isinstance(files, str | os.PathLike) else files))
    check_choice("if_taken", if_taken, get_args(IfTaken))
    if not paths:
        raise BadInput("Give at least one file")
    if (
        license
        and len(license := " ".join(license.encode(errors="replace").decode().split())) > _LONGEST_LICENSE
    ):
        raise BadInput(f"Name the licence, or give its address, in at most {_LONGEST_LICENSE} characters")
    paths = list({file.resolve(): file for file in paths if files_in(file)}.values())
    name = corpus_name(name or Path(plain_name(plain_name(paths[0].resolve().name))).stem)
    if not home.catalog().generation:
        build([], home.path, progress=progress).close()

    skipped: list[Skipped] = []
    with writing(home) as catalog:
        corpora = {corpus.name: corpus for corpus in catalog.corpora}
        earlier = corpora[name] if name in corpora and if_taken != "replace" else KeptCorpus(name, ())
        novelty = _Novelty([home.kept / shard for shard in earlier.shards])
        progress(f"Reading {', '.join(x.name or str(x) for x in paths[:3])}{', ...' * (len(paths) > 3)}")
        segments = chain.from_iterable(read_segments(file, skipped) for file in paths)
        shards = tuple(_keep(home, novelty.sift(segments), progress))
        if not novelty.new + novelty.known:
            reasons = "".join(f". {x.where}: {x.reason}" for x in skipped[:3])
            raise SourceError(f"{paths[0].name} has no text{reasons}")
        if shards and novelty.unmet and if_taken == "refuse":
            raise SourceError(
                f"The corpus {name!r} has {novelty.unmet:,} sentences that {paths[0].name} lacks, so this is "
                "not that corpus grown. Give another --name, or use --append or --replace."
            )
        corpora[name] = KeptCorpus(name, earlier.shards + shards, license or earlier.license)
        grown = msgspec.structs.replace(catalog, corpora=tuple(corpora.values()))
        _publish(home, grown, Workers(workers, scheduler), progress)
        with KnowledgeBase.open(home.path) as lexicon:
            info = next(corpus for corpus in lexicon.corpora().corpora if corpus.name == name)
    return Added(info, novelty.new, novelty.known, skipped)


def remove_corpus(
    names: str | Iterable[str], path: PathLike | None = None, *, progress: Progress = lambda _: None
) -> CorpusList:
    """Take corpora and their kept sentences out, and list those that remain."""
    home, gone = Home(path), set(map(corpus_name, [names] if isinstance(names, str) else names))

    def take_out(catalog: Catalog) -> Catalog:
        known = [corpus.name for corpus in catalog.corpora]
        for name in sorted(gone.difference(known)):
            raise NotFound(f"No corpus is named {name!r}. Those added are: {', '.join(known) or 'none'}")
        return msgspec.structs.replace(
            catalog, corpora=tuple(x for x in catalog.corpora if x.name not in gone)
        )

    take_out(home.catalog())  # Refuses a wrong name before a folder is made for a wrong path.
    update(home, take_out, progress)
    with KnowledgeBase.open(home.path) as lexicon:
        return lexicon.corpora()


def corpus_name(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise BadInput(f"A corpus's name needs a letter or a digit, and {text[:100]!r} has none")
    if safe_name(text) == BUNDLED:
        raise BadInput(f"{BUNDLED!r} names the counts that come with Vazheh, which cannot be changed")
    return safe_name(text)


def _publish(home: Home, catalog: Catalog, workers: Workers, progress: Progress) -> None:
    steps = {step.part: step for step in plan(home, catalog)}
    steps |= {x.part: x for x in corpus_steps(home, catalog, steps[reader.PART].stamp, workers, progress)}
    if catalog != home.catalog() or not is_current(home, list(steps.values())):
        publish(home, catalog, list(steps.values()), progress)


class _Novelty:
    """Tells the segments that a corpus lacks. One that it has twice is new the third time."""

    def __init__(self, shards: Sequence[Path]) -> None:
        kept = np.concatenate([np.empty(0, np.int64), *(np.load(shard / DIGESTS) for shard in shards)])
        self._digests, self._left = np.unique(kept, return_counts=True)
        self.new = self.known = 0

    @property
    def unmet(self) -> int:
        return int(self._left.sum())

    def sift(self, segments: Iterator[Segment]) -> Iterator[_Hashed]:
        while batch := list(islice(segments, _BATCH)):
            digests = list(map(_digest, batch))
            places = self._digests.searchsorted(digests).tolist()
            for segment, digest, at in zip(batch, digests, places, strict=True):
                if at < len(self._left) and self._left[at] and self._digests[at] == digest:
                    self._left[at] -= 1
                    self.known += 1
                else:
                    self.new += 1
                    yield segment, digest


def _digest(segment: Segment) -> int:
    """The same however the text was encoded: Windows-1256 has only the Arabic ي."""
    text = f"{normalize(segment.en)}\t{normalize(segment.fa)}"
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little", signed=True)


def _keep(home: Home, segments: Iterable[_Hashed], progress: Progress) -> Iterator[str]:
    """Write shards into the kept data, and give their digests."""
    pending: list[_Hashed] = []
    length = total = 0
    for total, (segment, digest) in enumerate(segments, 1):
        pending.append((segment, digest))
        # A pair has words of two languages, and costs more again to align.
        length += (len(segment.en) + len(segment.fa) + 1) * (2 if all(segment) else 1)
        if length >= SHARD_LENGTH:
            yield _keep_shard(home, pending)
            pending, length = [], 0
            progress(f"Read {total:,} new sentences")
    if pending:
        yield _keep_shard(home, pending)


def _keep_shard(home: Home, hashed: list[_Hashed]) -> str:
    home.kept.mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=home.kept))
    write_shard(folder, [segment for segment, _ in hashed])
    np.save(folder / DIGESTS, np.array([digest for _, digest in hashed], np.int64))
    check_arrays(folder.iterdir())
    target = home.kept / shard_digest(folder)
    # If it is there already, the copy is cleared away with all else that is unused.
    if not target.exists():
        flush([*folder.iterdir(), folder])
        folder.rename(target)
        flush([home.kept])
    return target.name
