"""Add, remove and export sources. A request brings content and names, and never a path or URL."""

import json
import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import msgspec
from flask import Blueprint, Response, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge

from kb.apart import Event
from kb.errors import BadInput, LimitExceeded, VazhehError, check_choice
from kb.info import Info, SourceReport
from kb.store.disk import scratch_folder
from loaders.export import FORMATS
from loaders.keeping import IfTaken
from server import jobs
from server.api.typed import produces, typed
from server.current import lexicon
from server.problems import problem_of

routes = Blueprint("sources", __name__, url_prefix="/api")

LINES, _BYTES = "application/x-ndjson", "application/octet-stream"
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
_FORM = {"schema": {"type": "object", "properties": {"file": _FILES}, "required": ["file"]}}
#: Bytes of a file's name; file systems allow 255.
_LONGEST_NAME = 200


class SourceUploadQuery(msgspec.Struct):
    #: With a name, the files are together one source.
    name: str | None = None
    if_taken: IfTaken = "refuse"


class ExportRequest(msgspec.Struct):
    format: str
    #: Lexicons or sources; all by default.
    lexicons: list[str] = []
    borrowed: bool = True


@routes.get("/sources/<name>")
@typed
def report(name: str) -> SourceReport:
    """What was read from a source, and what was skipped, where and why."""
    return lexicon().report(name)


@routes.post("/sources")
@produces(LINES, requestBody={"required": True, "content": {"multipart/form-data": _FORM}})
@typed
def upload(query: SourceUploadQuery) -> jobs.Uploaded | Response:
    """Add wordnets and glossaries, and answer once the knowledge base is rebuilt.

    With `Accept: application/x-ndjson`, each `step` comes as a line, and then the `result` or a `problem`.
    """
    with ExitStack() as cleanup:
        scratch = cleanup.enter_context(scratch_folder())
        job = jobs.AddSources(_kb(), _save_files(scratch), query.name, query.if_taken)
        if request.accept_mimetypes.best != LINES:
            return _result(job, scratch)
        response = Response(_lines(jobs.run(job, scratch)), content_type=LINES)
        response.call_on_close(cleanup.pop_all().close)
        return response


@routes.delete("/sources/<name>")
@typed
def remove(name: str) -> Info | Response:
    """Take a source out, with the knowledge base's copy of its files."""
    lexicon().report(name)
    return _result(jobs.RemoveSource(_kb(), name))


@routes.post("/export")
@produces(_BYTES)
@typed
def export(body: ExportRequest) -> Response:
    """Lexicons as a file in a standard format. The header `Vazheh-Left-Out` counts what it cannot hold."""
    check_choice("format", body.format, FORMATS)
    name = f"vazheh.{next(iter(FORMATS[body.format].aliases), body.format)}"
    with scratch_folder() as scratch:
        file = scratch / name
        done = jobs.result_of(jobs.WriteExport(_kb(), str(file), body.format, body.lexicons, body.borrowed))
        # The open file outlives its folder.
        response = send_file(file.open("rb"), _BYTES, as_attachment=True, download_name=name)
        response.content_length = file.stat().st_size
    response.headers["Vazheh-Left-Out"] = json.dumps(msgspec.json.decode(done)["left_out"])
    return response


def _kb() -> str:
    return str(lexicon().home.path)


def _save_files(folder: Path) -> list[str]:
    """A file keeps its own name, without any folder, because its source is called after it."""
    megabytes = lexicon().limits.max_upload_mb
    request.max_content_length = megabytes * 1_000_000
    # The parser holds a chunk of a file in memory, whatever the limit on other bodies is.
    request.max_form_memory_size = 1_000_000
    try:
        uploads = [part for part in request.files.getlist("file") if part.filename]
    except RequestEntityTooLarge:
        raise LimitExceeded(
            f"The files are larger than {megabytes:,} MB, or too many", "max_upload_mb"
        ) from None
    if not uploads:
        raise BadInput("Send one or more files as multipart/form-data, each in a field named `file`")
    saved = []
    for part in uploads:
        name = re.sub(r"(?s)^.*[/\\]|[\x00-\x1f]", "", part.filename or "").lstrip(".")
        target = folder / (name.encode()[-_LONGEST_NAME:].decode(errors="ignore") or "source")
        if target.exists():
            raise BadInput(f"Two files are called {target.name!r}. Rename one, or send them one at a time")
        part.save(target)
        saved.append(str(target))
    return saved


def _result(job: jobs.Job, scratch: Path | None = None) -> Response:
    return Response(jobs.result_of(job, scratch), content_type="application/json")


def _lines(events: Iterator[Event]) -> Iterator[bytes]:
    try:
        for event in events:
            yield msgspec.json.encode(event) + b"\n"
    except VazhehError as error:
        yield msgspec.json.encode({"problem": problem_of(error)[0]}) + b"\n"
