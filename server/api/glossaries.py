from io import BytesIO
from typing import Annotated, Literal

import msgspec
from flask import Blueprint, Response, send_file

from kb.translate.glossaries.editing import GlossaryInfo, GlossaryList, GlossaryPairs
from kb.translate.glossaries.pairs import GlossaryPair, NewPair
from server.api.typed import produces, typed
from server.current import lexicon

routes = Blueprint("glossaries", __name__, url_prefix="/api")

_MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class PairsQuery(msgspec.Struct):
    search: str = ""
    offset: Annotated[int, msgspec.Meta(ge=0)] = 0
    limit: Annotated[int, msgspec.Meta(ge=1, le=10_000)] = 100


class GlossaryExportQuery(msgspec.Struct):
    format: Literal["csv", "xlsx"] = "csv"


@routes.get("/glossaries")
@typed
def glossaries() -> GlossaryList:
    """The glossaries that were added as files or that have saved pairs."""
    return lexicon().glossaries()


@routes.get("/glossaries/<name>")
@typed
def pairs(name: str, query: PairsQuery) -> GlossaryPairs:
    """A page of a glossary's pairs: the saved ones first, then its file's."""
    return lexicon().glossary(name, query.search, query.offset, query.limit)


@routes.delete("/glossaries/<name>")
@typed
def clear(name: str) -> GlossaryInfo:
    """Undo all that was saved, corrected and deleted in a glossary. Its file stays."""
    return lexicon().clear_glossary(name)


@routes.get("/glossaries/<name>/export")
@produces(*_MEDIA_TYPES.values())
@typed
def export(name: str, query: GlossaryExportQuery) -> Response:
    """A glossary as it stands, with its saved pairs, as CSV or XLSX."""
    from loaders.export.glossary import write_glossary

    glossary, file = lexicon().glossary(name), BytesIO()
    write_glossary(glossary.pairs, file, query.format)
    file.seek(0)
    return send_file(file, _MEDIA_TYPES[query.format], True, f"{glossary.name}.{query.format}")


@routes.post("/glossaries/<name>/pairs")
@typed
def save(name: str, body: NewPair) -> GlossaryPair:
    """Save a pair ahead of a glossary's others. The first pair makes the glossary."""
    return lexicon().save_pair(name, body)


@routes.put("/glossaries/<name>/pairs/<pair>")
@typed
def correct(name: str, pair: str, body: NewPair) -> GlossaryPair:
    """Put a pair in the place of the one with this id. Other terms give another id."""
    return lexicon().correct_pair(name, pair, body)


@routes.delete("/glossaries/<name>/pairs/<pair>")
@typed
def delete(name: str, pair: str) -> GlossaryPair:
    """Delete the pair with this id, saved or from the glossary's file."""
    return lexicon().delete_pair(name, pair)
