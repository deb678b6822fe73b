import pytest

import loaders
from loaders.formats import read_source
from tests.support import shared


def test_english_entries_keep_their_sense_transcription_and_register(home, tmp_path):
    (path := tmp_path / "wikt.txt").write_text(
        "# Version :: 7\nzither {n} (a harp (flat), strummed) :: قانون /qânun, kânun/, سنتور [archaic]\n"
    )
    with loaders.build(path, home) as lexicon:
        (sense,) = lexicon.lookup("zithers").senses
        assert sense.definition == "a harp (flat), strummed"
        assert [(e.lemma, e.register) for e in sense.equivalents] == [("قانون", ""), ("سنتور", "dated")]
        assert lexicon.synsets("قانون")[-1].senses[0].notes == (("transcription", "qânun, kânun"),)
        assert lexicon.info().lexicons[-1].version == "7"


def test_persian_glosses_give_terms_but_explanations_do_not(tmp_path):
    (path := tmp_path / "wikt.tsv").write_text(
        "fa\tpos\tgloss\nپریدن\tverb\t(slang) to jump, to leap (over, across)\n"
        "پرید\tverb\tpast stem of پریدن\n"
    )
    source = read_source(path)
    (english,), (persian,) = (lexicon.synsets for lexicon in source.lexicons)
    assert [sense.lemma for sense in english.senses] == ["jump", "leap"]
    assert (persian.pos, persian.senses[0].register) == ("v", "colloquial")
    assert [skipped.where for skipped in source.skipped] == ["line 3"]


@pytest.mark.parametrize(
    ("name", "lines"), [("en-fa-enwiktionary.txt", 10_283), ("wiktionary-fa-en.tsv", 16_481)]
)
def test_every_line_of_the_real_files_is_an_entry_or_reported(name, lines):
    source = read_source(shared(f"data/dictionaries/{name}"))
    assert len(source.links) + len(source.skipped) == lines
    assert len(source.skipped) < lines / 25
