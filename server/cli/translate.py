from collections.abc import Iterator

import click

from kb.translate.ranking import METHODS, Translation
from server.cli.common import json_option, kb_option, open_lexicon, show

SHOWN_CANDIDATES = 5


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--source", "--from", "source", help="[default: by the script]")
@click.option("--target", "--to", "target", help="[default: the other language]")
@click.option("--method", type=click.Choice(list(METHODS)))
@kb_option
@json_option
def translate(
    words: tuple[str, ...],
    source: str | None,
    target: str | None,
    method: str | None,
    path: str | None,
    as_json: bool,
) -> None:
    """Rank the equivalents of a word or phrase."""
    show(open_lexicon(path).translate(" ".join(words), source, target, method), as_json, _lines)


def _lines(translation: Translation) -> Iterator[str]:
    yield translation.phrase
    for token in translation.tokens:
        if token.unknown or token.candidates:
            yield f"\n{token.text}" + (": no equivalent" if token.unknown else "")
        for candidate in token.candidates[:SHOWN_CANDIDATES]:
            pairs = "".join(
                f"  f(x,y)={pair.f_xy}" + ("" if pair.mi is None else f" MI={pair.mi:.2f}")
                for pair in candidate.evidence.pairs
            )
            counts = f"f={candidate.evidence.frequency}{pairs}"
            yield f"  {candidate.score:.2f}  {candidate.synset}  {counts}  {candidate.lemma}"
