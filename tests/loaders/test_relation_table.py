import pytest

import loaders
from kb.model import Relation
from loaders.formats import read_source
from tests.support import DOG, MILK


@pytest.mark.parametrize(
    "text",
    [
        f"source,relation,target\n{DOG},Part meronym,{MILK}\n",
        "Our edges\n\nRelation;To;From\nmero_part;07844042-n;02084071-n\n",
        f"{DOG},partMeronym,{MILK}\n",
        f"{DOG},has-part,{MILK}\n",
        "02086723-n\tmero_part\t07860018-n\n",
        f"{DOG},part_meronyms,{MILK}\n",
        f"{DOG},is part holonym of,{MILK}\n",
        f"Source,Target,Type,Label\n{DOG},{MILK},Directed,hasPartMeronym\n",
    ],
)
def test_any_layout_gives_the_same_relation(tmp_path, text):
    (path := tmp_path / "edges.csv").write_text(text)
    assert read_source(path).relations == [Relation(DOG, "mero_part", MILK)]


def test_relations_can_be_walked_and_dangling_ones_are_reported_by_line(home, tmp_path):
    (path := tmp_path / "edges.csv").write_text(
        f"source,relation,target\ndog%1:05:00::,Drinks <it>,{MILK}\n{DOG},drinks,farsnet-9\n{DOG},,{MILK}\n"
    )
    with loaders.build(path, home) as lexicon:
        assert [synset.id for synset in lexicon.closure(DOG, "drinks_it")] == [MILK]
        assert lexicon.sparql(f"ASK {{ id:{DOG} vz:drinks_it id:{MILK} }}").json()["boolean"]
        assert sorted(part.where[:6] for part in lexicon.report("edges").skipped) == ["line 3", "line 4"]


def test_words_become_a_lexicon_of_their_own(home, tmp_path):
    (path := tmp_path / "breeds.csv").write_text(f"saluki,hypernym,sight hound\nsight hound,hypernym,{DOG}\n")
    with loaders.build(path, home) as lexicon:
        above = lexicon.closure(lexicon.synsets("saluki")[0], "hypernym")
        assert [synset.id for synset in above[:2]] == ["breeds-en-sight_hound", DOG]


def read(tmp_path, text):
    (path := tmp_path / "edges.csv").write_text(text)
    return read_source(path)


def test_synsets_as_nltk_prints_them_are_wordnets(tmp_path):
    source = read(
        tmp_path, "source,relation,target,weight\nSynset('dog.n.01'),hypernyms,Synset('cat.n.01'),1\n"
    )
    assert source.relations == [Relation("dog%1:05:00::", "hypernym", "cat%1:05:00::")]
    assert (source.lexicons, source.notes) == ([], (("columns not kept", "weight"),))


@pytest.mark.parametrize("ends", [("zoo-1-n", "zoo-2-n"), ("zoo-n0", "zoo-n1")])
def test_short_ids_of_a_lexicon_are_not_words(tmp_path, ends):
    source = read(tmp_path, "{},hypernym,{}\n".format(*ends))
    assert (source.relations, source.lexicons) == ([Relation(ends[0], "hypernym", ends[1])], [])


def test_a_name_with_a_number_is_a_word_among_words(tmp_path):
    [lexicon] = read(tmp_path, "covid-19,is a,disease\n").lexicons
    assert [synset.senses[0].lemma for synset in lexicon.synsets] == ["covid-19", "disease"]
