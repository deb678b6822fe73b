"""Routes as typed functions: msgspec checks what comes in and encodes what goes out."""

from codecs import BOM_UTF8
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Request, Response, request

from kb.errors import BadInput, check_choice
from server.access import View

T = TypeVar("T", bound=msgspec.Struct)


class Signature(NamedTuple):
    """A view's types. `query` and `body` are None where it takes none."""

    query: type[msgspec.Struct] | None
    body: Any
    result: Any


def signature(view: Callable[..., object]) -> Signature:
    hints = get_type_hints(view, include_extras=True)
    body = hints.get("body")
    return Signature(hints.get("query"), body and _strict(body), hints.get("return"))


@cache
def _strict(body: type[msgspec.Struct]) -> type[msgspec.Struct]:
    """A misspelt field is refused: to pass over it would answer another question than was asked."""
    about = {"__doc__": body.__doc__}
    return msgspec.defstruct(body.__name__, [], bases=(body,), namespace=about, forbid_unknown_fields=True)


def typed(view: Callable[..., object]) -> Callable[..., Response]:
    """Fill a view's `query` and `body` parameters by their annotations, and send its result as JSON.

    A view that has other formats returns a `Response` for those, and names them with `produces`.
    """
    query_type, body_type, _ = signature(view)
    read_query = query_reader(query_type) if query_type else None
    encode = msgspec.json.Encoder().encode

    @wraps(view)
    def respond(**arguments: Any) -> Response:
        if read_query:
            arguments["query"] = read_query(request.environ)
        if body_type:
            try:
                content = request.get_data().removeprefix(BOM_UTF8)
                arguments["body"] = msgspec.json.decode(content, type=body_type)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                raise BadInput(f"The body is not the JSON that this route takes: {error}") from None
        result = view(**arguments)
        if isinstance(result, Response):
            return result
        return Response(encode(result), content_type="application/json")

    return respond


def produces(*media_types: str, **operation: Any) -> Callable[[View], View]:
    """Tell the OpenAPI document what a view's types cannot: other media types, or fields of its operation."""

    def mark(view: View) -> View:
        vars(view).update(media_types=media_types, operation=operation)
        return view

    return mark


def _is_list(kind: Any) -> bool:
    """Also for an optional or annotated list."""
    return get_origin(kind) is list or any(map(_is_list, get_args(kind)))


def query_reader(kind: type[T]) -> Callable[[WSGIEnvironment], T]:
    """A list parameter may be repeated or separated by commas. An empty parameter counts as absent."""
    is_list = {field.encode_name: _is_list(field.type) for field in msgspec.structs.fields(kind)}

    def read(environ: WSGIEnvironment) -> T:
        values: dict[str, object] = {}
        if environ.get("QUERY_STRING"):
            for name, given in Request(environ, populate_request=False).args.lists():
                # Clients add `_` to defeat caches, and may send `borrowed` where nothing is borrowed.
                if name not in ("", "_", "borrowed"):
                    check_choice("parameter", name, is_list)
                if is_list.get(name):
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
