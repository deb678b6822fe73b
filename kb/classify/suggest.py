"""What to label next, and labels to start from, out of the user's corpora."""

from collections.abc import Iterator

from kb.classify import examples as stored
from kb.classify.records import TRANSFER, LabelScore, NewExample, Occurrence, Suggestion, Suggestions
from kb.classify.registry import Registry
from kb.corpus.concordance import concordance
from kb.corpus.mixture import CorpusChoice, Line
from kb.corpus.stored import added_corpora
from kb.errors import BadInput
from kb.store.reader import Store
from kb.wsd.results import Target
from kb.wsd.tagger import disambiguate

#: How many sentences are ranked: by a classifier, and by the sense tagger, which is slower.
_POOL, _TAGGED_POOL = 2000, 300
#: The pool is taken from this many stretches of the corpora.
_STRETCHES = 20
#: A transferred sense that is less likely than this seeds nothing.
_SURE = 0.8


def suggest(store: Store, lemma: str, corpora: CorpusChoice, limit: int) -> Suggestions:
    registry = store.derived(Registry)
    entry = next(iter(registry.listing().by_key.get(stored.lemma_key(lemma), ())), None)
    lines = list(_unlabelled(store, lemma, corpora, max(limit, _POOL if entry else _TAGGED_POOL)))
    if entry:
        results = registry.model(entry).classify([Occurrence(x.text, x.start, x.end) for x in lines], None)
        verdicts = [(result.labels, result.guess) for result in results]
    else:
        verdicts = [(_tagged(store, line, lemma), False) for line in lines]
    found = []
    for line, (labels, guess) in zip(lines, verdicts, strict=True):
        best, second, *_ = *(label.score for label in labels), 0.0, 0.0
        certainty = 0.0 if guess else round(best - second, 6)
        found.append(
            Suggestion(
                line.text,
                line.start,
                line.end,
                lemma=lemma,
                corpus=line.corpus,
                certainty=certainty,
                labels=labels,
            )
        )
    found.sort(key=lambda suggestion: suggestion.certainty)
    return Suggestions(entry.classifier.id if entry else None, found[:limit])


def _tagged(store: Store, line: Line, lemma: str) -> list[LabelScore]:
    (token,) = disambiguate(
        store, line.text, targets=[Target(line.start, line.end, lemma)], evidence=False
    ).tokens
    return [LabelScore(sense.synset, sense.score) for sense in token.senses]


def transferred(store: Store, lemma: str, corpora: CorpusChoice, limit: int) -> list[NewExample]:
    """Occurrences in aligned pairs whose translation leaves little doubt about their sense."""
    from kb.wsd.transfer import NAME, transfer_senses

    if not any(corpus.pairs for corpus in store.derived(added_corpora).values()):
        raise BadInput("Seeding by transfer needs a parallel corpus. Add one with `vazheh corpus add`.")
    key, seeds = stored.lemma_key(lemma), list[NewExample]()
    for line in _unlabelled(store, lemma, corpora, max(2 * limit, _TAGGED_POOL), parallel=True):
        try:
            tagging = transfer_senses(
                store, line.translation or "", line.text, "aligned", top=1, evidence=False
            )
        except BadInput:
            continue  # Both sides are in one language.
        for token in tagging.tokens:
            is_word = token.start == line.start and stored.lemma_key(token.lemma) == key
            if is_word and token.method == NAME and (best := token.senses[0]).score >= _SURE:
                seeds.append(
                    NewExample(
                        line.text, line.start, line.end, label=best.synset, lemma=lemma, origin=TRANSFER
                    )
                )
        if len(seeds) == limit:
            break
    return seeds


def _unlabelled(
    store: Store, lemma: str, corpora: CorpusChoice, size: int, parallel: bool = False
) -> Iterator[Line]:
    """About `size` distinct sentences with the word, spread over the corpora."""
    key = stored.lemma_key(lemma)
    seen = {example.id for example in stored.select(store, store.derived(Registry).edits, lemma)}
    total = concordance(store, lemma, corpora, None, False, 0, 1).total or 0
    pages = [(0, size + len(seen))]
    if total > size + len(seen) and not parallel:
        pages = [
            (total * part // _STRETCHES, (size + len(seen)) // _STRETCHES + 1) for part in range(_STRETCHES)
        ]
    for offset, count in pages:
        for line in concordance(store, lemma, corpora, None, parallel, offset, count).lines:
            id = stored.OWN + stored.fingerprint(Occurrence(line.text, line.start, line.end), key)
            if id not in seen:
                seen.add(id)
                yield line
