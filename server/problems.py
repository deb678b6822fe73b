"""Every error as RFC 9457 problem details, from one handler."""

from http import HTTPStatus

import msgspec
from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from kb import BadInput, Gone, LimitExceeded, NotFound, StoreError
from kb.rdf.formats import NotAcceptable
from kb.rdf.query import QuerySyntaxError

_STATUS = {NotFound: 404, NotAcceptable: 406, Gone: 410, BadInput: 400, StoreError: 503}
#: Limits on input give 413 unless they are listed here.
_LIMIT_STATUS = {
    "max_query_queue": 429,
    "max_walk_page": 400,
    "max_word_length": 414,
    "max_query_seconds": 422,
    "max_query_memory_mb": 422,
    "max_result_mb": 422,
}


class Problem(msgspec.Struct, omit_defaults=True):
    """What went wrong, as RFC 9457 problem details."""

    type: str
    title: str
    status: int
    detail: str
    #: The limit that refused the request.
    setting: str | None = None
    #: Where a query's syntax error is.
    line: int | None = None
    column: int | None = None


def handle_error(error: Exception) -> Response:
    problem, headers = problem_of(error)
    body = msgspec.json.encode(problem)
    return Response(body, problem.status, headers, content_type="application/problem+json")


def problem_of(error: Exception) -> tuple[Problem, list[tuple[str, str]]]:
    """An error's details, and the headers that go with them."""
    if isinstance(error, RequestEntityTooLarge):
        size = current_app.config["MAX_CONTENT_LENGTH"]
        error = LimitExceeded(f"The body is larger than {size:,} bytes", "max_body_bytes")
    headers, detail, setting = [], str(error), None
    if isinstance(error, HTTPException):
        status, detail, headers = error.code or 500, error.description or "", error.get_headers()
    elif isinstance(error, LimitExceeded):
        status, setting = _LIMIT_STATUS.get(error.setting, 413), error.setting
        if status == 414 and request.method == "POST":
            status = 413
        elif status == 429:
            headers = [("Retry-After", "1")]
    else:
        status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 500)
        if status == 500:
            current_app.logger.error("Unexpected error", exc_info=error)
            detail = "The server failed. Its log has the cause."
    # A message may quote input that is not valid Unicode.
    detail = detail.encode(errors="replace").decode()
    problem = Problem("about:blank", HTTPStatus(status).phrase, status, detail, setting)
    if isinstance(error, QuerySyntaxError):
        problem.line, problem.column = error.line, error.column
    return problem, headers
