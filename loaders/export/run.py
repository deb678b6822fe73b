"""Choose an export's format, and write it. A new format is one module and one line here."""

import os
from collections.abc import Iterable
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec

from kb import KnowledgeBase
from kb.errors import BadInput
from kb.store.home import PathLike
from kb.translate.glossaries.saved import saved_glossaries
from loaders.export.output import COMPRESSORS, replacing
from loaders.export.selection import Selection, credit


class Format(NamedTuple):
    #: The module and its function, which are imported when they are used.
    writer: str
    #: The file extensions that stand for it, and its other names.
    aliases: tuple[str, ...]


FORMATS = {
    "lmf": Format("lmf.write", ("xml", "wn-lmf")),
    "turtle": Format("rdf.write_turtle", ("ttl",)),
    "ntriples": Format("rdf.write_ntriples", ("nt", "n-triples")),
    "nquads": Format("rdf.write_nquads", ("nq", "n-quads")),
    "jsonld": Format("rdf.write_jsonld", ("json", "json-ld")),
    "omw": Format("omw_tab.write", ("tab", "omw-tab")),
    "graphml": Format("graphml.write", ()),
    "tbx": Format("tbx.write", ()),
    "csv": Format("spreadsheet.write_csv", ()),
    "xlsx": Format("spreadsheet.write_xlsx", ()),
}


class Exported(msgspec.Struct):
    format: str
    #: The licence and provenance of each lexicon.
    lexicons: dict[str, str]
    synsets: int
    #: The pairs saved or deleted in glossaries that the export follows.
    edits: int
    #: What the format cannot hold, with counts.
    left_out: dict[str, int]


def export(
    lexicon: KnowledgeBase,
    target: PathLike | BinaryIO,
    format: str | None = None,
    *,
    lexicons: str | Iterable[str] = (),
    borrowed: bool = True,
    overwrite: bool = False,
) -> Exported:
    """Write to a path or a binary file. `format` defaults to the one that the path's extension names.

    `lexicons` are names of lexicons, sources or glossaries; the default is all. A path is written whole
    or not at all, and one that has content is replaced only with `overwrite`.
    """
    path = Path(target).expanduser() if isinstance(target, str | os.PathLike) else None
    name = _format(format, path)
    names = [lexicons] if isinstance(lexicons, str) else list(lexicons)
    selection = Selection(lexicon.store, names, borrowed, saved_glossaries(lexicon.store, lexicon.edits))
    module, function = FORMATS[name].writer.split(".")
    write = getattr(import_module(f"{__package__}.{module}"), function)
    with replacing(path, overwrite) if path else nullcontext(target) as file:
        write(selection, file)
    credits = {item.name: credit(item) for item in selection.lexicons}
    edits = sum(len(saved.pairs) for saved in selection.edits.values())
    synsets = sum(item.synsets for item in selection.lexicons)
    return Exported(name, credits, synsets, edits, dict(+selection.left_out))


def _format(given: str | None, path: Path | None) -> str:
    if path and path.suffix.lower() in COMPRESSORS:
        path = path.with_suffix("")
    wanted = (given or (path.suffix[1:] if path else "")).lower()
    for name, candidate in FORMATS.items():
        if wanted == name or wanted in candidate.aliases:
            return name
    cause = f"Unknown format {wanted!r}" if wanted else "No file extension tells the format"
    raise BadInput(f"{cause}. Choose --format from: {', '.join(FORMATS)}")
