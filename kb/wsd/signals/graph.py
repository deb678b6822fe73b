"""Graph relatedness: how much of a short walk from a sense meets one from the senses of a context word."""

from collections.abc import Iterator

from kb.graph.arrays import Ints
from kb.wsd.context import meet
from kb.wsd.signal import NO_REASON, Measure, Reason, Scene, quoted


def measure(scene: Scene) -> Measure:
    passage, index = scene.passage, scene.passage.index
    walks = index.surroundings.after(index.meanings.rows(passage.form))
    related = meet(passage, scene.surroundings, walks, len(passage.store)).related()

    def explain(candidates: Ints) -> Iterator[Reason]:
        for kinds in scene.context.strongest(related, candidates):
            words = tuple(scene.names[kind] for kind in kinds)
            yield (f"Within two relations of a sense of {quoted(words)}", words) if words else NO_REASON

    return Measure(scene.context.fit(related, floor=0.002), explain)
