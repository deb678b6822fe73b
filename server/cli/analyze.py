import sys
from collections.abc import Iterator
from itertools import groupby
from typing import BinaryIO

import click

from kb import SourceError
from kb.text.report import AnalyzedText
from server.cli.common import json_option, kb_option, open_lexicon, show

#: The most that a character takes in any encoding that is read.
_BYTES_PER_CHARACTER = 4


@click.command()
@click.argument("words", metavar="[TEXT]...", nargs=-1)
@click.option("--file", "-f", type=click.File("rb"), help="Read the text from a file; - is standard input.")
@click.option("--lang", help="[default: by the script]")
@kb_option
@json_option
def analyze(
    words: tuple[str, ...], file: BinaryIO | None, lang: str | None, path: str | None, as_json: bool
) -> None:
    """Split a text into sentences and tokens, with lemmas and likely parts of speech."""
    if words and file:
        raise click.UsageError("Give a text or --file, not both.")
    if words == ("-",) or not (words or file):
        file = sys.stdin.buffer
        if not words and file.isatty():
            raise click.UsageError("Give a text, or --file, or send the text to standard input.")
    lexicon, text = open_lexicon(path), " ".join(words)
    if file:
        from loaders.text import decode

        content = file.read(_BYTES_PER_CHARACTER * (lexicon.limits.max_text_length + 2))
        least = len(content) // _BYTES_PER_CHARACTER - 1
        lexicon.limits.check("max_text_length", least, "The least that the text's length can be")
        try:
            text = decode(content)
        except SourceError as error:
            raise SourceError(f"Cannot read the text: {error}") from None
    show(lexicon.analyze(text, lang), as_json, _lines)


def _lines(analysis: AnalyzedText) -> Iterator[str]:
    """Tab-separated, with a blank line between sentences."""
    for number, tokens in groupby(analysis.tokens, lambda token: token.sentence):
        if number:
            yield ""
        for token in tokens:
            parts = token.parts or [token]
            offsets = ",".join(f"{part.start}-{part.end}" for part in parts)
            text = " … ".join(" ".join(part.text.split()) for part in parts)
            yield "\t".join([offsets, token.pos, "stop" if token.stop else "", text, token.lemma])
