import pytest

import loaders
from kb.errors import SourceError
from loaders.formats import read_source
from tests.support import DOG, shared

TAB = """# Pets\tfas\thttps://example.org/pets\tCC0
02084071-n\tfas:lemma\tسَگ
02084071-n\tfas:lemma\tكلب
02084071-n\tfas:def\t0\tجانوري که پارس مي‌کند
02084071-n\tfas:exe\t0\tسگ گله

14869976-n\tfas:lemma\tلکه
07844042-n\tlemma\tشير
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
def test_lemmas_definitions_and_examples_are_read_in_any_encoding(home, tmp_path, encoding):
    path = tmp_path / "pets.tab"
    path.write_text(TAB, encoding, newline="\r\n")
    with loaders.build(path, home) as lexicon:
        dog = lexicon.describe("pets-02084071-n")
        assert (dog.lang, dog.lemmas, dog.examples) == ("fa", ["سگ", "کلب"], ("سگ گله",))
        assert dog.definition == "جانوری که پارس می‌کند"
        assert (dog.equivalents[0].id, dog.equivalents[0].link) == (DOG, "exact")
        assert lexicon.info().lexicons[-1].license == "CC0"


def test_an_offset_that_is_in_no_wordnet_is_skipped_with_its_line(tmp_path):
    (path := tmp_path / "pets.tab").write_text(TAB)
    (skipped,) = read_source(path).skipped
    assert (skipped.where, skipped.reason) == ("line 7", "14869976-n is not in WordNet 3.0")


@pytest.mark.parametrize("separator", ",;\t")
def test_a_file_that_a_spreadsheet_saved_again_reads_the_same(tmp_path, separator):
    (path := tmp_path / "pets.tab").write_text(TAB)
    clean = read_source(path)
    path.write_text("".join('"' + x.replace("\t", f'"{separator}"') + '"\n' for x in TAB.splitlines()))
    assert read_source(path) == clean


def test_each_language_is_a_lexicon_and_arabic_keeps_its_letters(tmp_path):
    (path := tmp_path / "two.tab").write_text("02084071-n\tarb:lemma\tكلب\n02084071-n\tfas:lemma\tكلب\n")
    lemmas = {x.info.name: x.synsets[0].senses[0].lemma for x in read_source(path).lexicons}
    assert lemmas == {"two-ar": "كلب", "two-fa": "کلب"}


@pytest.mark.parametrize("lost_bytes", [2, 8])
def test_a_truncated_file_is_refused(tmp_path, lost_bytes):
    (path := tmp_path / "pets.tab").write_bytes(TAB.encode()[:-lost_bytes])
    with pytest.raises(SourceError, match="truncated"):
        read_source(path)


@pytest.mark.parametrize(("name", "size"), [("data", 17_759), ("wikt", 4_229), ("cldr", 551)])
def test_the_open_persian_wordnets_load_whole(name, size):
    source = read_source(shared(f"data/wordnets/wn-{name}-fas.tab"))
    assert (len(source.lexicons[0].synsets), len(source.links), source.skipped) == (size, size, [])
