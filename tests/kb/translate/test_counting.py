import random
from collections import Counter

from kb.text.analyzer import Analyzer
from kb.translate.counting import count
from kb.translate.counts import WINDOW, Counts, pack, unpack


def test_counts_equal_a_plain_count(lexicon, tmp_path):
    analyzer, draw = lexicon.store.derived(Analyzer), random.Random(1)
    vocabulary = ["بانک", "مرکزی", "کتاب‌ها", "استفاده", "کرد", "شیر", "آب", "قققق"]
    lines = [draw.choices(vocabulary, k=draw.randrange(15)) for _ in range(60)]
    single, pairs = Counter(), Counter()
    for words in lines:
        found = {(s.first, s.last, reading.key) for s in analyzer.spans(words) for reading in s.readings}
        single.update(key for _, _, key in found)
        pairs.update((x, y) for _, end, x in found for start, _, y in found if 0 < start - end <= WINDOW)

    pack(count(analyzer, map(" ".join, lines)), tmp_path / "fa.npz")
    unpack(tmp_path, tmp_path)
    counts = Counts(tmp_path / "fa")
    assert counts.tokens == sum(map(len, lines))
    assert {word: counts.frequency(word) for word in single} == single
    assert +Counter({(x, y): counts.together(x, y) for x in single for y in single}) == pairs
    assert counts.forms("کتاب") == {"کتاب‌ها": single["کتاب"]}


def test_a_function_word_counts_for_one_lemma(lexicon):
    tally = count(lexicon.store.derived(Analyzer), ["برای او بود", "it was"], unknown=True)
    assert tally.words == ["be", "it", "او", "برای", "بودن"]
