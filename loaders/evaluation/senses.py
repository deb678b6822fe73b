"""Score sense taggers on gold data."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec

from kb.errors import BadInput
from kb.store.reader import Store
from kb.wsd.document import prepare
from kb.wsd.results import Target
from kb.wsd.tagger import method_named, score_document
from loaders.evaluation.gold_senses import GoldDocument, right_rows

BASELINES = ("random", "first-sense", "lesk", "extended-lesk")


class Figures(msgspec.Struct):
    """Percentages."""

    precision: float
    recall: float
    f1: float


class MethodFigures(msgspec.Struct):
    method: str
    all: Figures
    #: On the targets that have several senses, the right one among them. Every method answers these.
    ambiguous: float
    #: F1 by the part of speech that the gold data gives.
    by_pos: dict[str, float]


class SenseFigures(msgspec.Struct):
    lexicon: str
    targets: int
    ambiguous: int
    #: Targets whose right sense is not among their word's senses in the lexicon.
    unreachable: int
    methods: list[MethodFigures]


def lexicon_of_keys(store: Store, documents: Sequence[GoldDocument]) -> str:
    """The lexicon in which most keys name a synset."""
    keys = [key for document in documents for keys in document.keys for key in keys]
    found = {
        lexicon.name: sum(row in lexicon.rows for row in right_rows(store, lexicon.name, keys))
        for lexicon in store.lexicons
    }
    if not any(found.values()):
        raise BadInput(
            f"No key, such as {keys[0][:80] if keys else ''!r}, names a synset of this knowledge base. "
            "If they are FarsNet's ids, add FarsNet with `vazheh build FILE`."
        )
    return max(found, key=found.__getitem__)


def evaluate_senses(
    store: Store,
    documents: Sequence[GoldDocument],
    methods: Sequence[str],
    lexicon: str | None = None,
    given_lemmas: bool = True,
) -> SenseFigures:
    """The first sense in each reply is the answer, but `random` is scored by what it gets on average."""
    lexicon = lexicon or lexicon_of_keys(store, documents)
    taggers = {name: method_named(name) for name in methods}
    #: For each target: its part of speech, its number of senses, and whether a right one is among them.
    kinds: list[tuple[str, int, bool]] = []
    credits: defaultdict[str, list[float]] = defaultdict(list)
    for gold in documents:
        targets = gold.targets if given_lemmas else [Target(t.start, t.end) for t in gold.targets]
        document = prepare(store, gold.text, None, lexicon, targets)
        right = [right_rows(store, lexicon, keys) for keys in gold.keys]
        for name, tagger in taggers.items():
            marks = [
                [store.sense_synset[sense] in rows for sense, _ in senses]
                for senses, rows in zip(score_document(document, tagger), right, strict=True)
            ]
            credits[name] += [sum(m) / max(len(m), 1) if name == "random" else any(m[:1]) for m in marks]
        kinds += [(t.pos or "u", len(m), any(m)) for t, m in zip(gold.targets, marks, strict=True)]

    def figures(credit: list[float], chosen: list[int]) -> Figures:
        correct, answered = sum(credit[at] for at in chosen), sum(kinds[at][1] > 0 for at in chosen)
        shares = (answered, len(chosen), (answered + len(chosen)) / 2)
        return Figures(*(round(100 * correct / (total or 1), 1) for total in shares))

    everything = list(range(len(kinds)))
    ambiguous = [at for at, (_, senses, reachable) in enumerate(kinds) if senses > 1 and reachable]
    by_pos = {pos: [at for at in everything if kinds[at][0] == pos] for pos in "nvar"}
    return SenseFigures(
        lexicon,
        len(kinds),
        len(ambiguous),
        sum(not reachable for *_, reachable in kinds),
        [
            MethodFigures(
                name,
                figures(credit, everything),
                figures(credit, ambiguous).f1,
                {pos: figures(credit, chosen).f1 for pos, chosen in by_pos.items() if chosen},
            )
            for name, credit in credits.items()
        ],
    )
