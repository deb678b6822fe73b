import msgspec
from flask import Blueprint

from kb.classify.records import Classification, Classifier, Classifiers, Deleted, Occurrence, Recipe
from server.access import reads
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("classifiers", __name__, url_prefix="/api")


class ClassifiersQuery(msgspec.Struct):
    lemma: str | None = None


class ClassifyRequest(msgspec.Struct):
    targets: list[Occurrence]
    explain: bool = True


@routes.get("/classifiers")
@typed
def classifiers(query: ClassifiersQuery) -> Classifiers:
    """The classifiers of one word or of all: yours before the built-in ones, the most accurate first."""
    return lexicon().classifiers(query.lemma)


@routes.post("/classifiers")
@typed
def train(body: Recipe) -> Classifier:
    """Train a classifier on a word's examples. Without a method, cross-validation chooses one."""
    return lexicon().train(apart=True, **msgspec.structs.asdict(body))


@routes.get("/classifiers/<id>")
@typed
def classifier(id: str) -> Classifier:
    """A classifier with its accuracy, baseline and confusion matrix."""
    return lexicon().classifier(id)


@routes.delete("/classifiers/<id>")
@typed
def delete_classifier(id: str) -> Deleted:
    """Delete a classifier. Its examples stay."""
    return lexicon().delete_classifier(id)


@routes.post("/classifiers/<id>/classify")
@reads
@typed
def classify(id: str, body: ClassifyRequest) -> Classification:
    """Each target's labels with their scores, and the nearest examples or the words that weighed most."""
    return lexicon().classify(id, body.targets, explain=body.explain)
