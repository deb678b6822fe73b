import pytest

from kb.errors import SourceError
from kb.model import Link, Relation
from loaders.persian_wordnet import read
from tests.support import DOG

FILES = {
    "synsets/noun.animal.tsv": "synset|english|link|lemmas|gloss|example\n"
    "01922303-n|worm|near|کِرم\n"
    "02084071-n|dog|exact|سگ، کلب (literary)|جانوری اهلی|سگ پارس کرد.\n"
    "02084732-n|pooch|gap|نامی خودمانی، برای سگ\n",
    "concepts/concepts.tsv": "x00001-n|sarabi|02084071-n|سرابی، سگ|سگی درشت|a large dog\n",
    "sense-order/order.tsv": "سگ|x00001-n 02084071-n\n",
    "withdrawn.tsv": "x00002-n|x00001-n\nx00003-n\n",
}


def write(folder, files=FILES, encoding="utf-8", newline="\n"):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace("|", "\t"), encoding, newline=newline)
    return folder


def test_entries_become_linked_synsets(tmp_path):
    source = read(write(tmp_path))
    worm, dog, gap, _ = source.lexicons[0].synsets
    assert (worm.senses[0].lemma, worm.senses[0].pronunciation) == ("کرم", "کِرم")
    assert [(sense.lemma, sense.register) for sense in dog.senses] == [("سگ", ""), ("کلب", "literary")]
    assert (dog.definition, dog.examples) == ("جانوری اهلی", ("سگ پارس کرد.",))
    assert (gap.senses, gap.paraphrase) == ([], "نامی خودمانی، برای سگ")
    assert source.links[:2] == [Link(worm.id, "wn30-01922303-n", "close"), Link(dog.id, DOG)]
    assert source.lexicons[0].info.model_written


def test_concepts_sense_order_and_withdrawn_ids(tmp_path):
    source = read(write(tmp_path))
    _, dog, _, concept = source.lexicons[0].synsets
    assert source.relations == [Relation("fa-x00001-n", "hypernym", dog.id)]
    assert concept.glosses == (("en", "a large dog"),)
    assert [sense.rank for sense in concept.senses + dog.senses] == [0, 1, 2, 0]
    assert source.redirects == {"fa-x00002-n": "fa-x00001-n"}


def test_files_saved_on_windows_read_the_same(tmp_path):
    assert read(write(tmp_path / "a", FILES, "utf-8-sig", "\r\n")) == read(write(tmp_path / "b"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("02084071-n dog exact سگ", "followed by a tab"),
        ("02084071-n|dog|same|سگ", "the link is 'same'"),
        ("02084071-n|dog|exact|سگ|||زیادی", "7 columns"),
    ],
)
def test_a_malformed_line_is_refused_with_its_place(tmp_path, line, cause):
    with pytest.raises(SourceError, match=f"synsets/a.tsv:2: .*{cause}"):
        read(write(tmp_path, {"synsets/a.tsv": "\n" + line}))
