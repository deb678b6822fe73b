import random

from kb import KnowledgeBase
from loaders.corpus.adding import add_corpus

FILLER = ["گربه", "شیر", "پول", "رود", "چرخ", "سرد", "داغ", "و", "در", "از", "به", "است", "بود"]


def test_fifty_thousand_words_of_a_field_change_the_first_choice(home, tmp_path):
    with KnowledgeBase.open(home) as lexicon:
        usual, _, rare = (x.lemma for x in lexicon.translate("car").tokens[0].candidates[:3])
    words = random.Random(1)
    # One word in 500, in sentences of ten.
    lines = [[*words.choices(FILLER, k=9), rare if n % 50 == 0 else "کوه"] for n in range(5000)]
    (tmp_path / "field.txt").write_text("".join(" ".join(line) + ".\n" for line in lines), "utf-8")
    add_corpus(tmp_path / "field.txt", home, workers=1)

    with KnowledgeBase.open(home) as lexicon:
        translation = lexicon.translate("car")
        assert (translation.phrase, translation.corpora.keys()) == (rare, {"bundled", "field"})
        sentence = translation.tokens[0].candidates[0].evidence.sentences[0]
        assert (sentence.corpus, sentence.text[sentence.start : sentence.end]) == ("field", rare)
        assert lexicon.translate("car", corpora=["bundled"]).phrase == usual
        assert lexicon.translate("car", corpora={"bundled": 1, "field": 0.001}).phrase == usual
        candidates = lexicon.translate("cold car").tokens[1].candidates
        (pair,) = next(x.evidence.pairs for x in candidates if x.lemma == rare)
        assert [own.f_x for own in pair.corpora if own.corpus == "field"] == [100]


def test_a_word_of_the_users_parallel_text_is_offered_without_any_lexicon(home, tmp_path):
    nouns = {"dog": "سگ", "cat": "گربه", "milk": "شیر", "money": "پول", "river": "رود", "wheel": "چرخ"}
    rows = [
        f"The {en} and the flurb.\t{fa} و زمبلک.\nThe {en} is cold.\t{fa} سرد است.\n"
        for en, fa in nouns.items()
    ]
    (tmp_path / "memory.tsv").write_text("en\tfa\n" + "".join(rows), "utf-8")
    add_corpus(tmp_path / "memory.tsv", home, workers=1)
    with KnowledgeBase.open(home) as lexicon:
        first = lexicon.translate("flurb").tokens[0].candidates[0]
        assert (first.lemma, first.source, first.synset, first.evidence.parallel) == (
            "زمبلک",
            "memory",
            None,
            6,
        )
        assert "flurb" in first.evidence.sentences[0].translation
        assert lexicon.translate("زمبلک").phrase == "flurb"
        assert lexicon.translate("flurb", corpora=["bundled"]).tokens[0].unknown
