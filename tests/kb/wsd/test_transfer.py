import pytest

import loaders
from kb import BadInput, LimitExceeded
from kb.wsd.results import SourceTag
from kb.wsd.source_tags import tag_row
from tests.support import nltk_wordnet

MILK, LION = "fa-07844042-n", "fa-02129165-n"
TAPS = {"fa-03325088-n", "fa-04559451-n"}


def senses(tagging, word="شیر"):
    return [(token.senses[0].synset, token.method) for token in tagging.tokens if token.text == word]


def test_aligned_sentences_give_each_occurrence_its_own_sense(lexicon):
    tagging = lexicon.transfer_senses(
        "I saw the lion. I saw the milk. I saw the faucet.", "شیر را دیدم. شیر را دیدم. شیر را دیدم."
    )
    lion, milk, (tap, _) = senses(tagging)
    assert (tagging.mode, lion, milk) == ("aligned", (LION, "transfer"), (MILK, "transfer"))
    assert tap in TAPS
    reason = tagging.tokens[0].senses[0].evidence[0]
    assert (reason.signal, reason.words) == ("transfer", ("lion",))


def test_two_occurrences_in_one_sentence_go_by_their_places(lexicon):
    tagging = lexicon.transfer_senses("The lion drank the milk.", "شیر آن شیر را نوشید.")
    assert [synset for synset, _ in senses(tagging)] == [LION, MILK]


def test_comparable_texts_give_one_sense_per_discourse(lexicon):
    source = "The lion is a large cat. Lions live in prides. They hunt. A lion sleeps a lot."
    tagging = lexicon.transfer_senses(source, "شیر را دیدم. شیر سفید نوشیدنی نیست، میز هم نیست.")
    assert tagging.mode == "comparable"
    assert senses(tagging) == [(LION, "transfer")] * 2
    assert senses(tagging, "میز")[0][1] == "default"


def test_it_works_from_persian_to_english(lexicon):
    tagging = lexicon.transfer_senses("در کرانه", "by the bank")
    assert senses(tagging, "bank") == [("wn30-09213565-n", "transfer")]
    assert senses(lexicon.transfer_senses("کنار بانک", "by the bank"), "bank")[0][0] != "wn30-09213565-n"


@pytest.mark.parametrize(
    ("source", "tags"),
    [
        ("the milk", ["lion%1:05:00::"]),
        ("", ["Lion#N#1"]),
        ("the beast", [SourceTag("lion#n#1", 4, 9)]),
        ("the lion", ["wn30-02129165-n"]),
        ("the#ND lion#n#1 was#ND", None),
        ("the lion%1:05:00:: came", None),
    ],
)
@pytest.mark.parametrize("mode", [None, "aligned", "comparable"])
def test_tags_made_elsewhere_replace_the_tagger(lexicon, source, tags, mode):
    tagging = lexicon.transfer_senses(source, "شیر", mode, source_tags=tags)
    assert senses(tagging) == [(LION, "transfer")]


def test_sense_numbers_are_wordnets(lexicon):
    wordnet = nltk_wordnet()
    for word, pos in ("bank", "n"), ("critical", "a"), ("give_up", "v"), ("earth", "n"), ("well", "r"):
        for number, offset in enumerate(wordnet._lemma_pos_offset_map[word][pos], 1):
            row = tag_row(lexicon.store, f"{word}#{pos}#{number}")
            assert lexicon.store.id(row) == f"wn30-{offset:08}-{pos}"


@pytest.mark.parametrize(
    ("source", "target", "options", "message"),
    [
        ("milk", "شیر", {"source_tags": ["milk#n#99"]}, "names no sense"),
        ("milk", "شیر", {"source_tags": [SourceTag("milk#n#1", 2, 9)]}, "outside the source"),
        ("milk", "شیر", {"mode": "parallel"}, "Choose from: aligned"),
        ("شیر", "شیر", {}, "Both texts"),
        ("Milk.\nLion.\nTap.", "شیر.\nشیر.", {"mode": "aligned"}, "3 lines"),
    ],
)
def test_bad_input_is_named(lexicon, source, target, options, message):
    with pytest.raises(BadInput, match=message):
        lexicon.transfer_senses(source, target, **options)


def test_limits(lexicon):
    with pytest.raises(LimitExceeded, match="source text"):
        lexicon.transfer_senses("a" * 100_001, "شیر")


@pytest.mark.parametrize("mode", [None, "aligned", "comparable"])
@pytest.mark.parametrize("method", ["default", "extended-lesk"])
@pytest.mark.parametrize(("source", "target"), [("", ""), ("milk", ""), ("", "شیر"), ("🙂", "شیر 🙂 x")])
def test_without_a_source_the_tags_are_the_direct_ones(lexicon, source, target, mode, method):
    tagging = lexicon.transfer_senses(source, target, mode, method=method, top=2)
    assert tagging.tokens == lexicon.disambiguate(target, method=method, top=2).tokens


def test_one_word_repeated_is_paired_in_order(lexicon):
    tagging = lexicon.transfer_senses("milk, " * 1500, "شیر، " * 1500, "aligned", top=1, evidence=False)
    assert set(senses(tagging)) == {(MILK, "transfer")}


def test_transfer_reaches_farsnet(home, farsnet_file):
    with loaders.build([farsnet_file], home) as lexicon:
        tagging = lexicon.transfer_senses("The puppy drank milk.", "توله شیر خورد.", lexicon="farsnet")
        assert senses(tagging) + senses(tagging, "توله") == [
            ("farsnet-2", "transfer"),
            ("farsnet-4", "default"),
        ]
