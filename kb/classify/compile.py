"""Train the classifiers that a generation holds."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from kb.classify import examples as stored
from kb.classify.labels import present_id
from kb.classify.locate import locate
from kb.classify.records import MODEL_WRITTEN, Example, Recipe
from kb.classify.registry import CONTENTS, EXAMPLES, Compiled, Entry, stand_in_key, stored_entries
from kb.classify.service import training_set
from kb.classify.training import train
from kb.edits import Edits
from kb.errors import BadInput
from kb.resources import data_path
from kb.store.reader import Store
from kb.text.normalize import fold

SENTENCES = "classifiers/examples.tsv"


def built_in_recipes(lemma: str) -> list[Recipe]:
    """Forty short sentences a sense hold few of the words of a real text, so these lean on the graph."""
    return [
        Recipe(lemma, "knn", k=7, tfidf=True, collocations=True, hypernyms=True),
        Recipe(lemma, "naive-bayes", collocations=True, hypernyms=True),
    ]


def built_in_examples(store: Store) -> Iterator[Example]:
    for line in data_path(SENTENCES).read_text("utf-8").splitlines()[1:]:
        lemma, label, marked = line.split("\t")
        (found,) = locate(store, marked, lemma)
        present = present_id(store, label)
        yield Example(
            *msgspec.structs.astuple(found),
            id=stored.BUILT_IN + stored.fingerprint(found, fold(lemma)),
            lemma=lemma,
            label=present or label,
            origin=MODEL_WRITTEN,
            synset=True,
            gone=not present,
        )


def write_classifiers(store: Store, edits: Edits, analyser: str, folder: Path) -> None:
    """A word with too few usable examples gets no built-in classifier, and a user's stays as it is."""
    examples, compiled = list(built_in_examples(store)), Compiled(analyser)
    by_lemma = defaultdict(list)
    for example in examples:
        by_lemma[example.lemma].append(example)

    def kept(entry: Entry, model: bytes) -> Entry:
        (folder / f"{entry.version}.npz").write_bytes(model)
        return entry

    for lemma, members in by_lemma.items():
        for recipe in built_in_recipes(lemma):
            with suppress(BadInput):
                compiled.built_in.append(kept(*train(store, recipe, members, analyser, built_in=True)))
    for old in stored_entries(edits):
        if old.analyser != analyser:
            chosen = training_set(old.recipe, stored.select(store, edits, old.recipe.lemma), examples)
            with suppress(BadInput):
                new = train(store, old.recipe, chosen, analyser, id=old.classifier.id)
                compiled.retrained[stand_in_key(old)] = kept(*new)
    (folder / CONTENTS).write_bytes(msgspec.json.encode(compiled))
    (folder / EXAMPLES).write_bytes(msgspec.json.encode(examples))
