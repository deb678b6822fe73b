import zipfile

import pytest

import loaders
from kb import KnowledgeBase
from kb.errors import SourceError
from kb.resources import data_path
from loaders.formats import read_source
from tests.support import DOG


@pytest.fixture
def folder(home, tmp_path):
    with zipfile.ZipFile(data_path("wordnet-3.0.zip")) as archive:
        archive.extractall(tmp_path / "dict")
    return tmp_path / "dict"


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_another_copy_of_wordnet_doubles_nothing(home, folder):
    with KnowledgeBase.open(home) as before:
        senses, relations = before.lookup("dog").senses, before.describe(DOG).relations
    with loaders.build(folder, home) as lexicon:
        assert (lexicon.lookup("dog").senses, lexicon.describe(DOG).relations) == (senses, relations)
        assert lexicon.synset("dict-02084071-n").id == DOG
        assert lexicon.synsets("dog", lexicon="dict")[0].id == DOG
        assert (lexicon.info().lexicons[-1].copy_of, lexicon.info().lexicons[-1].synsets) == ("wn30", 0)


def test_another_version_adds_only_what_is_new_even_with_other_offsets_and_no_index(home, folder):
    for name in "index.sense", "lexnames":
        (folder / name).unlink()
    edit(folder / "data.noun", "02084071", "02086723")
    edit(folder / "data.noun", "Canis_familiaris", "doggo")
    with (folder / "data.noun").open("a") as file:
        file.write("99000001 05 n 01 cavapoo 0 001 @ 02086723 n 0000 | a crossbreed\n")
    with loaders.build(folder, home) as lexicon:
        assert [(x.synset, x.source) for x in lexicon.lookup("doggo").senses] == [(DOG, "dict")]
        assert lexicon.closure(lexicon.synsets("cavapoo")[0], "hypernym")[0].id == DOG
        assert lexicon.info().lexicons[-1].synsets == 1


@pytest.mark.parametrize("cut", [lambda text: text[:-20], lambda text: text[: text.index("\n", 9000) + 1]])
def test_a_truncated_data_file_is_refused(folder, cut):
    (folder / "data.noun").write_text(cut((folder / "data.noun").read_text()))
    with pytest.raises(SourceError, match=r"truncated|damaged"):
        read_source(folder)
