import math
import random

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array

from kb import BadInput, LimitExceeded, NotFound
from kb.graph.pagerank import DAMPING, random_walks
from kb.graph.similarity import many, vectors
from kb.graph.similarity.compare import MEASURES
from tests.support import DOG

CAT, SAG, GORBE = "wn30-02121620-n", "fa-02084071-n", "fa-02121620-n"
ANIMALS = [f"wn30-{name} hypernym wn30-animal" for name in ("dog", "cat")] + [
    "wn30-animal hypernym wn30-thing"
]
each_measure = pytest.mark.parametrize("measure", MEASURES)


def close_to(expected):
    return pytest.approx(expected, abs=2e-6)


@each_measure
def test_equivalents_score_alike_in_both_languages(mini, measure):
    english = mini.compare(DOG, CAT, measure)
    assert english.score > mini.similarity(DOG, "money", measure)
    assert not english.borrowed
    for pair in (SAG, GORBE), (SAG, CAT), (DOG, GORBE):
        found = mini.compare(*pair, measure)
        assert (found.score, found.borrowed) == (english.score, True)
    assert mini.similarity(SAG, DOG, measure) == mini.similarity(DOG, DOG, measure) >= english.score


@each_measure
def test_without_borrowing_nothing_crosses_a_link(mini, measure):
    found = mini.compare(SAG, CAT, measure, borrowed=False)
    assert (found.score, found.borrowed) == (0, False)
    assert mini.similarity(DOG, CAT, measure, borrowed=False) == mini.similarity(DOG, CAT, measure)


@each_measure
def test_words_score_as_their_best_senses_singly_and_in_bulk(mini, measure, monkeypatch):
    monkeypatch.setattr(many, "_SLICE", 50)
    monkeypatch.setitem(vectors._TILE, measure, 7)
    words = ["dogs", "شير", "bank", CAT, mini.synset(SAG)]
    found = [[mini.compare(a, b, measure) for b in words] for a in words]
    matrix = mini.similarity_matrix(words, measure=measure)
    assert np.array(matrix.scores) == close_to(np.array([[cell.score for cell in row] for row in found]))
    assert matrix.borrowed == [[cell.borrowed for cell in row] for row in found]
    senses = mini.similarity_matrix(mini.synsets("dogs"), mini.synsets("bank"), measure)
    assert found[0][2].score == close_to(np.max(senses.scores))
    assert found[0][2].score == close_to(mini.similarity(found[0][2].a.id, found[0][2].b.id, measure))


