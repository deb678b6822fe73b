"""How much of real text a Persian lexicon covers. docs/persian-wordnet.md defines the figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

from msgspec import Struct

from kb import KnowledgeBase
from kb.errors import SourceError
from kb.model import PERSIAN_WORDNET, WORDNET, Link, Source, Synset
from kb.text.analyzer import Analyzer
from kb.text.normalize import fold
from loaders.evaluation.conllu import read_conllu
from loaders.evaluation.parallel import Pair
from loaders.evaluation.scoring import Reference, content_words, shuffled

COUNTED_TAGS = ("NOUN", "ADJ", "ADV")


class Scores(Struct):
    """Shares run from 0 to 1, and are null where their text was not given."""

    name: str
    #: Those with a Persian lemma; a dictionary's entries count as synsets.
    synsets: int
    lemmas_per_synset: float
    #: Of the English content words, those with a Persian equivalent.
    has_equivalent: float | None
    #: Of the same words, those with an equivalent in the translation of their sentence.
    in_translation: float | None
    #: The same, against the translation of another sentence.
    chance: float | None
    #: The mean over the content words that have any.
    equivalents_per_word: float | None
    #: Of the Persian nouns, adjectives and adverbs, those whose gold lemma has a sense.
    has_sense: float | None


class Evaluation(Struct):
    content_words: int
    #: The share of them that WordNet has, which no wordnet linked to it can pass.
    in_wordnet: float | None
    persian_tokens: int
    lexicons: list[Scores]


class Bilingual:
    """A Persian lexicon's lemmas, by the WordNet synsets and English words that they are linked to."""

    def __init__(
        self, name: str, persian: Iterable[Synset], links: Iterable[Link], english: Iterable[Synset]
    ):
        self.name = name
        self.lemmas = {s.id: [sense.lemma for sense in s.senses] for s in persian if s.senses}
        headwords = {synset.id: [fold(sense.lemma) for sense in synset.senses] for synset in english}
        self.equivalents: defaultdict[str, set[str]] = defaultdict(set)
        for link in links:
            for own, other in (link.source, link.target), (link.target, link.source):
                # An inferred link is Vazheh's guess, and not the lexicon's word.
                if own in self.lemmas and link.type != "inferred":
                    for key in headwords.get(other, [other]):
                        self.equivalents[key].update(self.lemmas[own])

    @classmethod
    def from_sources(cls, name: str, sources: Sequence[Source]) -> "Bilingual":
        def synsets(lang: str) -> list[Synset]:
            return [s for x in sources for part in x.lexicons if part.info.lang == lang for s in part.synsets]

        if not (persian := synsets("fa")):
            raise SourceError(f"{name} has no Persian entries")
        return cls(name, persian, (link for source in sources for link in source.links), synsets("en"))

    @classmethod
    def bundled(cls, lexicon: KnowledgeBase) -> "Bilingual":
        store, links = lexicon.store, lexicon.store.links
        rows = store.rows(PERSIAN_WORDNET)
        linked = (Link(store.id(row), store.id(links.target[edge])) for row in rows for edge in links.of(row))
        return cls("Vazheh", map(store.record, rows), linked, ())


def evaluate_lexicons(
    lexicon: KnowledgeBase, others: Sequence[Bilingual], pairs: Sequence[Pair], gold_lemmas: Sequence[str]
) -> Evaluation:
    """Score the bundled Persian wordnet and `others`. All reach an English word's lemmas the same way."""
    sentences = [[match[0] for match in content_words(pair.en)] for pair in pairs]
    words = Counter(word for sentence in sentences for word in sentence)
    synsets = {word: [synset.id for synset in lexicon.synsets(word, lexicon=WORDNET)] for word in words}
    analyzer = lexicon.store.derived(Analyzer)
    keys = {word: {word, *synsets[word], *(found.key for found in analyzer.readings(word))} for word in words}
    references = [Reference(pair.fa) for pair in pairs]

    def score(bilingual: Bilingual) -> Scores:
        offered = {w: {x for key in keys[w] for x in bilingual.equivalents.get(key, ())} for w in words}
        sizes = [len(offered[word]) for word in words.elements()]
        known = {fold(lemma) for lemmas in bilingual.lemmas.values() for lemma in lemmas}

        def found_in(translations: Sequence[Reference]) -> float | None:
            return _mean(
                any(lemma in translation for lemma in offered[word])
                for sentence, translation in zip(sentences, translations, strict=True)
                for word in sentence
            )

        return Scores(
            bilingual.name,
            len(bilingual.lemmas),
            _mean(map(len, bilingual.lemmas.values())) or 0,
            has_equivalent=_mean(map(bool, sizes)),
            in_translation=found_in(references),
            chance=found_in(shuffled(references)) if len(references) > 1 else None,
            equivalents_per_word=_mean(filter(None, sizes)),
            has_sense=_mean(fold(lemma) in known for lemma in gold_lemmas),
        )

    in_wordnet = _mean(bool(synsets[word]) for word in words.elements())
    scores = [score(bilingual) for bilingual in (Bilingual.bundled(lexicon), *others)]
    return Evaluation(words.total(), in_wordnet, len(gold_lemmas), scores)


def read_gold_lemmas(path: Path) -> list[str]:
    """The lemma of each noun, adjective and adverb of a CoNLL-U file, which may be xz-compressed."""
    words = (word for sentence in read_conllu(path) for word in sentence)
    lemmas = [word.lemma for word in words if word.lemma and word.upos in COUNTED_TAGS]
    if not lemmas:
        raise SourceError(f"{path.name} has no lemma tagged {', '.join(COUNTED_TAGS)}")
    return lemmas


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None
