"""The interface's two languages. English text is the key of its Persian, in static/fa.json.

A template marks text as `[[Text]]`, which is translated once, when the template is compiled.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

import msgspec
from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import escape
from werkzeug.http import parse_accept_header

from kb.text.normalize import guess_lang
from server.web.assets import PREFIX, STATIC
from server.web.labels import LABELS

LANGUAGES = ("en", "fa")
TEMPLATES = Path(__file__).with_name("templates")
MARKED = re.compile(r"\[\[(.+?)\]\]")
PERSIAN = msgspec.json.decode((STATIC / "fa.json").read_bytes(), type=dict[str, str])
_PERSIAN_DIGITS = str.maketrans("0123456789,.%", "۰۱۲۳۴۵۶۷۸۹٬٫٪")


@lru_cache(64)
def preferred(accept_language: str) -> str:
    wanted = (tag.partition("-")[0].lower() for tag in parse_accept_header(accept_language).values())
    return next((lang for lang in wanted if lang in LANGUAGES), "en")


@cache
def environment(lang: str) -> Environment:
    strings = PERSIAN if lang == "fa" else {}
    digits = _PERSIAN_DIGITS if lang == "fa" else {}
    labels = {code: strings.get(label, label) for code, label in LABELS.items()}

    def load(name: str) -> str:
        source = (TEMPLATES / name).read_text("utf-8")
        # What is the same in every rendering need not be escaped in each.
        source = source.replace("{{ ui }}", lang).replace("{{ static }}", PREFIX)
        return MARKED.sub(lambda text: strings.get(text[1], text[1]), source)

    jinja = Environment(
        loader=FunctionLoader(load),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    filters: dict[str, Callable[..., str]] = {
        "label": lambda code: labels.get(code) or code.replace("_", " "),
        "number": lambda value, form=",": format(value, form).translate(digits),
        "url": url,
        "lang": guess_lang,
        "words": _words,
    }
    jinja.filters.update(filters)
    # Each render copies the globals, and the templates use none of Jinja's own.
    jinja.globals = {"ui": lang, "labels": escape(msgspec.json.encode(labels).decode())}
    return jinja


def url(text: str) -> str:
    """Text as one part of an address. Most are ids, which need no quoting."""
    return text if text.isascii() and text.replace("-", "").isalnum() else quote(text, safe="")


def _words(lemmas: list[str], lang: str) -> str:
    return ("، " if lang == "fa" else ", ").join(lemmas)
