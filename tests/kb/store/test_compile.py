"""The compiler, given the miniature's bundled sources and made-up records."""

import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.graph.describe import describe
from kb.model import Addition, Lexicon, LexiconInfo, Link, Relation, Sense, Source, Synset
from kb.rdf.vocabulary import iri
from kb.resources import data_path
from kb.store.compile import compile_lexicons
from kb.store.names import free_name, safe_language, safe_relation
from kb.store.reader import PART, Store
from kb.words import look_up
from loaders import persian_wordnet, wordnet30
from tests.support import DOG, MILK


def bundled():
    return [wordnet30.read(data_path(wordnet30.FILE)), persian_wordnet.read(data_path("fa"))]


@pytest.fixture
def compiled(home, tmp_path):
    def make(*sources):
        (tmp_path / PART).mkdir()
        compile_lexicons([*bundled(), *sources], tmp_path / PART)
        return Store(tmp_path)

    return make


def wordnet(name, lang, *synsets, **parts):
    return Source(name, "test", [Lexicon(LexiconInfo(name, lang), list(synsets))], **parts)


def detail(store, name):
    return describe(store, store.require(name))


def test_a_shared_ili_id_links_and_a_proposed_or_empty_one_does_not(compiled):
    ili = next(x.ili for x in bundled()[0].lexicons[0].synsets if x.id == DOG)
    store = compiled(
        *(
            wordnet(
                lang,
                lang,
                *(Synset(f"{lang}-{x}", "n", [Sense("x")], ili=x) for x in (ili, "in", "", "i999999")),
            )
            for lang in ("de", "fr")
        )
    )
    assert (DOG, "exact") in [(x.id, x.link) for x in detail(store, f"de-{ili}").equivalents]
    assert [x.id for x in detail(store, "de-i999999").equivalents] == ["fr-i999999"]
    assert detail(store, "de-in").equivalents == detail(store, "de-").equivalents == []


def test_an_addition_joins_the_synset_under_its_own_source(compiled):
    addition = Addition("dog%1:05:00::", [Sense("doggo"), Sense("dog", variants=("dawg",))], ("good dog",))
    relation = Relation(DOG, "derivation", MILK, "doggo", "milk")
    store = compiled(Source("extra", "test", relations=[relation], additions=[addition, Addition("x-1")]))
    assert [(x.synset, x.source) for x in look_up(store, "doggo").senses] == [(DOG, "extra")]
    assert [(x.synset, x.source) for x in look_up(store, "dawg").senses] == [(DOG, "wn30")]
    dog = detail(store, DOG)
    assert (dog.examples[-1], dog.senses[-1].relations["derivation"][0].synset) == ("good dog", MILK)
    assert [part.reason for part in store.skipped("extra")] == ["no synset is named 'x-1'"]


def test_an_edge_that_two_sources_state_is_shown_once_and_kept_for_both(compiled):
    canine = "wn30-02083346-n"
    again = Source(
        "again", "test", [], [Relation(canine, "hyponym", DOG)], [Link("fa-02084071-n", DOG, "close")]
    )
    store = compiled(again)
    dog, row = detail(store, DOG), store.require(DOG)
    assert [x.source for x in dog.relations["hypernym"] if x.id == canine] == ["wn30"]
    assert [(x.link, x.source) for x in dog.equivalents] == [("exact", "fa")]
    for edges, target in (store.restated_relations, canine), (store.restated_links, "fa-02084071-n"):
        assert [(store.id(edges.target[x]), edges.source[x]) for x in edges.of(row)] == [(target, 2)]


def test_a_copy_of_both_bundled_wordnets_adds_no_synset_and_no_reversed_relation(compiled):
    english, persian = bundled()
    size = sum(len(source.lexicons[0].synsets) for source in (english, persian))
    reversed_edge = Relation(DOG, "hyponym", "wn30-02083346-n")
    copy = Source("all", "test", english.lexicons + persian.lexicons, [reversed_edge], persian.links)
    store = compiled(copy)
    assert len(store) == size
    assert [(x.name, x.copy_of) for x in store.lexicons[2:]] == [("user-wn30", "wn30"), ("user-fa", "fa")]
    assert [part.reason for part in store.skipped("all")] == ["the original states it the other way"]


def test_a_copy_adds_only_the_relations_that_its_original_lacks(compiled):
    english = bundled()[0]
    store = compiled(
        Source("copy", "test", english.lexicons, [*english.relations, Relation(DOG, "also", MILK)])
    )
    assert len(store.restated_relations.target) == len(store.restated_sense_relations.target) == 0
    assert [(x.id, x.source) for x in detail(store, DOG).relations["also"]] == [(MILK, "copy")]


def test_a_named_lexicon_keeps_its_own_sense_order(compiled):
    parts = "n", "n", "n", "v"
    synsets = [Synset(f"x-{n}", pos, [Sense("شیر", n + 1)]) for n, pos in enumerate(parts)]
    store = compiled(wordnet("x", "fa", *synsets, links=[Link("x-2", MILK), Link("x-3", "fa" + MILK[4:])]))
    ids = [synset.id for synset in synsets]
    for word in "شیر", "شیرها":
        found = [x.synset for x in look_up(store, word, lexicon="x").senses]
        assert found == ids[: len(found)] and len(found) > 2
    assert next(x.synset for x in look_up(store, "شیر").senses if x.lexicon == "x") == "x-2"


def test_a_wordnet_that_only_shares_concepts_or_lemmas_is_no_copy(compiled):
    lemmas = next(x.senses for x in bundled()[1].lexicons[0].synsets if x.id == "fa-02084071-n")
    store = compiled(
        wordnet("vets", "en", Synset("vets-02084071-n", "n", [Sense("dog")], "a patient that barks")),
        wordnet("pets", "fa", Synset("pets-02084071-n", "n", lemmas)),
    )
    assert [(x.copy_of, x.synsets) for x in store.lexicons[2:]] == [("", 1), ("", 1)]


def test_a_source_cannot_take_over_other_names_or_break_an_iri(compiled):
    synset = Synset(DOG, "?", [Sense("x", key="milk", count=10**12)], ili="i1> <x", glosses=(("a b", "x"),))
    lexicon = Lexicon(LexiconInfo("a/b", 'en"^^'), [synset])
    store = compiled(Source("odd", "test", [lexicon], [Relation(DOG, "a> <b", MILK)], redirects={MILK: DOG}))
    odd = detail(store, f"a-b-{DOG}")
    assert (odd.lang, odd.pos, odd.ili, odd.glosses, list(odd.relations)) == (
        "und",
        "u",
        None,
        {"und": "x"},
        ["a_b"],
    )
    assert (store.id(store.require(MILK)), store.row("milk")) == (MILK, None)


@given(st.text())
def test_any_text_gives_names_that_turtle_accepts(text):
    name = free_name(text)
    assert "/" not in name
    assert not name.startswith(".")
    statement = f'<{iri(name)}> x:{safe_relation(text)} "x"@{safe_language(text)}.'
    assert len(list(ox.parse(f"@prefix x: <urn:x:>. {statement}", ox.RdfFormat.TURTLE))) == 1
