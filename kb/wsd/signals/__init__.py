"""The signals that the default tagger adds up, in order. A new signal is one module and one line here."""

from kb.wsd.signal import Signal
from kb.wsd.signals import (
    classifier,
    collocations,
    discourse,
    frequency,
    gloss_overlap,
    graph,
    neural,
    topic,
    word_form,
)

SIGNALS: dict[str, Signal] = {
    "frequency": frequency.measure,
    "word-form": word_form.measure,
    "collocations": collocations.measure,
    "gloss-overlap": gloss_overlap.measure,
    "graph": graph.measure,
    "topic": topic.measure,
    "classifier": classifier.measure,
    "neural": neural.measure,
    # Last, because it spreads what the others found.
    "discourse": discourse.measure,
}
