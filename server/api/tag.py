import msgspec
from flask import Blueprint

from kb.wsd.results import SourceTag, Tagging, Target, TransferTagging
from server.access import reads
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("tag", __name__, url_prefix="/api")


class DisambiguateRequest(msgspec.Struct):
    text: str
    lang: str | None = None
    lexicon: str | None = None
    method: str | None = None
    targets: list[Target] | None = None
    top: int | None = None
    evidence: bool = True


@routes.post("/disambiguate")
@reads
@typed
def disambiguate(body: DisambiguateRequest) -> Tagging:
    """The ranked senses of every word of a text, or of each target, with the reasons."""
    return lexicon().disambiguate(**msgspec.structs.asdict(body))


class TransferRequest(msgspec.Struct):
    source_text: str
    target_text: str
    mode: str | None = None
    lang: str | None = None
    lexicon: str | None = None
    source_lexicon: str | None = None
    method: str | None = None
    source_tags: list[SourceTag | str] | None = None
    top: int | None = None
    evidence: bool = True


@routes.post("/transfer")
@reads
@typed
def transfer(body: TransferRequest) -> TransferTagging:
    """Tag the target text through the senses of its translation, or of a text on the same topic."""
    return lexicon().transfer_senses(**msgspec.structs.asdict(body))
