import msgspec
from flask import Blueprint

from kb.translate.ranking import Translation
from server.access import reads
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("translate", __name__, url_prefix="/api")


class TranslateRequest(msgspec.Struct):
    text: str
    source: str | None = None
    target: str | None = None
    method: str | None = None


@routes.post("/translate")
@reads
@typed
def translate(body: TranslateRequest) -> Translation:
    """Ranked equivalents for each word of a text, and the best of them as a phrase."""
    return lexicon().translate(body.text, body.source, body.target, body.method)
