"""Compile records into the tables that `reader.Store` maps."""

import hashlib
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray

from kb.errors import SourceError
from kb.model import POS_CODES, Source
from kb.store.base import LINK_NOTES, Base
from kb.store.borrow import borrow, opposites
from kb.store.edge_tables import KIND, ORIGIN, TARGET, Table, first_and_restated, in_order, write_table
from kb.store.files import link_or_copy
from kb.store.forms import Forms
from kb.store.inference import infer_links, likely_parts_of_speech
from kb.store.joining import Graph
from kb.store.reader import NAME_TABLES, PART, Contents, StoredSource
from kb.store.stating import Statements
from kb.store.tables import write_blobs, write_column

#: What a column of 16-bit codes can tell apart.
_MAX_CODES = 1 << 16
_DIGEST = "content.sha256"


def compile_lexicons(sources: Sequence[Source], folder: Path, onto: Path | None = None) -> None:
    """Join the sources into one graph. What refers to an unknown synset joins its source's `skipped`.

    `onto` is a generation whose sources come before these. The result is that of compiling them all.
    """
    base = Base(onto)
    graph = Graph(sources, base)
    stated, forms = Statements(graph), Forms(graph)
    infer_links(stated, forms)
    if onto and not (graph.has_more or stated.has_more or forms.has_more):
        # Sources that add only names, as a plain copy of WordNet does, leave the other tables as they are.
        names = base.relation_names
        for file in (onto / PART).iterdir():
            if not file.name.startswith((*NAME_TABLES, "contents.", "skipped.")):
                link_or_copy(str(file), str(folder / file.name))
    else:
        names = _write_tables(folder, stated, forms)

    first, added = NAME_TABLES
    if onto:
        for file in (onto / PART).glob(f"{first}.*"):
            link_or_copy(str(file), str(folder / file.name))
    else:
        _write_names(folder, first, graph.rows)
    _write_names(folder, added, dict(islice(graph.rows.items(), base.first_names, None)) if onto else {})
    summaries = base.sources + [
        StoredSource(source.name, source.format, *totals, len(source.skipped), source.notes)
        for source, totals in zip(sources, stated.totals, strict=True)
    ]
    (folder / "contents.json").write_bytes(msgspec.json.encode(Contents(graph.lexicons, summaries, names)))
    skipped = base.skipped | {source.name: source.skipped for source in sources}
    (folder / "skipped.json").write_bytes(msgspec.json.encode(skipped))


def content_digest(generation: Path) -> str:
    """The same for the same synsets, forms and edges, whatever else names or restates them."""
    return (generation / PART / _DIGEST).read_text()


def _write_tables(folder: Path, stated: Statements, forms: Forms) -> list[str]:
    """Write the synsets, forms and edges, and give the kinds of relation."""
    graph = stated.graph
    names, relations, sense_relations = stated.relations()
    if max(len(names), len(graph.lexicons)) >= _MAX_CODES:
        raise SourceError(f"The sources have {_MAX_CODES:,} or more lexicons or kinds of relation")

    links = stated.links()
    links, more_links = first_and_restated(links[np.argsort(links[:, KIND], kind="stable")], ORIGIN, TARGET)
    relations, more_relations = first_and_restated(relations, ORIGIN, KIND, TARGET)
    sense_relations, more_senses = first_and_restated(sense_relations, ORIGIN, KIND, TARGET)
    links, relations = in_order(links), in_order(relations)
    kept, borrowers = stated.borrowing(names)
    lendable = np.concatenate([relations, opposites(graph, names, sense_relations)])
    relations = np.concatenate([relations, kept, borrow(graph, borrowers, names, lendable, links)])

    tags = np.array([sense.count for synset in graph.synsets for sense in synset.senses], np.int32)
    counts = _synset_counts(graph, tags, links)
    forms.write(folder, tags, counts, links, stated.relinked())
    _write_synsets(folder, graph, counts, likely_parts_of_speech(graph, links))
    synsets, senses = len(graph.synsets), len(tags)
    write_table(folder, "relation", relations, synsets)
    write_table(folder, "sense_relation", sense_relations, senses)
    write_table(folder, "link", links, synsets)
    _write_digest(folder, graph, names)

    write_table(folder, "relation.restated", more_relations, synsets)
    write_table(folder, "sense_relation.restated", more_senses, senses)
    write_table(folder, "link.restated", more_links, synsets)
    (folder / LINK_NOTES).write_bytes(msgspec.msgpack.encode(stated.link_notes))
    return names


def _write_digest(folder: Path, graph: Graph, names: list[str]) -> None:
    digest = hashlib.sha256(msgspec.json.encode([names, [x for x in graph.lexicons if x.synsets]]))
    for file in sorted(folder.iterdir()):
        digest.update(file.read_bytes())
    (folder / _DIGEST).write_text(digest.hexdigest())


def _write_names(folder: Path, table: str, rows: dict[str, int]) -> None:
    """Asking the trie for each name's number takes a third of the time of listing its names."""
    trie = Trie(rows, num_tries=1)
    trie.save(str(folder / f"{table}.trie"))
    named = np.empty(len(rows), np.int32)
    named[np.fromiter(map(trie.__getitem__, rows), np.int32)] = np.fromiter(rows.values(), np.int32)
    write_column(folder, f"{table}.synset", "i", named)


def _synset_counts(graph: Graph, tags: NDArray[np.int32], links: Table) -> NDArray[np.int32]:
    """How often each synset is tagged; one with no tags of its own takes those of its equivalents."""
    own = np.bincount(graph.sense_synset, tags, len(graph.synsets)).astype(np.int32)
    counts, untagged = own.copy(), links[own[links[:, ORIGIN]] == 0]
    np.maximum.at(counts, untagged[:, ORIGIN], own[untagged[:, TARGET]])
    return counts


def _write_synsets(folder: Path, graph: Graph, counts: NDArray[np.int32], parts_of_speech: list[str]) -> None:
    synsets = graph.synsets
    write_blobs(folder, "record", list(map(msgspec.msgpack.Encoder().encode, synsets)))
    write_blobs(folder, "id", [synset.id.encode() for synset in synsets])
    write_column(folder, "synset.lexicon", "H", graph.synset_lexicon)
    write_column(folder, "synset.count", "i", counts)
    write_column(folder, "sense.start", "i", graph.first_sense)
    write_column(folder, "sense.synset", "i", graph.sense_synset)
    codes = np.fromiter(map(POS_CODES.index, parts_of_speech), np.uint8)
    write_column(folder, "sense.pos", "B", codes[graph.sense_synset])
    write_column(folder, "synset.extended", "i", sorted(graph.extended))
