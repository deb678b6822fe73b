"""Print a seeded random sample of the Persian wordnet's senses, with what a reviewer needs to judge each."""

import random

import click

from kb.model import WORDNET
from kb.resources import data_path
from loaders import persian_wordnet, wordnet30


@click.command(help=__doc__)
@click.option("--seed", type=int, required=True)
@click.option("--size", default=500, show_default=True)
def main(seed: int, size: int) -> None:
    english = {synset.id: synset for synset in wordnet30.read(data_path(wordnet30.FILE)).lexicons[0].synsets}
    persian = persian_wordnet.read(data_path(persian_wordnet.FOLDER))
    near = {link.source for link in persian.links if link.type != "exact"}
    senses = [(synset, sense) for synset in persian.lexicons[0].synsets for sense in synset.senses]
    for synset, sense in random.Random(seed).sample(senses, size):
        linked = english.get(WORDNET + synset.id.removeprefix(persian.name))
        words = ", ".join(other.lemma for other in linked.senses[:3]) if linked else ""
        meaning = f"{words}: {linked.definition}" if linked else dict(synset.glosses)["en"]
        click.echo(f"{synset.id}\t{sense.lemma}\t{'(near) ' if synset.id in near else ''}{meaning}")


if __name__ == "__main__":
    main()
