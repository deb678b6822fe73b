"""How often a word's first choice is in the human translation of its sentence."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from kb.model import Source
from kb.store.reader import Store
from kb.text.analysis import analyze
from kb.text.analyzer import Analyzer
from kb.text.normalize import fold
from kb.text.tokens import tokenize
from loaders.evaluation.parallel import Pair
from loaders.evaluation.scoring import Reference, content_words, shuffled
from loaders.evaluation.systems import System, run_all

#: For each sentence, the first choice for each of its words; empty for a word that has none.
Choices = list[list[str]]


class FirstChoiceScores(Struct):
    name: str
    in_translation: float
    #: The same, against the translation of another sentence.
    chance: float


class FirstChoices(Struct):
    sentences: int
    words: int
    systems: list[FirstChoiceScores]


def into_persian(
    chosen: Sequence[System], pairs: Sequence[Pair], dictionaries: Mapping[str, Source]
) -> FirstChoices:
    analyzer = chosen[0].setting.store.derived(Analyzer)
    words = [content_words(pair.en) for pair in pairs]
    choices: dict[str, Choices] = {}
    for name, source in dictionaries.items():
        first = _first_equivalents(source)
        choices[name] = [
            [
                next(
                    (
                        first[key]
                        for key in (word[0], *(r.key for r in analyzer.readings(word[0])))
                        if key in first
                    ),
                    "",
                )
                for word in sentence
            ]
            for sentence in words
        ]
    offsets = [[word.start() for word in sentence] for sentence in words]
    choices |= _choices(chosen, [pair.en for pair in pairs], offsets)
    return _scores(choices, [Reference(pair.fa) for pair in pairs])


def into_english(chosen: Sequence[System], pairs: Sequence[Pair]) -> FirstChoices:
    """The words are the terms of the analysis that are no function words, numbers or Latin names."""
    store = chosen[0].setting.store
    offsets = [
        [
            term.start
            for term in analyze(store, pair.fa, "fa").tokens
            if term.pos in "nvaru" and not (term.stop or term.text.isascii())
        ]
        for pair in pairs
    ]
    choices = _choices(chosen, [pair.fa for pair in pairs], offsets)
    return _scores(choices, [_English(store, pair.en) for pair in pairs])


class _English:
    """An English sentence, which holds a lemma if it has a form of each of its words."""

    def __init__(self, store: Store, text: str) -> None:
        analyzer, words = store.derived(Analyzer), [token.text for token in tokenize(text)]
        keys = {reading.key for word in words for reading in analyzer.readings(word)}
        self._words = {word for key in (*keys, *map(fold, words)) for word in key.split()}

    def __contains__(self, lemma: object) -> bool:
        return self._words.issuperset(fold(str(lemma)).split())


def _first_equivalents(source: Source) -> dict[str, str]:
    """By English headword, the first Persian term of its first entry."""
    synsets = {lexicon.info.lang: {s.id: s for s in lexicon.synsets} for lexicon in source.lexicons}
    english, persian, first = synsets.get("en", {}), synsets.get("fa", {}), dict[str, str]()
    for link in source.links:
        if link.source in english and link.target in persian:
            for sense in english[link.source].senses:
                first.setdefault(fold(sense.lemma), persian[link.target].senses[0].lemma)
    return first


def _choices(chosen: Sequence[System], texts: Iterable[str], offsets: list[list[int]]) -> dict[str, Choices]:
    choices: dict[str, Choices] = {system.name: [] for system in chosen}
    for text, starts in zip(texts, offsets, strict=True):
        for system, output in zip(chosen, run_all(chosen, text), strict=True):
            choices[system.name].append([next(iter(output.lemmas_at(start)), "") for start in starts])
    return choices


def _scores(
    choices: dict[str, Choices], references: Sequence[Reference] | Sequence[_English]
) -> FirstChoices:
    words = sum(map(len, next(iter(choices.values()))))

    def share(lemmas: Choices, translations: Sequence[Reference | _English]) -> float:
        found = (
            x in text for sentence, text in zip(lemmas, translations, strict=True) for x in sentence if x
        )
        return sum(found) / (words or 1)

    others: list[Reference | _English] = shuffled(references)
    systems = [FirstChoiceScores(name, share(x, references), share(x, others)) for name, x in choices.items()]
    return FirstChoices(len(references), words, systems)
