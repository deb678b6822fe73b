"""Look-ups and closures, through the library and the command."""

import subprocess
import sys

from tests.support import CACHE, ENTITY, VAZHEH


def run(bench):
    lexicon, nltk, wn = bench.lexicon, bench.nltk, bench.wn
    nouns = [synset for synset in lexicon.all_synsets("wn30") if synset.pos == "n"]
    words = list(dict.fromkeys(synset.lemmas[0] for synset in bench.random.sample(nouns, 3000)))
    bench.compare(
        "look-up: a word's synsets and definitions",
        words,
        lambda word: {s.id[5:13]: s.definition for s in lexicon.synsets(word)},
        {
            "NLTK": lambda word: {
                f"{s.offset():08}": s.definition() for s in nltk.synsets(word.replace(" ", "_"))
            },
            "wn": lambda word: {s.id[7:15]: s.definition() for s in wn.synsets(word)},
        },
        target=3,
        same=lambda ours, theirs: ours.keys() >= theirs.keys(),
    )

    def closures(upward):
        names = ("hypernym", "instance_hypernym") if upward else ("hyponym", "instance_hyponym")

        def step(synset):
            return (
                synset.hypernyms() + synset.instance_hypernyms()
                if upward
                else synset.hyponyms() + synset.instance_hyponyms()
            )

        return lambda offset: lexicon.closure(f"wn30-{offset}-n", *names), {
            "NLTK": lambda offset: list(nltk.synset_from_pos_and_offset("n", int(offset)).closure(step)),
            "wn": lambda offset: list(wn.synset(f"omw-en-{offset}-n").closure(*names)),
        }

    def same_size(ours, theirs):
        return len(ours) == len(theirs)

    offsets = [synset.id[5:13] for synset in bench.random.sample(nouns, 3000)]
    bench.compare("ancestors", offsets, *closures(upward=True), target=3, same=same_size)
    bench.compare(
        "all descendants of entity", [ENTITY[5:13]], *closures(upward=False), target=100, same=same_size
    )

    script = (
        "import sys, wn; wn.config.data_directory = sys.argv[1]\n"
        "print([s.definition() for s in wn.synsets(sys.argv[2])])"
    )
    bench.compare(
        "command-line look-up",
        words[:15],
        lambda word: subprocess.check_output([VAZHEH, "lookup", "--kb", CACHE / "kb", "--", word]),
        {"wn": lambda word: subprocess.check_output([sys.executable, "-c", script, CACHE / "wn", word])},
        target=1,
    )
