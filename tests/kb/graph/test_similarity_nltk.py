"""The taxonomy measures and the hierarchy agree with NLTK on seeded samples of WordNet 3.0."""

import random
from collections import defaultdict

import pytest

from tests.support import nltk_wordnet

MEASURES = ("path", "wup", "lch", "res", "lin", "jcn")
#: restrain and inhibit are each other's hypernyms, and NLTK has no depth for them.
CYCLE = {"wn30-02422663-v", "wn30-02423762-v"}


@pytest.fixture(scope="module")
def nltk():
    return nltk_wordnet()


@pytest.fixture(scope="module")
def peer(nltk):
    """NLTK's synset for one of ours. The files' offsets are shifted by their line ends, so go by key."""
    return lambda synset: nltk.lemma_from_key(synset.senses[0].key).synset()


def above(lexicon, synset):
    return lexicon.closure(synset, "hypernym", "instance_hypernym")


@pytest.fixture(scope="module")
def by_pos(lexicon):
    groups = defaultdict(list)
    for synset in lexicon.all_synsets("wn30"):
        groups[synset.id[-1]].append(synset)
    return groups


@pytest.fixture(scope="module")
def counts(lexicon, by_pos):
    """Add-one sense counts, each added once to every ancestor, in the form that NLTK takes."""
    table = {pos: defaultdict(float) for pos in by_pos}
    for pos, synsets in by_pos.items():
        for synset in synsets:
            weight = 1 + sum(sense.count for sense in synset.senses)
            table[pos][0] += weight
            for concept in [synset, *above(lexicon, synset)]:
                table[pos][int(concept.id[5:13])] += weight
    return table


@pytest.fixture(scope="module")
def pairs(lexicon, by_pos):
    """Random pairs, and relatives, whose subsumers are deep and often tie."""
    rng, found = random.Random(5), []
    for pos, size in ("n", 400), ("v", 200), ("a", 20), ("r", 10):
        for synset in rng.sample(by_pos[pos], size):
            ancestor = rng.choice([synset, *above(lexicon, synset)])
            relative = rng.choice([ancestor, *lexicon.closure(ancestor, "hyponym", depth=2)])
            found += [(synset, rng.choice(by_pos[pos])), (ancestor, synset), (synset, relative)]
    found += [(rng.choice(by_pos["n"]), rng.choice(by_pos[pos])) for pos in "var" * 10]
    return [
        (a, b)
        for a, b in found
        if a != b and not CYCLE & {s.id for s in [a, b, *above(lexicon, a), *above(lexicon, b)]}
    ]


@pytest.mark.parametrize("measure", MEASURES)
def test_measures_agree_with_nltk(lexicon, nltk, peer, counts, pairs, measure):
    if measure == "lch":
        # NLTK finds these two heights by reading every synset, which takes it seconds.
        nltk._max_depth |= {("n", False): 19, ("v", True): 13}
        pairs = [(a, b) for a, b in pairs if a.pos == b.pos and a.pos in "nv"]
    extra = [counts] if measure in ("res", "lin", "jcn") else []
    if extra:
        pairs = [(a, b) for a, b in pairs if peer(a).pos() == peer(b).pos()]
    expected = [getattr(peer(a), f"{measure}_similarity")(peer(b), *extra) for a, b in pairs]
    assert len(expected) > 1000
    assert [lexicon.similarity(a, b, measure) for a, b in pairs] == pytest.approx(expected)
    assert lexicon.similarities(pairs, measure).scores == pytest.approx(expected)


def test_a_synset_is_wholly_like_itself_where_nltk_says_otherwise(lexicon, nltk):
    dog = lexicon.synsets("dog", pos="n")[0]
    assert nltk.synset("dog.n.01").wup_similarity(nltk.synset("dog.n.01")) < 1
    assert lexicon.similarity(dog, dog) == 1


def test_depths_paths_and_common_hypernyms_agree_with_nltk(lexicon, peer, pairs):
    for a, b in pairs[::5]:
        assert (lexicon.min_depth(a), lexicon.max_depth(a)) == (peer(a).min_depth(), peer(a).max_depth())
        paths = [list(map(peer, path)) for path in lexicon.hypernym_paths(a)]
        assert sorted(paths) == sorted(peer(a).hypernym_paths())
        common = sorted(map(peer, lexicon.lowest_common_hypernyms(a, b)))
        assert common == peer(a).lowest_common_hypernyms(peer(b))


@pytest.mark.parametrize(
    ("relation", "method"),
    [("antonym", "antonyms"), ("derivation", "derivationally_related_forms"), ("pertainym", "pertainyms")],
)
def test_sense_relations_agree_with_nltk(lexicon, nltk, peer, by_pos, relation, method):
    seen = 0
    for synset in random.Random(6).sample(by_pos["a"], 200):
        key = synset.senses[0].key
        targets = [step.target for step in lexicon.sense_relations(key, relation).relations]
        expected = {
            (x.name().replace("_", " "), x.synset()) for x in getattr(nltk.lemma_from_key(key), method)()
        }
        assert {(target.lemma, peer(lexicon.synset(target.synset))) for target in targets} == expected
        seen += len(expected)
    assert seen > 10
