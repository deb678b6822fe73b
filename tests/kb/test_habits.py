"""What users of NLTK and `wn` try first."""

import copy

import pytest

import loaders
from kb import BadInput, KnowledgeBase
from tests.corpus_support import write
from tests.support import DOG, MILK


def test_synsets_are_equal_and_sorted_by_id_across_builds(home, tmp_path):
    before = KnowledgeBase.open(home)
    with loaders.build(write(tmp_path / "terms.csv", ["en,fa", "dog,هاپو"]), home) as after:
        dog, milk = before.synset(DOG), after.synset(MILK)
        assert {dog, milk} == {after.synset(DOG), before.synset(MILK)}
        assert dog != milk and dog != DOG
        assert sorted(copy.deepcopy([milk, dog])) == [dog, milk]


def test_an_offset_and_its_letter_name_a_wordnet_synset(home):
    assert KnowledgeBase.open(home).synset(DOG.removeprefix("wn30-")).id == DOG


def test_one_synset_is_a_graph_of_one_node(home):
    assert list(KnowledgeBase.open(home).to_networkx(DOG)) == [DOG]


@pytest.mark.parametrize("method", ["analyze", "disambiguate", "translate"])
def test_a_list_of_words_is_no_text(home, method):
    with pytest.raises(BadInput, match="one string, not as a list"):
        getattr(KnowledgeBase.open(home), method)(["I", "went"])


@pytest.mark.parametrize("query", ["ASK {}", f"DESCRIBE id:{DOG}"])
def test_only_a_select_has_rows(home, query):
    with KnowledgeBase.open(home) as lexicon, pytest.raises(BadInput, match="Only a SELECT"):
        lexicon.sparql(query).rows()


def test_a_knowledge_base_is_no_source(home):
    with pytest.raises(BadInput, match="is a knowledge base, not a source"):
        loaders.build(home)
