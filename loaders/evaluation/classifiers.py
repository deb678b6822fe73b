"""The experiments of Hamidi, Borji and Shiry Ghidary on any examples, and a test on real occurrences.

Their contexts grew by joining examples of the same sense, which tells the label. Here a context ends with
its own text.
"""

import lzma
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np

from kb import KnowledgeBase
from kb.classify.records import Example, Method, Occurrence, Recipe, Settings
from kb.classify.training import check_enough, train
from kb.classify.validation import MAX_HELD_OUT, Candidate, Dataset, accuracy, baseline, cross_validate
from kb.errors import SourceError
from kb.graph.arrays import Ints
from kb.store.reader import Store
from kb.text.normalize import fold
from kb.text.tokens import tokenize

CONTEXTS = (4, 6, 8, 10, 20, 30, 40)
SPLITS, BAYES_FOLDS = 5, 10


class Run(msgspec.Struct):
    method: Method
    stem: bool
    context: int
    accuracy: float
    confusion: list[list[int]]


class WordFigures(msgspec.Struct):
    lemma: str
    examples: int
    labels: list[str]
    baseline: float
    runs: list[Run]
    #: The accuracy of the automatic choice on folds that played no part in it, and what it chose in the end.
    automatic: float
    chosen: Method


class Experiments(msgspec.Struct):
    words: list[WordFigures]


class Trial(msgspec.Struct):
    lemma: str
    classifier: str
    method: Method
    occurrences: int
    accuracy: float
    #: The share of the most frequent sense among these occurrences.
    baseline: float


class Trials(msgspec.Struct):
    trials: list[Trial]


def run_experiments(store: Store, examples: Sequence[Example]) -> Experiments:
    by_word: defaultdict[str, dict[str, Example]] = defaultdict(dict)
    for example in examples:
        by_word[fold(example.lemma)][example.id] = example
    sets = [[members[id] for id in sorted(members)] for members in by_word.values()]
    return Experiments([_word(store, usable) for usable in [check_enough(x[0].lemma, x) for x in sets]])


def _word(store: Store, examples: list[Example]) -> WordFigures:
    data, lemma, runs = Dataset(store, examples), examples[0].lemma, []
    for stem in True, False:
        for context in CONTEXTS:
            for method, confusion in _experiments(data, Settings(context, stem)):
                runs.append(Run(method, stem, context, accuracy(confusion), confusion.tolist()))
            data.forget_features()
    chosen = train(store, Recipe(lemma), examples, "")[0].classifier
    most_frequent = baseline(np.diag(np.bincount(data.labels)))
    return WordFigures(lemma, len(examples), data.names, most_frequent, runs, chosen.accuracy, chosen.method)


def _experiments(data: Dataset, settings: Settings) -> Iterator[tuple[Method, Ints]]:
    """k-NN on random splits of 3/5 to 2/5, and Naive Bayes in ten folds."""
    confusion = np.zeros((len(data.names),) * 2, int)
    for seed in range(SPLITS):
        held_out = data.folds(data.rows, 5, seed) % 2 == 1
        test = data.rows[held_out][:MAX_HELD_OUT]
        confusion += data.confusion(Candidate("knn", settings), data.rows[~held_out], test)
    yield "knn", confusion
    yield (
        "naive-bayes",
        cross_validate(data, data.rows, lambda _: Candidate("naive-bayes", settings), BAYES_FOLDS),
    )


def try_classifiers(kb: KnowledgeBase, labelled: Path, texts: Path) -> Trials:
    """Score every classifier on the occurrences that have its labels."""
    occurrences, trials = list(read_occurrences(labelled, texts)), []
    for classifier in kb.classifiers().classifiers:
        names = [label.label for label in classifier.labels]
        if tested := [(target, label) for target, label in occurrences if label in names]:
            results = kb.classify(classifier.id, [target for target, _ in tested], explain=False).results
            confusion = np.zeros((len(names),) * 2, int)
            for (_, label), result in zip(tested, results, strict=True):
                confusion[names.index(label), names.index(result.labels[0].label)] += 1
            figures = len(tested), accuracy(confusion), baseline(confusion)
            trials.append(Trial(classifier.lemma, classifier.id, classifier.method, *figures))
    return Trials(sorted(trials, key=lambda trial: (trial.method, trial.lemma)))


def read_occurrences(labelled: Path, texts: Path) -> Iterator[tuple[Occurrence, str]]:
    """Rows of file, line, offset and label. A file is xz text, or xz JSON Lines with a `text` field."""
    wanted: defaultdict[str, defaultdict[int, list[tuple[int, str]]]] = defaultdict(lambda: defaultdict(list))
    try:
        for row in labelled.read_text("utf-8").splitlines()[1:]:
            name, number, offset, label = row.split("\t")
            wanted[name][int(number)].append((int(offset), label))
        for name, lines in wanted.items():
            with lzma.open(texts / name, "rt", encoding="utf-8", newline="\n") as file:
                for at, line in enumerate(file, 1):
                    for start, label in lines.get(at, ()):
                        text = msgspec.json.decode(line)["text"] if ".jsonl" in name else line
                        yield Occurrence(text, start, start + tokenize(text[start:][:100])[0].end), label
    except (ValueError, LookupError, EOFError, lzma.LZMAError) as error:
        raise SourceError(
            f"{labelled.name} must have rows of file, line, offset and label that fit {texts}: {error}"
        ) from None
