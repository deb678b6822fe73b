"""What a translation request may fix, and what its reply holds."""

import msgspec

from kb.corpus.mixture import Line, RawCounts


class Choice(msgspec.Struct, forbid_unknown_fields=True):
    """The translator's own word for the token that starts at an offset. It need not be a candidate."""

    start: int
    lemma: str


class WordPair(msgspec.Struct):
    """How often y follows x in the chosen corpora."""

    x: str
    y: str
    f_x: int
    f_y: int
    f_xy: int
    n: int
    #: None where the corpora never have the pair.
    mi: float | None
    #: Where several corpora are mixed, the counts above are weighted, and these are each one's own.
    corpora: list[RawCounts]


class CandidateEvidence(msgspec.Struct):
    #: What each signal adds to its log-odds, against the mean of the token's candidates.
    signals: dict[str, float]
    #: Its count in the chosen corpora.
    frequency: int
    #: How often parallel text translates the token with it.
    parallel: int
    #: Its counts with the words chosen before and after it.
    pairs: list[WordPair]
    #: Says so when the corpora had nothing to offer; otherwise empty.
    note: str
    #: From the user's corpora.
    sentences: list[Line]


class Candidate(msgspec.Struct):
    lemma: str
    #: The target's synset; None for a saved pair, a word from parallel text, or the translator's own.
    synset: str | None
    #: The sense of the token that it renders best.
    source_synset: str | None
    pos: str
    #: In the target language where there is one.
    gloss: str
    register: str
    #: The source, glossary or corpus that offers it.
    source: str
    #: The glossary that puts it ahead of the others.
    glossary: str | None
    score: float
    evidence: CandidateEvidence


class SenseMember(msgspec.Struct):
    #: Its place in the token's `candidates`.
    candidate: int
    lemma: str
    register: str
    source: str


class SenseGroup(msgspec.Struct):
    """One sense of a token, with the candidates that render it. A candidate may be in several."""

    #: None for the group of the candidates that belong to no sense.
    synset: str | None
    pos: str
    lemmas: list[str]
    definition: str
    #: The definition in the target language, or empty.
    gloss: str
    #: The tagger's probability.
    score: float
    members: list[SenseMember]


class TranslatedToken(msgspec.Struct):
    text: str
    start: int
    end: int
    #: Where the parts of a compound or phrasal verb are apart, the offsets of each.
    parts: tuple[tuple[int, int], ...]
    lemma: str
    pos: str
    #: A function word, which gets its usual counterpart and no candidates.
    stop: bool
    #: Whether nothing offers an equivalent for this word, which then passes through.
    unknown: bool
    #: Whether the request fixed its first candidate.
    fixed: bool
    #: What stands for it in the phrase.
    form: str
    candidates: list[Candidate]
    #: In the order of their best candidates.
    senses: list[SenseGroup]


class Translation(msgspec.Struct):
    source: str
    target: str
    method: str
    phrase: str
    tokens: list[TranslatedToken]
    #: The weight of each corpus that was counted.
    corpora: dict[str, float]
    #: Those that were consulted, in order.
    glossaries: list[str]
