"""The OpenAPI document, made from the routes' types and docstrings, and an explorer that needs no network."""

import inspect
import re
from collections.abc import Callable, Iterator
from types import UnionType
from typing import Any, NamedTuple, get_args

import msgspec
from flask import Blueprint, Flask, current_app
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug import Response
from werkzeug.routing import Rule

from kb import __version__
from server.api.typed import Signature, signature, typed
from server.problems import Problem

routes = Blueprint("openapi", __name__)
# The base layout has neither a box for other URLs nor a badge from an outside validator.
routes.register_blueprint(
    get_swaggerui_blueprint(
        "/api/docs", "/openapi.json", {"app_name": "Vazheh API", "layout": "BaseLayout", "validatorUrl": None}
    )
)

Json = dict[str, Any]

_VARIABLE = re.compile(r"<(?:(\w+):)?(\w+)>")
_EXAMPLES = {"id": "wn30-02084071-n", "word": "شیر"}


class _Route(NamedTuple):
    rule: Rule
    view: Callable[..., object]
    types: Signature


@routes.get("/openapi.json")
@typed
def document() -> Json:
    """This API as an OpenAPI 3.1 document."""
    if "openapi" not in current_app.extensions:
        current_app.extensions["openapi"] = describe_api(current_app)
    described: Json = current_app.extensions["openapi"]
    return described


def describe_api(app: Flask) -> Json:
    found = list(_routes(app))
    kinds = list(dict.fromkeys([Problem, *(kind for route in found for kind in route.types if kind)]))
    references, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, references, strict=True))
    paths: dict[str, Json] = {}
    for route in found:
        methods = sorted((route.rule.methods or set()) - {"HEAD", "OPTIONS"})
        for method in methods:
            operation = _operation(route, method, schemas, components)
            operation["operationId"] = route.rule.endpoint + (
                f".{method.lower()}" if len(methods) > 1 else ""
            )
            paths.setdefault(_VARIABLE.sub(r"{\2}", route.rule.rule), {})[method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Vazheh",
            "version": __version__,
            "description": "A Persian-English lexical knowledge base.",
        },
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        # Reads need the token only on a shared server.
        "security": [{}, {"token": []}],
    }


def _routes(app: Flask) -> Iterator[_Route]:
    """The views that are `typed`, or that say what they produce."""
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        if hasattr(view, "__wrapped__") or hasattr(view, "media_types"):
            types = signature(inspect.unwrap(view))
            yield _Route(rule, view, types._replace(result=_without_response(types.result)))


def _without_response(result: Any) -> Any:
    """The part of a return type that is sent as JSON."""
    kept = None
    for option in get_args(result) if isinstance(result, UnionType) else [result]:
        if not (inspect.isclass(option) and issubclass(option, Response)):
            kept = option if kept is None else kept | option
    return kept


def _operation(route: _Route, method: str, schemas: dict[Any, Json], components: Json) -> Json:
    query, body, result = route.types
    summary, _, description = (inspect.getdoc(route.view) or "").partition("\n\n")
    content: Json = {media_type: {} for media_type in getattr(route.view, "media_types", ())}
    if result:
        content = {"application/json": {"schema": schemas[result]}} | content
    operation: Json = {
        "tags": [route.rule.endpoint.partition(".")[0]],
        "summary": " ".join(summary.split()),
        "description": description,
        "parameters": list(_path_parameters(route.rule)),
        "responses": {
            "200": {"description": "The result.", "content": content or {"*/*": {}}},
            "default": {
                "description": "A refusal, with its cause.",
                "content": {"application/problem+json": {"schema": schemas[Problem]}},
            },
        },
    }
    if query:
        operation["parameters"] += _query_parameters(components[schemas[query]["$ref"].rpartition("/")[2]])
    if body:
        operation["requestBody"] = {
            "required": True,
            "content": {"application/json": {"schema": schemas[body]}},
        }
    if method != "GET" and not hasattr(route.view, "reads_only"):
        operation["security"] = [{"token": []}]
    return operation | getattr(route.view, "operation", {})


def _path_parameters(rule: Rule) -> Iterator[Json]:
    for converter, name in _VARIABLE.findall(rule.rule):
        schema = {"type": "integer"} if converter == "int" else {"type": "string", "minLength": 1}
        example = {"example": _EXAMPLES[name]} if name in _EXAMPLES else {}
        yield {"name": name, "in": "path", "required": True, "schema": schema, **example}


def _query_parameters(struct: Json) -> Iterator[Json]:
    for name, schema in struct["properties"].items():
        # A query string has no null: such a parameter is just left out.
        options = [option for option in schema.get("anyOf", ()) if option != {"type": "null"}]
        plain = options[0] if len(options) == 1 and schema.get("default") is None else schema
        yield {"name": name, "in": "query", "required": name in struct.get("required", ()), "schema": plain}
