import msgspec
from flask import Blueprint

from kb.text.report import AnalyzedText
from server.access import reads
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("text", __name__, url_prefix="/api")


class AnalyzeRequest(msgspec.Struct):
    text: str
    lang: str | None = None


@routes.post("/analyze")
@reads
@typed
def analyze(body: AnalyzeRequest) -> AnalyzedText:
    """A text's sentences and tokens, with lemmas, likely parts of speech and offsets."""
    return lexicon().analyze(body.text, body.lang)
