"""Compile records into the tables that `reader.Store` maps."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np

from kb.errors import SourceError
from kb.model import LINK_TYPES, POS_CODES, Source
from kb.store.borrow import Edge, borrow
from kb.store.forms import write_forms
from kb.store.inference import infer_links, likely_parts_of_speech
from kb.store.joining import Graph
from kb.store.reader import Contents, StoredSource
from kb.store.tables import TypeCode, write_blobs, write_column, write_starts, write_trie

#: What a column of 16-bit codes can tell apart.
_MAX_CODES = 1 << 16


def compile_lexicons(sources: Sequence[Source], folder: Path) -> None:
    """Join the sources into one graph. What refers to an unknown synset joins its source's `skipped`."""
    graph = Graph(sources)
    synsets, lexicons = graph.synsets, graph.lexicons
    stored = [graph.add_edges(number) for number in range(len(sources))]
    infer_links(graph)
    links, more_links = _strongest(graph.links)
    relations, more_relations = _unique(chain(graph.relations, graph.inverses))
    sense_relations, more_senses = _unique(graph.sense_relations)
    relations += borrow(synsets, lexicons, relations, links)
    names = sorted({edge[1] for edge in chain(relations, sense_relations)})
    if max(len(names), len(lexicons)) >= _MAX_CODES:
        raise SourceError(f"The sources have {_MAX_CODES:,} or more lexicons or kinds of relation")

    counts = _synset_counts(graph, links)
    write_forms(folder, [lexicon for source in sources for lexicon in source.lexicons], counts, links)
    _write_synsets(folder, graph, counts, likely_parts_of_speech(graph, links))
    write_column(
        folder, "name.synset", "i", [graph.rows[name] for name in write_trie(folder, "name", graph.rows)]
    )

    for name, edges, restated, types, rows in (
        ("relation", relations, more_relations, names, len(synsets)),
        ("sense_relation", sense_relations, more_senses, names, graph.first_sense[-1]),
        ("link", links, more_links, LINK_TYPES, len(synsets)),
    ):
        _write_edges(folder, name, edges, types, rows)
        _write_edges(folder, f"{name}.restated", restated, types, rows)
    (folder / "link.notes.msgpack").write_bytes(msgspec.msgpack.encode(graph.link_notes))

    summaries = [
        StoredSource(source.name, source.format, *totals, len(source.skipped), source.notes)
        for source, totals in zip(sources, stored, strict=True)
    ]
    (folder / "contents.json").write_bytes(msgspec.json.encode(Contents(lexicons, summaries, names)))
    (folder / "skipped.json").write_bytes(msgspec.json.encode({s.name: s.skipped for s in sources}))


def _unique(edges: Iterable[Edge]) -> tuple[list[Edge], list[Edge]]:
    """Each edge once, credited to the first source that states it; and once for each further source."""
    first: dict[tuple[int, str, int], Edge] = {}
    further = [edge for edge in edges if first.setdefault(edge[:3], edge)[3] != edge[3]]
    return list(first.values()), list(dict.fromkeys(further))


def _strongest(links: Sequence[Edge]) -> tuple[list[Edge], list[Edge]]:
    """The strongest link between each two synsets; and the others."""
    best: dict[tuple[int, int], Edge] = {}
    ordered = sorted(links, key=lambda link: LINK_TYPES.index(link[1]))
    others = [link for link in ordered if best.setdefault((link[0], link[2]), link) != link]
    return list(best.values()), list(dict.fromkeys(others))


def _synset_counts(graph: Graph, links: Iterable[Edge]) -> list[int]:
    """How often each synset is tagged; one with no tags of its own takes those of its equivalents."""
    own = [sum([sense.count for sense in synset.senses]) for synset in graph.synsets]
    counts = own.copy()
    for row, _, other, _, _ in links:
        if not own[row]:
            counts[row] = max(counts[row], own[other])
    return counts


def _write_synsets(folder: Path, graph: Graph, counts: list[int], parts_of_speech: list[str]) -> None:
    synsets, lexicons = graph.synsets, graph.lexicons
    sizes = [len(synset.senses) for synset in synsets]
    write_blobs(folder, "record", list(map(msgspec.msgpack.Encoder().encode, synsets)))
    write_blobs(folder, "id", [synset.id.encode() for synset in synsets])
    write_column(
        folder, "synset.lexicon", "H", np.repeat(range(len(lexicons)), [x.synsets for x in lexicons])
    )
    write_column(folder, "synset.count", "i", counts)
    write_starts(folder, "sense", sizes)
    write_column(folder, "sense.synset", "i", np.repeat(np.arange(len(synsets)), sizes))
    write_column(folder, "sense.pos", "B", np.repeat(list(map(POS_CODES.index, parts_of_speech)), sizes))


def _write_edges(folder: Path, name: str, edges: Sequence[Edge], types: Sequence[str], rows: int) -> None:
    codes = {kind: code for code, kind in enumerate(types)}
    flat = chain.from_iterable((a, codes[kind], b, source, lent) for a, kind, b, source, lent in edges)
    table = np.fromiter(flat, np.int32).reshape(-1, 5)
    table = table[np.lexsort((table[:, 1], table[:, 0]))]
    write_starts(folder, name, np.bincount(table[:, 0], minlength=rows).tolist())
    columns: dict[str, TypeCode] = {"type": "H", "target": "i", "source": "H", "borrowed": "B"}
    for position, (column, code) in enumerate(columns.items(), 1):
        write_column(folder, f"{name}.{column}", code, table[:, position])