@pytest.mark.parametrize("borrowed", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_batches_equal_single_pairs_on_tangled_lexicons(tiny, seed, borrowed):
    rng = random.Random(seed)
    wordnet, other = (
        [f"{name}-{n}{pos}" for n in range(10) for pos in ("", ".v")] for name in ("wn30", "xx")
    )
    statements = [f"{rng.choice(wordnet)} hypernym {rng.choice(wordnet)}" for _ in range(22)]
    statements += [f"{rng.choice(other)} hypernym {rng.choice(other)}" for _ in range(3 + 8 * seed)]
    statements += [f"{rng.choice(other)} {kind} {rng.choice(wordnet)}" for kind in ("exact", "close") * 12]
    lexicon = tiny(*wordnet, *other, *statements)
    pairs = [(a, b) for a in lexicon.all_synsets() for b in lexicon.all_synsets()]
    for measure in MEASURES:
        sample = pairs if measure in MEASURES[:6] else rng.sample(pairs, 10)
        single = [lexicon.similarity(a, b, measure, borrowed=borrowed) for a, b in sample]
        assert lexicon.similarities(sample, measure, borrowed=borrowed).scores == close_to(single)
        assert 0 <= min(single) <= max(single) <= (1e300 if measure in ("lch", "res", "jcn") else 1)


def test_synsets_without_one_exact_link_stand_below_wordnet(tiny):
    lexicon = tiny(
        *ANIMALS,
        *("xx-sag exact wn30-dog", "xx-tazi hypernym xx-sag", "xx-pishi close wn30-cat"),
        *("xx-pet exact wn30-dog", "xx-pet exact wn30-cat", "xx-guess inferred wn30-dog"),
    )
    scores = [lexicon.similarity(word, "dog", "path") for word in ("sag", "tazi", "pet", "pishi", "guess")]
    assert scores == [1, 1 / 2, 1 / 2, 1 / 4, 0]
    assert lexicon.information_content("wn30-dog") == pytest.approx(math.log(4))
    assert lexicon.information_content("xx-tazi") == pytest.approx(math.log(8))
    assert lexicon.similarity("tazi", "dog", "ppr") > 0 == lexicon.similarity("guess", "dog", "ppr")


def test_a_lexicon_with_its_own_hierarchy_is_measured_in_it(tiny):
    own = ["xx-sag hypernym xx-gorbe", "xx-tazi hypernym xx-sag", "xx-gorbe hypernym xx-chiz"]
    lexicon = tiny(*ANIMALS, *own, "xx-sag exact wn30-dog", "xx-gorbe exact wn30-cat")
    within, across = lexicon.compare("sag", "gorbe", "path"), lexicon.compare("sag", "cat", "path")
    assert (within.score, within.borrowed, across.score, across.borrowed) == (1 / 2, False, 1 / 3, True)


@pytest.mark.parametrize("measure", MEASURES[6:])
def test_relatedness_through_a_linked_neighbour_is_borrowed(tiny, measure):
    statements = "xx-sag exact wn30-dog", "xx-pars also xx-sag"
    found = tiny(*ANIMALS, *statements, definitions={"wn30-cat": "no dog"}).compare("pars", "dog", measure)
    assert (found.score > 0, found.borrowed) == (True, True)


def test_unplaced_verbs_outside_wordnet_share_no_root(tiny):
    lexicon = tiny("wn30-go.v", "wn30-be.v", "xx-raftan.v", "xx-budan.v")
    assert lexicon.similarity("wn30-go.v", "wn30-be.v", "path") == 1 / 3
    assert lexicon.similarity("xx-raftan.v", "xx-budan.v", "path") == 0


def test_gloss_vectors_see_what_overlap_cannot(tiny):
    definitions = {"xx-a": "fork", "xx-b": "spoon", "xx-c": "cloud", "xx-table": "a fork and spoons"}
    lexicon = tiny(*definitions, "xx-fork", "xx-spoon", "xx-cloud", definitions=definitions)
    assert lexicon.similarity("xx-a", "xx-table", "lesk") > 0 == lexicon.similarity("xx-a", "xx-b", "lesk")
    assert lexicon.similarity("xx-a", "xx-b", "vector") > 0 == lexicon.similarity("xx-a", "xx-c", "vector")


def test_pagerank_agrees_with_networkx(mini):
    walk, row = mini.store.derived(random_walks)("joined"), mini.synset(DOG).row
    graph = nx.from_scipy_sparse_array(walk.transition, create_using=nx.DiGraph)
    exact = nx.pagerank(graph, DAMPING, {row: 1}, tol=1e-12, max_iter=500)
    seeds = csr_array(([1], ([0], [row])), shape=(1, len(graph)), dtype=np.float32)
    assert walk.pagerank(seeds, 1e-10).toarray()[0] == close_to([exact[node] for node in range(len(graph))])


@each_measure
def test_the_nearest_synsets_are_the_best_of_all(mini, measure):
    others = [
        s for s in mini.all_synsets("wn30") if s.id != DOG and (s.pos == "n" or measure in MEASURES[6:])
    ]
    best = sorted(mini.similarity_matrix([DOG], others, measure).scores[0], reverse=True)[:5]
    assert [synset.score for synset in mini.nearest(DOG, measure, limit=5).synsets] == close_to(best)
    across = mini.nearest(DOG, measure, to="fa", limit=30).synsets
    assert SAG in [synset.id for synset in across if synset.score == across[0].score and synset.borrowed]


@pytest.mark.parametrize("measure", ["path", "wup", "lch", "jcn"])
def test_the_simulated_root_makes_no_neighbours(mini, measure):
    assert mini.nearest("hot", measure).synsets == []
    assert all(
        x.score == mini.similarity(x.id, x.id, measure) for x in mini.nearest("hot", measure, to="fa").synsets
    )
    talk = mini.synsets("talk", pos="v")[0]
    near = mini.nearest(talk, measure, limit=1000).synsets
    assert near
    assert all(mini.lowest_common_hypernyms(talk, synset.id) for synset in near)


def test_pos_and_lexicon_restrict_a_word(mini):
    assert mini.compare("dog", "talk", pos="verb").a.pos == "v"
    assert mini.compare("سگ", "cat", lexicon="fa").b.lexicon == "wn30"
    with pytest.raises(NotFound, match="'goose' is not a synset id, nor a known word with pos r"):
        mini.similarity("goose", "dog", pos="r")


@each_measure
def test_unknown_terms_leave_holes_in_a_batch(mini, measure):
    found = mini.similarities(iter([("dog", "zzz"), ("dog", "cat"), ("", "zzz")]), measure)
    assert found.scores == [None, close_to(mini.similarity("dog", "cat", measure)), None]
    assert found.unknown == ["zzz", ""]
    assert mini.similarity_matrix(["zzz"], measure=measure).scores == [[None]]
    assert mini.similarities([], measure).scores == mini.similarity_matrix([], measure=measure).scores == []


def test_mistakes_are_named(mini):
    with pytest.raises(BadInput, match="Choose from: path, wup"):
        mini.similarity(DOG, CAT, "cosine")
    with pytest.raises(BadInput, match="Each pair"):
        mini.similarities(["ox", "ax"])
    with pytest.raises(BadInput, match="not nan"):
        mini.similarities([("dog", math.nan)])
    with pytest.raises(BadInput, match="must be lists"):
        mini.similarity_matrix("dog")


def test_work_past_the_limit_is_refused(tiny):
    lexicon = tiny(*ANIMALS, max_similarity_pairs=8)
    for call in (
        lambda: lexicon.similarities([("dog", "cat")] * 9),
        lambda: lexicon.similarity_matrix(["dog", "cat", "thing"]),
        lambda: lexicon.similarity("dog", "cat", "ppr"),
    ):
        with pytest.raises(LimitExceeded, match="max_similarity_pairs"):
            call()
