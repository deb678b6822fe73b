import math
import random
from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from kb.classify.features import Extractor
from kb.classify.methods import fit, judge
from kb.classify.records import Settings
from kb.classify.vectors import learn_columns, vectorize
from tests.examples_support import target


def problem(seed, labels=3):
    """Contexts to train on, their labels, and contexts to test, some with unknown words."""
    rng = random.Random(seed)
    contexts = [
        Counter(f"w{int(rng.gauss(4 * (n % labels), 5))}" for _ in range(rng.randint(2, 9)))
        for n in range(90)
    ]
    return contexts[:61], np.arange(61) % labels, [x + Counter(["w1", "unknown"]) for x in contexts[61:]]


def scores(method, settings, train, labels, test):
    names, vectors = learn_columns(train)
    arrays = fit(method, settings, vectors, labels, labels.max() + 1)
    return judge(method, settings, arrays, vectorize(test, {x: n for n, x in enumerate(names)})).scores


def cosine(a, b):
    return sum(a[word] * b[word] for word in a) / math.hypot(*a.values()) / math.hypot(*b.values())


@pytest.mark.parametrize(("seed", "k"), [(1, 3), (2, 1), (3, 7), (4, 100)])
def test_knn_follows_the_papers_equations(seed, k):
    train, labels, test = problem(seed)
    for context, ours in zip(test, scores("knn", Settings(k=k), train, labels, test), strict=True):
        nearest = sorted(range(len(train)), key=lambda n: -round(cosine(context, train[n]), 6))[:k]
        votes = [sum(cosine(context, train[n]) for n in nearest if labels[n] == sense) for sense in range(3)]
        assert ours == pytest.approx(np.array(votes) / sum(votes), abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_naive_bayes_follows_the_papers_equations(seed):
    train, labels, test = problem(seed)
    bags = [
        sum((x for x, label in zip(train, labels, strict=True) if label == s), Counter()) for s in range(3)
    ]
    words = set().union(*train)
    for context, ours in zip(
        test, scores("naive-bayes", Settings(smoothing=1), train, labels, test), strict=True
    ):
        joint = [
            (labels == s).mean()
            * math.prod((bag[v] + 1) / (bag.total() + len(words)) for v in context.elements() if v in words)
            for s, bag in enumerate(bags)
        ]
        assert ours == pytest.approx(np.array(joint) / sum(joint), abs=1e-5)


def test_tfidf_agrees_with_scikit_learn():
    train, labels, test = problem(5)
    peer = make_pipeline(DictVectorizer(), TfidfTransformer(norm=None), MultinomialNB(alpha=0.5))
    ours = scores("naive-bayes", Settings(tfidf=True), train, labels, test)
    assert ours == pytest.approx(peer.fit(train, labels).predict_proba(test), abs=1e-4)


@pytest.mark.parametrize("count", [2, 3])
def test_the_linear_arrays_decide_as_the_machine_does(count):
    train, labels, _ = problem(6, count)
    machine = LinearSVC(dual=True, tol=0.1, random_state=0)
    peer = make_pipeline(DictVectorizer(sparse=False), TfidfTransformer(), machine).fit(train, labels)
    ours = scores("linear", Settings(tfidf=True), train, labels, train).argmax(axis=1)
    assert ours.tolist() == peer.predict(train).tolist()


@pytest.mark.parametrize("method", ["knn", "naive-bayes", "linear"])
def test_an_unknown_context_gets_the_labels_shares(method):
    train, labels, _ = problem(7)
    found = scores(method, Settings(), train, labels, [{}, {"unknown": 1}])
    assert found == pytest.approx(np.array([[21, 20, 20]] * 2) / 61)


def test_each_setting_shapes_the_features(kb):
    def features(**settings):
        return Extractor(kb.store, Settings(**settings))(
            target("Cats saw the geese, on a bank with dogs and dogs.")
        )

    assert features(context=2) == {"goose": 1, "dog": 1}
    assert features(context=4, stem=False) == {"geese": 1, "saw": 1, "dogs": 2}
    assert features(context=2, stop_words=False) == {"a": 1, "with": 1}
    assert features(context=2, stop_words=("A", "with")) == {"on": 1, "dog": 1}
    assert {"-1:a", "-3:,", "+2:dogs", "phrase:a _ with"} <= features(collocations=True).keys()
    assert {"pos-1:determiner", "pos+2:n"} <= features(pos=True).keys()
    assert features(hypernyms=True)["hypernym:wn30-02075296-n"] == pytest.approx(0.9)
