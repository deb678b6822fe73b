import json
import lzma

import pytest

from kb import KnowledgeBase
from kb.model import Lexicon, LexiconInfo, Link, Sense, Source, Synset
from loaders.evaluation.lexicon import Bilingual, Scores, evaluate_lexicons
from loaders.evaluation.parallel import Pair
from tests.support import DOG, MILK

PAIRS = [
    Pair("The dogs ran with Mary.", "سگ‌ها با مریم دویدند."),
    Pair("A goose and milk, zorp!", "غاز و شیر"),
]
WORDS = "1 سگ‌ها سگ NOUN", "2 مریم مریم PROPN", "3-4 ژپژی _ _", "3 ژپژ ژپژ ADJ"
TREEBANK = "\n".join("\t".join([*word.split(), *"______"]) for word in WORDS)


def synset(name, *lemmas):
    return Synset(name, "n", list(map(Sense, lemmas)))


def score(home, *parts, links):
    lexicons = [Lexicon(LexiconInfo(lang, lang), synsets) for lang, synsets in parts]
    other = Bilingual.from_sources("other", [Source("other", "test", lexicons, links=links)])
    with KnowledgeBase.open(home) as lexicon:
        return evaluate_lexicons(lexicon, [other], PAIRS, ["سگ", "سگ", "غاز", "آب"])


def test_a_wordnet_is_scored_through_its_links(home):
    persian = [synset("dog", "سگ", "کلب"), synset("milk", "مریم"), synset("gap")]
    result = score(home, ("fa", persian), links=[Link("dog", DOG), Link("milk", MILK, "close")])
    assert (result.content_words, result.in_wordnet) == (4, 0.75)
    assert result.lexicons[1] == Scores("other", 2, 1.5, 0.5, 0.25, 0.25, 1.5, 0.5)


def test_a_dictionary_is_scored_by_lemma_and_without_inferred_links(home):
    english, persian = [synset("e1", "Dog"), synset("e2", "zorp")], [synset("p1", "سگ"), synset("p2", "شیر")]
    links = [Link("e1", "p1"), Link("e2", "p2"), Link("p2", MILK, "inferred")]
    scores = score(home, ("en", english), ("fa", persian), links=links).lexicons[1]
    assert (scores.has_equivalent, scores.in_translation, scores.chance) == (0.5, 0.5, 0)


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data" / "deep"
    folder.mkdir(parents=True)
    (folder / "flores.tsv").write_text("en\tfa\n" + "\n".join(f"{x.en}\t{x.fa}" for x in PAIRS), "utf-8")
    (folder / "fa-ud-dev.conllu.xz").write_bytes(lzma.compress(TREEBANK.encode()))
    return folder.parent


def test_the_command_finds_its_files_in_a_folder(home, data, vazheh):
    [ours] = json.loads(vazheh("evaluate", "lexicon", data, "--json").output)["lexicons"]
    assert (ours["has_equivalent"], ours["in_translation"], ours["has_sense"]) == (0.75, 0.75, 0.5)


def test_the_command_prints_only_what_it_measured(home, data, farsnet_file, vazheh):
    options = "--parallel", data / "deep" / "flores.tsv", "--baseline", farsnet_file
    output = " ".join(vazheh("evaluate", "lexicon", *options).output.split())
    assert "equivalent is in the translation 75.0% 50.0%" in output
    assert "has a sense" not in output


def test_the_command_names_what_is_missing_or_damaged(home, data, vazheh):
    assert "--parallel" in vazheh("evaluate", "lexicon").output
    (data / "deep" / "fa-ud-dev.conllu.xz").write_bytes(lzma.compress(TREEBANK.encode())[:40])
    result = vazheh("evaluate", "lexicon", data)
    assert (result.exit_code, "fa-ud-dev.conllu.xz" in result.output) == (1, True)
