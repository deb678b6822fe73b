from loaders.bundle.alignment import align, read_sides
from loaders.evaluation.parallel import Pair


def equivalents(lexicon, english, persian):
    sides = read_sides(lexicon.store, [Pair(english, persian)] * 3)
    return {link.lemma for links in align(lexicon.store, sides, "fa", "text") for link in links}


def test_a_denied_verb_is_not_aligned_with_its_opposite(lexicon):
    assert "refuse" not in equivalents(lexicon, "He refused.", "قبول نکرد.")
    assert "refuse" in equivalents(lexicon, "He refused.", "قبول کرد.")
