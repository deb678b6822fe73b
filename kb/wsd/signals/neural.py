"""How close a pretrained encoder finds a word in its sentence to a sense's lemmas, gloss and examples."""

import re
from collections.abc import Iterator

import numpy as np

from kb.graph.arrays import Ints
from kb.graph.transfer import linked
from kb.store.reader import Store
from kb.wsd.encoder import Marked, chosen_encoder
from kb.wsd.passage import Passage
from kb.wsd.signal import Measure, Reason, Scene

#: Within the knowledge base's folder, since the vectors of a licensed lexicon are as private as it is.
CACHE = "cache/encoder.sqlite"
#: A longer sentence is read in overlapping windows of this many characters, which small encoders can take.
_WINDOW = 360


def measure(scene: Scene) -> Measure:
    passage, store, encoder = scene.passage, scene.passage.store, chosen_encoder()
    ambiguous = np.flatnonzero(passage.size[passage.owner] > 1)
    cosines = np.zeros((4, len(passage.sense)))
    if len(ambiguous):
        rows, row_of = np.unique(passage.row[ambiguous], return_inverse=True)
        cache = store.generation.parent.parent / CACHE
        senses = np.array(encoder.cached([_gloss(store, row) for row in rows.tolist()], cache))[row_of]
        targets, target_of = np.unique(passage.owner[ambiguous], return_inverse=True)
        sentences, places = _sentences(passage, targets)
        encoded = encoder.encode(sentences)
        # The sentence meets the whole gloss, and the word each of the gloss's three groups.
        uses = np.array([encoded[number][[0, group, group, group]] for number, group in places])
        cosines[:, ambiguous] = np.einsum("ijk,ijk->ji", senses, uses[target_of])
    sentence, lemmas, definition, examples = cosines

    def explain(candidates: Ints) -> Iterator[Reason]:
        for cosine in definition[candidates].tolist():
            yield f"The encoder finds this use of the word close to its gloss (cosine {cosine:.2f})", ()

    features = {"sentence": sentence, "lemmas": lemmas, "definition": definition}
    return Measure(features | {"examples": np.where(examples != 0, examples - lemmas, 0)}, explain)


def _gloss(store: Store, row: int) -> Marked:
    """Marks the lemmas, the whole gloss, and their uses in examples. An equivalent may lend a definition."""
    record, lemmas = store.record(row), store.lemmas(row)
    definitions = (store.record(link.row).definition for link in linked(store, row))
    head = ", ".join(lemmas[:4])
    gloss = f"{head}: {record.definition or next(filter(None, definitions), '')}."
    text = gloss + "".join(f" {example.rstrip('.')}." for example in record.examples[:3])
    stems = "|".join(re.escape(lemma[: max(3, len(lemma) - 2)]) for lemma in lemmas)
    uses = re.compile(rf"\b(?:{stems})\w*", re.IGNORECASE).finditer(text, len(gloss))
    return Marked(text, [[(0, len(head))], [(0, len(gloss))], [use.span() for use in uses]])


def _sentences(passage: Passage, targets: Ints) -> tuple[list[Marked], list[tuple[int, int]]]:
    """The sentences of some targets; and for each target, its sentence and its vector's row in that."""
    document = passage.document
    numbers: dict[tuple[int, int], int] = {}
    sentences: list[tuple[str, list[list[tuple[int, int]]]]] = []
    places = []
    for at in passage.target[targets].tolist():
        word = passage.words[at]
        start, end = document.sentences[max(0, passage.sentence[at] - 1)]
        if end - start > _WINDOW:
            step = _WINDOW // 3
            start += max(0, (word.start - start) // step - 1) * step
            end = min(end, start + _WINDOW)
        start, end = min(start, word.start), max(end, word.end)
        text = document.text[start:end]
        start += len(text) - len(text.lstrip())
        number = numbers.setdefault((start, end), len(numbers))
        if number == len(sentences):
            sentences.append((text.strip(), []))
        groups = sentences[number][1]
        groups.append([(a - start, b - start) for a, b in word.parts or [(word.start, word.end)]])
        places.append((number, len(groups)))
    return [Marked(*sentence) for sentence in sentences], places
