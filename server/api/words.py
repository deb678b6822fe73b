import msgspec
from flask import Blueprint

from kb.batch import Synsets, Words, describe_all, look_up_all
from kb.words import Word
from server.access import reads
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("words", __name__, url_prefix="/api")


class WordQuery(msgspec.Struct):
    pos: str | None = None
    lang: str | None = None
    lexicon: str | None = None


class WordsRequest(WordQuery, kw_only=True):
    words: list[str]


class SynsetsRequest(msgspec.Struct):
    ids: list[str]
    borrowed: bool = True


@routes.get("/words/<path:word>")
@typed
def word(word: str, query: WordQuery) -> Word:
    """A word's senses with their equivalents, or suggestions if it has none."""
    return lexicon().lookup(word, query.pos, query.lang, query.lexicon)


@routes.post("/words")
@reads
@typed
def words(body: WordsRequest) -> Words:
    """Many words at once, in the order given, without suggestions."""
    return look_up_all(lexicon(), body.words, body.pos, body.lang, body.lexicon)


@routes.post("/synsets")
@reads
@typed
def synsets(body: SynsetsRequest) -> Synsets:
    """Many synsets at once, in the order given; an unknown id gives null."""
    return describe_all(lexicon(), body.ids, borrowed=body.borrowed)
