"""Small corpora for the miniature knowledge base, and a plain view of their counts."""

import random

from kb import KnowledgeBase
from kb.corpus.stored import added_corpora
from loaders.corpus.adding import add_corpus

PERSIAN = [
    "سگ",
    "سگ‌ها",
    "گربه",
    "شیر",
    "بانک",
    "پول",
    "رودخانه",
    "ماشین",
    "چرخ",
    "از",
    "با",
    "زرمبل",
    "مذاکرات",
]
ENGLISH = ["dog", "dogs", "cat", "milk", "bank", "money", "river", "car", "the", "of", "zorble", "geese"]


def made_up(words, count, seed=1):
    draw = random.Random(seed)
    return [" ".join(draw.choices(words, k=draw.randrange(2, 14))) + "." for _ in range(count)]


def write(path, lines, encoding="utf-8"):
    path.write_text("".join(f"{line}\n" for line in lines), encoding)
    return path


def add_lines(folder, name, lines, suffix=".txt", **options):
    return add_corpus(write(folder / f"{name}{suffix}", lines), **{"workers": 1} | options)


def counts_of(name):
    """By language: the running words, and each lemma's frequency, followers and places."""

    def plain(counts):
        return counts.tokens, {
            counts.word(row): (
                frequency,
                {counts.word(y): n for y, n in zip(*counts.pairs.of(row), strict=True)},
                counts.forms(counts.word(row)),
                dict(zip(*counts.places.of(row), strict=True)),
            )
            for row, frequency in enumerate(counts.frequencies)
        }

    with KnowledgeBase.open() as lexicon:
        return {lang: plain(x) for lang, x in lexicon.store.derived(added_corpora)[name].counts.items()}


def without_places(counts):
    return {lang: (n, {x: facts[:3] for x, facts in words.items()}) for lang, (n, words) in counts.items()}
