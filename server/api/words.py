import msgspec
from flask import Blueprint

from kb.words import Word
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("words", __name__, url_prefix="/api/words")


class WordQuery(msgspec.Struct):
    pos: str | None = None
    lang: str | None = None
    lexicon: str | None = None


@routes.get("/<path:word>")
@typed
def word(word: str, query: WordQuery) -> Word:
    """A word's senses with their equivalents, or suggestions if it has none."""
    return lexicon().lookup(word, query.pos, query.lang, query.lexicon)
