"""Fit the weights in data/senses/weights.json, and print their cross-validated accuracy on ambiguous words.

WordNet's are fitted on ENGLISH; the Persian wordnet's on its own examples and on the senses that translations
in PARALLEL imply; and those of added lexicons on PERSIAN, for which VAZHEH_KB must hold FarsNet. ENGLISH and
PERSIAN are NAME.data.xml files with NAME.gold.key.txt beside them.
"""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from kb.graph.transfer import linked
from kb.model import PERSIAN_WORDNET, WORDNET
from kb.resources import data_path
from kb.store.reader import Store
from kb.wsd import combined, index, packed
from kb.wsd.compile_index import write_index
from kb.wsd.document import prepare
from kb.wsd.results import Target
from loaders import build
from loaders.bundle.defaults import FILE, example_sentences
from loaders.bundle.fitting import Measured, Sample, measure
from loaders.corpus.pieces import read_pairs
from loaders.evaluation.gold_senses import GoldDocument, join_tokens, keys_beside, read_gold


@click.command(help=__doc__)
@click.argument("english", type=FILE)
@click.argument("persian", type=FILE)
@click.argument("parallel", type=FILE, nargs=-1, required=True)
@click.option("--method", type=click.Choice(list(combined.COMBINATIONS)), default="default")
@click.option("--pairs", default=1000, help="How many pairs to take from each parallel file.")
def main(english: Path, persian: Path, parallel: tuple[Path, ...], method: str, pairs: int) -> None:
    store = click.get_current_context().with_resource(build()).store
    fitted: dict[str, dict[str, float]] = {}
    start: dict[str, float] = {}
    for name, lexicon, documents in (
        (WORDNET, WORDNET, read_gold(english, keys_beside(english))),
        (PERSIAN_WORDNET, PERSIAN_WORDNET, [d for file in parallel for d in _implied(store, file, pairs)]),
        (combined.ADDED, "farsnet", read_gold(persian, keys_beside(persian))),
    ):
        parts = list(_in_each_way(store, lexicon, documents, method))
        # The encoder reads the examples, so it would be shown the answers.
        if name == PERSIAN_WORDNET and method == "default":
            parts += _examples(store, 3 * pairs)
        sample = Sample(parts, start)
        click.echo(f"{name}: {'; '.join(sample.cross_validate())}")
        fitted[name] = sample.weights()
        start |= fitted[name]
    path = data_path(combined.WEIGHTS)
    path.write_text(json.dumps(json.loads(path.read_text()) | {method: fitted}, indent=2) + "\n")


def _in_each_way(
    store: Store, lexicon: str, documents: list[GoldDocument], method: str
) -> Iterator[Measured]:
    """Users send documents or single sentences, with or without the lemmas of their targets."""
    whole = list(enumerate(documents))
    ways = {
        "by document": whole,
        "by sentence": [(number, sentence) for number, gold in whole for sentence in gold.sentences()],
        "without lemmas": [
            (number, gold._replace(targets=[Target(target.start, target.end) for target in gold.targets]))
            for number, gold in whole
        ],
    }
    signals, current = combined.COMBINATIONS[method], combined.fitted_weights(method, lexicon)
    for way, numbered in ways.items():
        yield from measure(store, lexicon, way, numbered, signals, current)


def _examples(store: Store, limit: int) -> Iterator[Measured]:
    """The Persian wordnet's examples, scored by an index that has not seen them.

    Implied senses are noisy, and alone they would teach the tagger to trust even a clear context too little.
    """
    sentences = example_sentences(store, PERSIAN_WORDNET)
    documents = [join_tokens("example", [words]) for words in sentences[:: -(-len(sentences) // limit)]]
    signals, current = combined.COMBINATIONS["default"], combined.fitted_weights("default", PERSIAN_WORDNET)
    with TemporaryDirectory() as folder:
        for part in store.generation.iterdir():
            if part.name != index.PART:
                Path(folder, part.name).symlink_to(part.resolve())
        Path(folder, index.PART).mkdir()
        write_index(store, data_path(packed.FOLDER), Path(folder, index.PART), examples=0)
        unseeing = Store(Path(folder))
        yield from measure(unseeing, PERSIAN_WORDNET, "examples", enumerate(documents), signals, current)


def _implied(store: Store, path: Path, limit: int) -> Iterator[GoldDocument]:
    """Persian text whose words are tagged with the senses that a word of its translation can have too.

    The English is not tagged first, or the fit would only learn to copy the English frequencies.
    """
    pairs = list(read_pairs(path))
    pairs = pairs[:: -(-len(pairs) // limit)]
    for _, group in groupby(enumerate(pairs), lambda item: (item[1].doc, item[0] // 20)):
        gold = GoldDocument(path.name, "", [], [])
        for _, pair in group:
            senses = {s for term in prepare(store, pair.en, "en").words for s in term.readings[0].senses}
            rows = {link.row for sense in senses for link in linked(store, store.sense_synset[sense])}
            for term in prepare(store, pair.fa, "fa").words:
                found = [s for r in term.readings for s in r.senses if store.sense_synset[s] in rows]
                if found and not term.parts:
                    offset = len(gold.text)
                    gold.targets.append(Target(offset + term.start, offset + term.end, term.lemma, term.pos))
                    gold.keys.append([store.id(store.sense_synset[sense]) for sense in found])
            gold = gold._replace(text=f"{gold.text}{pair.fa}\n")
        yield gold


if __name__ == "__main__":
    main()
