"""What the steps of a translation hand on: the setting, the units of the text, and their options."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from kb.corpus.mixture import Mixture
from kb.store.reader import Store
from kb.text.analysis import Term
from kb.translate.conjugation import Finite
from kb.translate.equivalents import Listing
from kb.translate.glossaries.terminology import Entry, Terminology
from kb.translate.parallel import Frequencies, Rendering

#: A value for each option of a unit, by the feature's name.
Features = dict[str, list[float]]
#: By `signal.feature`.
Weights = Mapping[str, float]


class Setting(NamedTuple):
    """All that a request ranks with."""

    store: Store
    #: The two languages.
    source: str
    target: str
    #: The lexicon whose senses are tagged, and those whose lemmas are proposed.
    lexicon: str
    targets: frozenset[int]
    corpus: Mixture
    frequencies: Frequencies
    terminology: Terminology
    #: For sentences and single words, and for terms.
    weights: Weights
    term_weights: Weights


class Route(NamedTuple):
    """One sense of a unit, leading to one lemma."""

    sense: int
    probability: float
    listing: Listing


class Option(msgspec.Struct, gc=False, eq=False):
    """A lemma that may translate a unit."""

    key: str
    lemma: str
    pos: str
    source: str
    #: The weightiest first. A word that no lexicon links to the unit has none.
    routes: list[Route]
    #: Its probability by the senses and the order of their lemmas alone.
    mass: float = 0
    frequency: float = 0
    #: Its count in the shipped parallel text, and in the user's.
    parallel: int = 0
    own_parallel: int = 0
    #: The glossary pair that offers it.
    entry: Entry | None = None
    #: If no lexicon lists it for the unit: how it follows from a word that one does, and that word's key.
    derivation: str = ""
    base: str = ""

    @property
    def is_listed(self) -> bool:
        return bool(self.routes) and not self.derivation


class Unit(msgspec.Struct, eq=False):
    """A word, a multiword term or a compound verb."""

    term: Term
    #: Its text, folded; for a function word of several words, its lemma.
    key: str
    #: Punctuation parts a text into clauses, and no word moves out of its own.
    clause: int
    sentence: int
    pos: str
    #: With their probabilities, best first.
    senses: list[tuple[int, float]] = []
    entries: list[Entry] = []
    options: list[Option] = []
    #: The options that a fixed choice or a glossary puts first, in order.
    winners: list[Option] = []
    fixed: bool = False
    #: The lexicographer's file of its likeliest sense, such as `noun.time`.
    category: str = ""
    #: Whether the whole text is a term or a heading, and no sentence.
    in_term: bool = False
    #: Whether it is the whole text.
    is_alone: bool = False
    in_question: bool = False
    follows_comma: bool = False
    #: If it is a person's name or title, how the target writes it.
    name: str = ""
    #: Whether its spelling rules out a plural.
    is_singular: bool = False
    #: Whether it is an English gerund, or a participle after its noun: a verb that makes no clause.
    is_nonfinite: bool = False
    #: For a Persian verb that is no infinitive, its tense and person.
    finite: Finite | None = None
    #: For a function word, what stands for it here, if that is not its usual counterpart.
    counterpart: str | None = None
    #: For an English verb, whether a noun phrase follows it directly.
    has_object: bool = False
    #: In a noun phrase of several words, `head` or `modifier`.
    role: str = ""
    #: Whether it modifies the word after it, as in "party system" and not in "system of parties".
    precedes_head: bool = False
    #: The folded lemmas of the content words next to it.
    beside: list[str] = []
    #: What the shipped bilingual text has for it: by origin, and then by folded lemma.
    renderings: dict[str, dict[str, Rendering]] = {}
    #: The measures of the signals that need no other word, by signal.
    features: dict[str, Features] = {}


class Step(NamedTuple):
    """A unit's place in the target's order."""

    unit: Unit
    #: Whether it is in one noun phrase with the step before.
    bound: bool = False
    #: Whether it ends a definite object, which Persian marks with را.
    marked: bool = False
    #: A verb's auxiliaries, and the word that stands before them.
    helpers: tuple[Unit, ...] = ()
    opener: Unit | None = None
    #: For a verb, the head of its subject.
    subject: Unit | None = None
    #: The verb whose direct object it is part of.
    object_of: Unit | None = None
    #: For a preposition, the words that it may belong to, nearest first.
    governors: tuple[Unit, ...] = ()


class Ranking(NamedTuple):
    """A unit's options, best first."""

    options: list[Option]
    scores: list[float]
    #: What each signal gave each option.
    signals: Features
