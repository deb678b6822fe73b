"""Routes as typed functions: msgspec checks what comes in and encodes what goes out."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, get_origin, get_type_hints

import msgspec
from flask import Response, request

from kb import BadInput

T = TypeVar("T", bound=msgspec.Struct)


def typed(view: Callable[..., object]) -> Callable[..., Response]:
    """Fill a view's `query` and `body` parameters by their annotations, and send its result as JSON."""
    hints = get_type_hints(view)
    query_type, body_type = hints.get("query"), hints.get("body")
    read_query = _query_reader(query_type) if query_type else None

    @wraps(view)
    def respond(**arguments: Any) -> Response:
        if read_query:
            arguments["query"] = read_query()
        if body_type:
            try:
                arguments["body"] = msgspec.json.decode(request.get_data(), type=body_type)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                raise BadInput(f"The body is not the JSON that this route takes: {error}") from None
        return Response(msgspec.json.encode(view(**arguments)), content_type="application/json")

    return respond


def _query_reader(kind: type[T]) -> Callable[[], T]:
    """A list parameter may be repeated or separated by commas. An empty parameter counts as absent."""
    lists = {field.encode_name for field in msgspec.structs.fields(kind) if get_origin(field.type) is list}

    def read() -> T:
        values: dict[str, object] = {}
        if request.query_string:
            for name, given in request.args.lists():
                if name in lists:
                    values[name] = [
                        item.strip() for value in given for item in value.split(",") if item.strip()
                    ]
                elif given[-1]:
                    values[name] = given[-1]
        try:
            return msgspec.convert(values, kind, strict=False)
        except msgspec.ValidationError as error:
            raise BadInput(f"A parameter is wrong: {str(error).replace('$.', '')}") from None

    return read
