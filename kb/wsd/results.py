"""What a tagger is asked, and what it answers."""

import msgspec


class Target(msgspec.Struct, gc=False):
    """A span to tag. Its lemma and part of speech are found if they are not given."""

    start: int
    end: int
    lemma: str | None = None
    pos: str | None = None


class Evidence(msgspec.Struct, gc=False, omit_defaults=True):
    """One reason for a sense."""

    signal: str
    #: The reason as a sentence.
    text: str
    #: What it adds to the sense: log-odds over the word's average sense, or Lesk's overlap.
    weight: float
    #: The words that it rests on.
    words: tuple[str, ...] = ()


class TaggedSense(msgspec.Struct, gc=False):
    synset: str
    score: float
    lemma: str
    pos: str
    definition: str
    evidence: list[Evidence]
    #: Its WordNet sense key, if it has one.
    key: str = ""
    #: Whether its score equals the best one, in a token where several do.
    tied: bool = False


class TaggedToken(msgspec.Struct, gc=False):
    text: str
    start: int
    end: int
    lemma: str
    pos: str
    #: Its number in `Tagging.sentences`.
    sentence: int
    #: What chose its sense; empty if nothing did.
    method: str
    #: Best first. A function word or an unknown word has none.
    senses: list[TaggedSense]
    #: The offsets of each part of a verb whose parts are apart.
    parts: tuple[tuple[int, int], ...] = ()


class Tagging(msgspec.Struct, gc=False):
    lang: str
    lexicon: str
    method: str
    #: The start and end of each sentence.
    sentences: list[tuple[int, int]]
    tokens: list[TaggedToken]


class SourceTag(msgspec.Struct, gc=False):
    """A sense that another tagger gave to a span of the source text."""

    #: A sense key, `word#pos#n` or a synset id.
    sense: str
    start: int
    end: int


#: How a text may relate to its counterpart.
MODES = ("aligned", "comparable")


class TransferTagging(Tagging):
    mode: str
