from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb import BadInput
from kb.text.normalize import fold
from kb.translate.combined import best_path
from kb.translate.information import mutual_information
from kb.translate.ranking import METHODS
from kb.translate.results import Choice


@pytest.mark.parametrize(
    ("text", "phrase"),
    [("nuclear talks resumption", "ازسرگیری مذاکرات هسته‌ای"), ("central bank", "بانک مرکزی")],
)
def test_a_noun_phrase_gets_its_usual_translation(lexicon, text, phrase):
    assert lexicon.translate(text).phrase == phrase


def test_the_context_picks_the_sense(lexicon):
    def first(text, word):
        return next(x for x in lexicon.translate(text).tokens if x.text == word).candidates[0].lemma

    assert first("She put her money in the bank", "bank") == "بانک"
    assert first("They sat on the bank of the river", "bank") in ("ساحل", "کرانه", "کنار", "کناره")
    assert first("شیر گاو را نوشید", "شیر") == "milk"
    assert first("شیر حیوانی وحشی است و آهو شکار می‌کند", "شیر") == "lion"


@pytest.mark.parametrize("text", ["nuclear talks", "سیاست اقتصادی جدید"])
def test_candidates_show_their_counts(lexicon, text):
    token = lexicon.translate(text).tokens[0]
    (pair,) = token.candidates[0].evidence.pairs
    assert pair.mi == mutual_information(pair.f_x, pair.f_y, pair.f_xy, pair.n)
    assert pair.f_x > 0 and pair.f_y > 0 and pair.n > 1_000_000
    assert sum(candidate.score for candidate in token.candidates) == pytest.approx(1, abs=0.01)


def test_evidence_says_when_the_corpus_has_nothing(lexicon):
    candidates = [x for token in lexicon.translate("nuclear resumption").tokens for x in token.candidates]
    silent = [x.evidence for x in candidates if all(pair.mi is None for pair in x.evidence.pairs)]
    assert silent and all(evidence.note for evidence in silent)


def test_candidates_are_grouped_by_sense(lexicon):
    (token,) = lexicon.translate("bank").tokens
    assert token.senses[0].synset == token.candidates[0].source_synset
    assert {member.candidate for group in token.senses for member in group.members} == set(
        range(len(token.candidates))
    )
    for group in token.senses:
        assert all(token.candidates[x.candidate].lemma == x.lemma and x.source for x in group.members)
    assert len(token.senses) > 3 and token.candidates[0].gloss


def test_a_fixed_choice_ranks_its_neighbours_again(lexicon):
    free = lexicon.translate("nuclear talks")
    fixed = lexicon.translate("nuclear talks", choices=[Choice(0, "اتمي")])
    assert fixed.tokens[0].fixed and fixed.phrase.endswith("اتمی")
    assert fixed.tokens[1].candidates[0].evidence.pairs[0].y == "اتمی"
    assert [x.score for x in fixed.tokens[1].candidates] != [x.score for x in free.tokens[1].candidates]
    own = lexicon.translate("qzxv talks", choices=[Choice(0, "ویژه")]).tokens[0]
    assert (own.unknown, own.candidates[0].source) == (False, "request")
    with pytest.raises(BadInput, match="No token starts at 3"):
        lexicon.translate("nuclear talks", choices=[Choice(3, "اتمی")])


def test_multiword_terms_and_parted_verbs_are_units(lexicon):
    assert [x.text for x in lexicon.translate("the prime minister").tokens] == ["the", "prime minister"]
    verb = lexicon.translate("He gave the plan up.").tokens[1]
    assert (verb.lemma, verb.parts) == ("give up", ((3, 7), (17, 19)))
    assert lexicon.translate("او تصمیم گرفت").tokens[1].candidates[0].lemma == "decide"


def test_the_baselines_follow_the_lexicon_and_the_counts(lexicon):
    first = lexicon.lookup("talk", "n").senses[0].equivalents[0].lemma
    assert lexicon.translate("the talk", method="first-sense").tokens[1].candidates[0].lemma == first
    nouns = [
        x for x in lexicon.translate("the talk", method="frequency").tokens[1].candidates if x.pos == "n"
    ]
    assert nouns[0].evidence.frequency == max(x.evidence.frequency for x in nouns if x.synset)


def test_an_unknown_word_passes_through_marked(lexicon):
    translation = lexicon.translate("qzxv dog")
    assert [token.unknown for token in translation.tokens] == [True, False]
    assert "qzxv" in translation.phrase


def test_spelling_does_not_change_the_result(lexicon):
    assert lexicon.translate("كتاب هاي علمي").phrase == lexicon.translate("کتاب‌های علمی").phrase
    assert lexicon.translate(" Nuclear  Talks\n").phrase == lexicon.translate("nuclear talks").phrase


@pytest.mark.parametrize("text", ["", " ", "🙂", "the of", "..."])
def test_text_without_content_gets_a_normal_reply(lexicon, text):
    assert not any(token.candidates for token in lexicon.translate(text).tokens)


PIECES = [
    "the",
    "dogs",
    "gave",
    "up",
    "isn't",
    "will",
    "well-known",
    "and",
    "his",
    "very",
    "to",
    "2",
    "Xq",
    "big",
]
PIECES += [
    "شیر",
    "را",
    "کار",
    "کرد",
    "نمی‌روم",
    "است",
    "او",
    "که",
    "ها",
    ",",
    ".",
    "\n",
    "-",
    "\u200c",
    "'s",
    "🙂",
]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(PIECES), max_size=9),
    st.sampled_from(sorted(METHODS.keys() - {"neural"})),
    st.sampled_from(["en", "fa"]),
)
def test_any_text_gets_a_consistent_reply(lexicon, pieces, method, source):
    text = " ".join(pieces)
    translation = lexicon.translate(text, source, method=method)
    for token in translation.tokens:
        assert text[token.start : token.end] == token.text
        scores = [candidate.score for candidate in token.candidates]
        assert scores == sorted(scores, reverse=True)
        assert len({fold(candidate.lemma) for candidate in token.candidates}) == len(scores)
        assert token.form in translation.phrase


@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.randoms())
def test_the_search_finds_the_best_of_all_phrases(sizes, random):
    own = [[random.randint(-5, 5) for _ in range(size)] for size in sizes]
    links = [[[random.randint(-5, 5) for _ in range(x)] for _ in range(y)] for x, y in pairwise(sizes)]

    def total(path):
        joined = sum(link[y][x] for link, (x, y) in zip(links, pairwise(path), strict=True))
        return joined + sum(scores[at] for scores, at in zip(own, path, strict=True))

    assert total(best_path(own, links)) == max(map(total, product(*map(range, sizes))))


def test_the_command_fixes_a_word_and_shows_evidence(home, vazheh):
    output = vazheh("translate", "nuclear talks", "--fix", "Nuclear=اتمی").output
    assert output.splitlines()[0].endswith("اتمی")
    assert "f(x,y)=" in vazheh("translate", "-", input="nuclear talks").output
    assert "The words are: dog" in vazheh("translate", "dog", "--fix", "cat=گربه").output
