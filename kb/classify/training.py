"""Train a classifier on a word's examples."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

import msgspec

from kb.classify.examples import lemma_key
from kb.classify.labels import tally
from kb.classify.model import pack
from kb.classify.records import Classifier, Example, Recipe, Settings, Trial
from kb.classify.registry import Entry, examples_digest
from kb.classify.validation import Candidate, Dataset, accuracy, baseline, choose, compare, cross_validate
from kb.errors import BadInput
from kb.store.reader import Store

#: With fewer, a label cannot be both trained on and tested.
MIN_PER_LABEL = 2
#: A model grows with its labels times its features. No word has this many senses.
MAX_LABELS = 100

_RICH = Settings(tfidf=True, collocations=True, pos=True, hypernyms=True)
_NAMED = {"linear": Settings(tfidf=True, collocations=True)}
#: What the automatic choice tries, the likeliest winner first.
_CANDIDATES = (
    Candidate("linear", _RICH),
    Candidate("naive-bayes", msgspec.structs.replace(_RICH, tfidf=False, smoothing=0.1)),
    Candidate("knn", msgspec.structs.replace(_RICH, k=7)),
    Candidate("naive-bayes", Settings()),
)


def candidates(recipe: Recipe) -> list[Candidate]:
    """The recipe's own settings overrule each candidate's."""
    given = {name: x for name in Settings.__struct_fields__ if (x := getattr(recipe, name)) is not None}
    usual = (
        [Candidate(recipe.method, _NAMED.get(recipe.method, Settings()))] if recipe.method else _CANDIDATES
    )
    return list(
        dict.fromkeys(Candidate(x.method, msgspec.structs.replace(x.settings, **given)) for x in usual)
    )


def check_enough(lemma: str, examples: Sequence[Example]) -> list[Example]:
    """The examples that can be trained on, or a refusal that says what is missing."""
    usable = [example for example in examples if not example.gone]
    counts = Counter(example.label for example in usable)
    if len(counts) > MAX_LABELS:
        raise BadInput(
            f"{lemma!r} has {len(counts):,} labels, and a classifier tells at most {MAX_LABELS} apart. "
            "Check that the labels name senses."
        )
    top = counts.most_common(2)
    if len(top) == 2 and top[1][1] >= MIN_PER_LABEL:
        return usable
    needs = [f"{MIN_PER_LABEL - count} more of {label!r}" for label, count in top if count < MIN_PER_LABEL]
    if len(top) < 2:
        needs.append(f"{MIN_PER_LABEL} of a second label" if top else "them with `vazheh examples add`")
    has = f"only one label, {top[0][0]!r}" if len(top) == 1 else "too few examples" if top else "no examples"
    gone = len(examples) - len(usable)
    raise BadInput(
        f"{lemma!r} has {has}. Training needs two labels with at least {MIN_PER_LABEL} examples each: "
        f"add {' and '.join(needs)}." + f" {gone:,} more are unused, as their synsets are gone." * bool(gone)
    )


def train(
    store: Store,
    recipe: Recipe,
    examples: Sequence[Example],
    analyser: str,
    *,
    built_in: bool = False,
    id: str = "",
) -> tuple[Entry, bytes]:
    """A classifier and its model. The same word, method and settings always give the same id."""
    usable = check_enough(recipe.lemma, examples)
    # The order in which examples arrived decides neither folds nor ties.
    data, tried = Dataset(store, sorted(usable, key=lambda example: example.id)), candidates(recipe)
    confusion = cross_validate(data, data.rows, partial(choose, data, tried))
    scores = compare(data, data.rows, tried) if len(tried) > 1 else []
    best = tried[scores.index(max(scores)) if scores else 0]

    identity = msgspec.json.encode([lemma_key(recipe.lemma), tried, recipe.origins, built_in])
    id = id or f"classifier-{hashlib.sha256(identity).hexdigest()[:12]}"
    labels = {x.label: x for x in tally(store, Counter((x.label, x.synset) for x in usable))}
    classifier = Classifier(
        id=id,
        lemma=usable[0].lemma,
        method=best.method,
        accuracy=accuracy(confusion),
        baseline=baseline(confusion),
        built_in=built_in,
        call=f"/api/classifiers/{id}/classify",
        settings=best.settings,
        labels=tuple(labels[name] for name in data.names),
        examples=len(usable),
        origins=dict(Counter(example.origin for example in usable).most_common()),
        confusion=confusion.tolist(),
        trials=tuple(Trial(*candidate, score) for candidate, score in zip(tried, scores, strict=False)),
        trained=None if built_in else datetime.now(UTC).isoformat(timespec="seconds"),
    )
    remembered = [example.id for example in data.examples] if best.method == "knn" else []
    blob = pack(data.fit(best, data.rows), data.features(best.settings)[0], remembered)
    version = hashlib.sha256(blob + msgspec.json.encode(data.names)).hexdigest()[:16]
    return Entry(classifier, recipe, examples_digest(usable), analyser, version), blob
