"""Compute data/counts/<lang>.npz from xz-compressed text, a sentence or paragraph per line."""

import lzma
from pathlib import Path

import click

from kb.resources import data_path
from kb.text.analyzer import Analyzer
from kb.translate.counting import count
from kb.translate.counts import pack
from loaders import build


@click.command(help=__doc__)
@click.argument("lang")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def main(lang: str, files: tuple[Path, ...]) -> None:
    # The texts overlap, and a sentence should count once.
    lines = dict.fromkeys(
        line for file in sorted(files) for line in lzma.decompress(file.read_bytes()).decode().split("\n")
    )
    with build() as lexicon:
        if len(lexicon.info().sources) > 2:
            raise click.UsageError(
                "Shipped counts must not depend on added sources. Point VAZHEH_KB at a new folder."
            )
        tally = count(lexicon.store.derived(Analyzer), lines, min_pair_count=2)
    pack(tally, data_path(f"counts/{lang}.npz"))
    click.echo(f"{tally.tokens:,} words, {len(tally.words):,} lemmas, {len(tally.first):,} pairs")


if __name__ == "__main__":
    main()
