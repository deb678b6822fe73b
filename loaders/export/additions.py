"""Take out of a compiled synset what other sources added to it, since those may be private."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from kb.model import Sense, Synset

#: How the compiler's note on an added definition or example starts.
_ADDED_BY = "added by "


def without_additions(synset: Synset, kept: Collection[str], merged: Sequence[Sense]) -> Synset:
    """`kept` are the sources whose additions stay. `merged` are the senses that the others state."""
    marks = [
        (name, text)
        for name, text in synset.notes
        if name.startswith(_ADDED_BY) and name.removeprefix(_ADDED_BY) not in kept
    ]
    if not (marks or merged or any(sense.source for sense in synset.senses)):
        return synset
    texts = {text for _, text in marks}
    senses = [sense for sense in synset.senses if not sense.source or sense.source in kept]
    for other in merged:
        senses = [_minus(sense, other) if sense.lemma == other.lemma else sense for sense in senses]
    return replace(
        synset,
        senses=senses,
        definition="" if synset.definition in texts else synset.definition,
        examples=tuple(text for text in synset.examples if text not in texts),
        glosses=tuple(gloss for gloss in synset.glosses if gloss[1] not in texts),
        notes=tuple(note for note in synset.notes if note not in marks),
    )


def _minus(sense: Sense, other: Sense) -> Sense:
    return replace(
        sense,
        count=max(sense.count - other.count, 0),
        pronunciation="" if sense.pronunciation == other.pronunciation else sense.pronunciation,
        variants=tuple(variant for variant in sense.variants if variant not in other.variants),
        notes=tuple(note for note in sense.notes if note not in other.notes),
    )
