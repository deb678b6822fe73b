import lzma
import re
from collections import Counter

import pytest

from kb.relations import INVERSE
from loaders.princeton import POINTERS, split_gloss
from tests.support import nltk_wordnet, shared


@pytest.fixture(scope="module")
def nltk():
    return nltk_wordnet()


def our_id(pos, offset):
    return f"wn30-{offset:08}-{pos.replace('s', 'a')}"


def pointers(synset):
    return {(POINTERS[symbol], our_id(*end)) for symbol, ends in synset._pointers.items() for end in ends}


def letters(*texts):
    return Counter(re.sub(r"[\W_]+", "", "".join(texts)))


def test_every_synset_equals_nltks(lexicon, nltk):
    store, seen, same_definition = lexicon.store, 0, 0
    for theirs in nltk.all_synsets():
        row = store.require(our_id(theirs.pos(), theirs.offset()))
        ours, seen = store.record(row), seen + 1
        assert store.lemmas(row) == [name.replace("_", " ") for name in theirs.lemma_names()]
        # Lemmas that differ only in case share one key in the sense index; NLTK makes up a second.
        keys = {sense.key for sense in ours.senses}
        assert keys <= {lemma.key() for lemma in theirs.lemmas()}
        assert len(keys) == len({name.lower() for name in theirs.lemma_names()})
        assert ours.category == theirs.lexname()

        # NLTK takes every quoted phrase for an example, so a few glosses split elsewhere. Nothing is lost.
        same_definition += ours.definition == theirs.definition()
        lost = letters(theirs.definition(), *theirs.examples()) - letters(ours.definition, *ours.examples)
        assert not lost - letters("e.g."), ours

        edges = store.relations
        relations = {(store.relation_names[edges.type[e]], store.id(edges.target[e])) for e in edges.of(row)}
        assert relations >= pointers(theirs)
        for name, target in relations - pointers(theirs):  # We add the inverses that the files lack.
            other = nltk.synset_from_pos_and_offset(target[-1], int(target[5:13]))
            assert (INVERSE[name], ours.id) in pointers(other)

        edges, first = store.sense_relations, store.first_sense
        between_senses = {
            (ours.senses[sense - first[row]].lemma, store.relation_names[edges.type[e]], edges.target[e])
            for sense in range(first[row], first[row + 1])
            for e in edges.of(sense)
        }
        assert between_senses == {
            (lemma.replace("_", " "), POINTERS[symbol], first[store.require(our_id(pos, offset))] + place)
            for (lemma, symbol), targets in theirs._lemma_pointers.items()
            for pos, offset, place in targets
        }
    assert seen == len(lexicon.all_synsets("wn30")) == 117_659
    assert same_definition / seen > 0.99


def test_every_words_senses_are_in_wordnets_order(lexicon, nltk):
    for lemma, by_pos in nltk._lemma_pos_offset_map.items():
        for pos, offsets in by_pos.items():
            if pos != "s":
                found = [synset.id for synset in lexicon.synsets(lemma, pos, lexicon="wn30")]
                assert found[: len(offsets)] == [our_id(pos, offset) for offset in offsets], lemma


def test_every_sense_key_round_trips(lexicon):
    for synset in lexicon.all_synsets("wn30"):
        for sense in synset.senses:
            assert lexicon.synset(sense.key) == synset


def test_both_forms_of_a_satellites_key_name_it(lexicon):
    assert lexicon.synset("first%5:00:00:ordinal:00") == lexicon.synset("first%3:00:00:ordinal:00")


def test_counts_are_those_of_the_sense_index(lexicon):
    assert lexicon.lookup("dog").senses[0].count == 42


def test_ili_ids_equal_the_published_map(lexicon):
    with lzma.open(shared("data/wordnets/ili-map-pwn30.tab.xz"), "rt") as file:
        published = {f"wn30-{offset.replace('s', 'a')}": ili for ili, offset in map(str.split, file)}
    assert {synset.id: synset.ili for synset in lexicon.all_synsets("wn30")} == published


def test_a_quoted_phrase_stays_in_its_definition(lexicon):
    stride = lexicon.synsets("stride", "n")[2]
    assert stride.definition.endswith('"make strides")')
    assert len(stride.examples) == 1


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [
        ("a pet; it barks", ("a pet; it barks", ())),
        ('a pet: "one"; "two; three"', ("a pet", ("one", "two; three"))),
        ('to fold, "Fold the map"', ("to fold", ("Fold the map",))),
        ('a pet; "one"; (slang)', ("a pet; (slang)", ("one",))),
        ('a pet; "no end', ("a pet", ("no end",))),
        ('a pet; "one"; no start"', ("a pet", ("one", "no start"))),
    ],
)
def test_glosses_split(gloss, expected):
    assert split_gloss(gloss) == expected
