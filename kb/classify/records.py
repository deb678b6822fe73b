"""What the example and classifier functions take and give. A look-up imports this, so it stays light."""

from typing import Annotated, Literal

import msgspec

Method = Literal["knn", "naive-bayes", "linear"]
METHODS: tuple[Method, ...] = ("knn", "naive-bayes", "linear")
#: The origin of what a user labels, and that of the built-in examples.
USER, MODEL_WRITTEN = "user", "model-written"
#: Origins whose labels were seeded by a program. They never replace a label from elsewhere.
TRANSFER, SEMCOR = "transfer", "semcor"


class Occurrence(msgspec.Struct, gc=False):
    """A word in a text. Offsets count code points."""

    text: str
    start: int
    end: int


class NewExample(Occurrence, kw_only=True):
    #: A synset id, a sense key, or free text.
    label: str
    #: Found from the marked word if it is not given.
    lemma: str = ""
    origin: str = USER


class Example(Occurrence, kw_only=True):
    id: str
    lemma: str
    label: str
    origin: str
    #: Whether the label is a synset's id.
    synset: bool
    #: Its synset is not in the knowledge base, so training leaves it out.
    gone: bool = False


class Added(msgspec.Struct):
    added: int
    #: Occurrences that were stored already, and now have another label.
    relabelled: int
    unchanged: int
    #: One for each example that was sent.
    ids: list[str]


class Deleted(msgspec.Struct):
    deleted: int


class Label(msgspec.Struct, frozen=True):
    label: str
    examples: int
    synset: bool
    #: A synset's lemmas and definition.
    lemmas: tuple[str, ...] = ()
    definition: str = ""
    gone: bool = False


class Examples(msgspec.Struct):
    examples: list[Example]
    total: int
    #: The offset of the next page, if there is one.
    next: int | None
    #: Of all pages; filled when one lemma is asked for.
    labels: list[Label]


class Settings(msgspec.Struct, frozen=True):
    """The defaults are the plain methods of Hamidi, Borji and Shiry Ghidary."""

    #: How many words count, half on each side of the target.
    context: int = 40
    stem: bool = True
    #: Whether to drop function words, or else the words to drop.
    stop_words: bool | tuple[str, ...] = True
    k: int = 3
    #: What Naive Bayes adds to every count.
    smoothing: float = 0.5
    tfidf: bool = False
    collocations: bool = False
    pos: bool = False
    hypernyms: bool = False


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What to train. A setting that is absent has the method's default, or is chosen with the method."""

    lemma: str
    method: Method | None = None
    #: Train on the examples of these origins only.
    origins: tuple[str, ...] | None = None
    context: Annotated[int, msgspec.Meta(ge=2, le=1000)] | None = None
    stem: bool | None = None
    stop_words: bool | tuple[str, ...] | None = None
    k: Annotated[int, msgspec.Meta(ge=1, le=100)] | None = None
    smoothing: Annotated[float, msgspec.Meta(ge=1e-6, le=1000)] | None = None
    tfidf: bool | None = None
    collocations: bool | None = None
    pos: bool | None = None
    hypernyms: bool | None = None


class Trial(msgspec.Struct, frozen=True):
    """A candidate of the automatic choice. The winner's accuracy here is flattered by its having won."""

    method: Method
    settings: Settings
    accuracy: float


class ClassifierSummary(msgspec.Struct, frozen=True):
    id: str
    lemma: str
    method: Method
    #: Cross-validated, from 0 to 1.
    accuracy: float
    #: The accuracy of always giving the most frequent label.
    baseline: float
    built_in: bool
    #: The path to POST targets to.
    call: str


class Classifier(ClassifierSummary, frozen=True):
    settings: Settings
    labels: tuple[Label, ...]
    examples: int
    origins: dict[str, int]
    #: Held-out examples by true label (rows) and predicted label, in the order of `labels`.
    confusion: list[list[int]]
    #: Empty if the method was named.
    trials: tuple[Trial, ...] = ()
    #: In ISO 8601; absent for a built-in one.
    trained: str | None = None
    #: Whether its examples have changed since it was trained.
    stale: bool = False


class Classifiers(msgspec.Struct):
    classifiers: list[Classifier]


class LabelScore(msgspec.Struct, gc=False):
    label: str
    score: float


class Clue(msgspec.Struct, gc=False):
    """A feature of the context that speaks for the best label."""

    kind: str
    word: str
    #: What it adds to the best label's lead over the second.
    weight: float


class Neighbour(Occurrence, kw_only=True):
    """A similar example. Its text is empty if it has been deleted since."""

    id: str
    label: str
    similarity: float


class Result(msgspec.Struct, gc=False):
    #: Best first; the scores add up to 1.
    labels: list[LabelScore]
    #: The classifier has seen nothing of this context, and falls back on how common each label is.
    guess: bool
    #: The reasons of Naive Bayes and the linear classifier, and those of k-NN.
    words: list[Clue]
    neighbours: list[Neighbour]


class Classification(msgspec.Struct):
    classifier: str
    results: list[Result]


class Suggestion(Occurrence, kw_only=True):
    lemma: str
    corpus: str
    #: The best label's lead over the second, from 0 to 1.
    certainty: float
    labels: list[LabelScore]


class Suggestions(msgspec.Struct):
    #: The classifier that ranked them; without one, the sense tagger did.
    classifier: str | None
    suggestions: list[Suggestion]
