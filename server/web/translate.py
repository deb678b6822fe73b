"""The translate page: each word's equivalents, to pick from."""

import msgspec
from flask import Blueprint, Response, request

from kb.errors import BadInput
from kb.translate.results import Choice, Translation
from server.access import reads
from server.current import lexicon
from server.web.pages import answer, typed_text

routes = Blueprint("translate_page", __name__)

METHODS = ("default", "mi", "first-sense", "frequency")


@routes.route("/translate", methods=["GET", "POST"])
@reads
def page() -> Response:
    text, opened = typed_text("text"), lexicon()
    asked = {name: request.values.get(name) or None for name in ("source", "method", "corpus", "glossary")}

    def work() -> Translation:
        corpus, glossary = asked["corpus"], asked["glossary"]
        return opened.translate(
            text,
            asked["source"],
            method=asked["method"],
            choices=_choices(),
            corpora=[corpus] if corpus else None,
            glossaries=[glossary] if glossary else None,
        )

    return answer(
        "translate.html",
        work if text.strip() else None,
        text=text,
        asked=asked,
        methods=METHODS,
        corpora=opened.corpora().corpora,
        glossaries=opened.glossaries().glossaries,
    )


def _choices() -> list[Choice]:
    try:
        return msgspec.json.decode(request.values.get("choices") or "[]", type=list[Choice])
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("The picked words in this address are damaged. Translate the text again.") from None
