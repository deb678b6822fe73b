"""Whether a sense and its context share a topic, by word vectors computed from glosses and corpora.

The `concepts` come from WordNet and SemCor, and reach other languages through their links. Persian also has
`usage`, from the words that occur together in Persian text.
"""

from collections.abc import Iterator

import numpy as np

from kb.graph.arrays import Floats, Ints
from kb.wsd.signal import NO_REASON, Measure, Reason, Scene, quoted


def measure(scene: Scene) -> Measure:
    passage, index = scene.passage, scene.passage.index
    spaces = {"concepts": index.concepts}
    if passage.document.lexicon.lang == "fa":
        spaces["usage"] = index.usage
    features: dict[str, Floats] = {}
    related = []
    for name, space in spaces.items():
        cosines = space.synsets[passage.rows] @ space.words[passage.form].T
        # Squaring lets one close word count for more than many that are vaguely alike.
        np.square(np.maximum(cosines, 0, out=cosines), out=cosines)
        features |= {f"{name}.{reach}": fit for reach, fit in scene.context.fit(cosines, 0.005).items()}
        related.append(cosines)

    def explain(candidates: Ints) -> Iterator[Reason]:
        for kinds in scene.context.strongest(sum(related[1:], related[0]), candidates):
            words = tuple(scene.names[kind] for kind in kinds)
            yield (f"Close in topic to {quoted(words)}", words) if words else NO_REASON

    return Measure(features, explain)
