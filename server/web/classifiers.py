"""The classifiers page: label sentences, train, see the accuracy, and try a sentence."""

from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Response, request

from kb import KnowledgeBase
from kb.classify.locate import locate, occurrences
from kb.classify.records import METHODS, Classifier, Label, Occurrence, Result
from kb.text.normalize import guess_lang
from server.access import reads
from server.current import lexicon
from server.web.meanings import linked_meanings
from server.web.pages import answer, render, typed_text

routes = Blueprint("classifiers_page", __name__)


class Tried(NamedTuple):
    target: Occurrence
    result: Result


@routes.route("/classifiers", methods=["GET", "POST"])
@reads
def page() -> Response:
    opened, lemma = lexicon(), request.values.get("lemma", "").strip()
    if not lemma:
        return render(
            "classifiers.html", classifiers=opened.classifiers().classifiers, twin="/api/classifiers"
        )
    labels, classifiers = _labels(opened, lemma), opened.classifiers(lemma).classifiers
    wanted, text, pasted = request.values.get("classifier"), typed_text("text"), typed_text("sentences")
    chosen = next((x for x in classifiers if x.id == wanted), classifiers[0] if classifiers else None)
    shown = [*labels, *(chosen.labels if chosen else ())]
    undefined = [x.label for x in shown if x.synset and not (x.gone or x.definition)]
    for typed in text, pasted:
        opened.limits.check("max_text_length", len(typed), "The text's length")
    return answer(
        "classifier.html",
        (lambda: _try(opened, chosen, text)) if chosen and text.strip() else None,
        lemma=lemma,
        lang=guess_lang(lemma),
        labels_offered=labels,
        meanings=linked_meanings(opened.store, undefined),
        classifiers=classifiers,
        chosen=chosen,
        methods=METHODS,
        text=text,
        pasted=pasted,
        queue=[found for line in pasted.splitlines() for found in occurrences(opened.store, line, lemma)],
        twin=f"/api/classifiers?{urlencode({'lemma': lemma})}",
    )


def _labels(opened: KnowledgeBase, lemma: str) -> list[Label]:
    """The word's senses in their own order, so that each keeps its key, and then the user's other labels."""
    synsets = opened.synsets(lemma)
    used = {label.label: label for label in opened.examples(lemma, limit=1).labels}
    senses = {
        x.id: Label(x.id, used[x.id].examples if x.id in used else 0, True, tuple(x.lemmas), x.definition)
        for x in synsets
        if x.lexicon == synsets[0].lexicon
    }
    return [*senses.values(), *(used[label] for label in sorted(used.keys() - senses.keys()))]


def _try(opened: KnowledgeBase, classifier: Classifier, text: str) -> list[Tried]:
    targets = locate(opened.store, text, classifier.lemma)
    return list(map(Tried, targets, opened.classify(classifier.id, targets).results))
