"""The tag page: a text with its senses, alone or beside its counterpart in the other language."""

from flask import Blueprint, Response, request

from kb.wsd.results import Tagging
from server.access import reads
from server.current import lexicon
from server.web.meanings import linked_meanings
from server.web.pages import answer, typed_text

routes = Blueprint("tag_page", __name__)

METHODS = ("default", "extended-lesk", "lesk", "first-sense")


@routes.route("/tag", methods=["GET", "POST"])
@reads
def page() -> Response:
    text, counterpart, method = typed_text("text"), typed_text("source"), request.values.get("method") or None
    opened, has_counterpart = lexicon(), bool(counterpart.strip())

    def work() -> Tagging:
        if has_counterpart:
            return opened.transfer_senses(counterpart, text, method=method)
        return opened.disambiguate(text, method=method)

    def tag_counterpart() -> Tagging | None:
        return opened.disambiguate(counterpart, method=method) if has_counterpart else None

    def meanings(*taggings: Tagging | None) -> dict[str, str]:
        senses = (sense for x in taggings if x for token in x.tokens for sense in token.senses)
        return linked_meanings(opened.store, (sense.synset for sense in senses if not sense.definition))

    return answer(
        "tag.html",
        work if text.strip() else None,
        text=text,
        counterpart=counterpart,
        tag_counterpart=tag_counterpart,
        meanings=meanings,
        method=method,
        methods=METHODS,
    )
