import msgspec
from flask import Blueprint

from kb.translate.results import Choice, Translation
from server.access import reads
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("translate", __name__, url_prefix="/api")


class TranslateRequest(msgspec.Struct):
    text: str
    source: str | None = None
    target: str | None = None
    method: str | None = None
    choices: list[Choice] = []
    corpora: list[str] | dict[str, float] | None = None
    glossaries: list[str] | None = None
    top: int | None = None


@routes.post("/translate")
@reads
@typed
def translate(body: TranslateRequest) -> Translation:
    """Ranked equivalents for each word of a text, and the best of them as a phrase.

    `choices` fixes the words of some tokens, and their neighbours are ranked again. `corpora` (names, or
    names with weights) and `glossaries` (the first is obeyed first) default to all.
    """
    return lexicon().translate(**msgspec.structs.asdict(body))
