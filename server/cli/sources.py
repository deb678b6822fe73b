from collections.abc import Iterator

import click

from kb.info import Info
from server.cli.common import build_with_progress, json_option, kb_option, open_lexicon, show


@click.command()
@click.argument("files", nargs=-1)
@kb_option
@json_option
def build(files: tuple[str, ...], path: str | None, as_json: bool) -> None:
    """Build the knowledge base, adding FILES to the default lexicons."""
    with build_with_progress(files, path) as lexicon:
        show(lexicon.info(), as_json, _lines)
        for source in lexicon.info().sources if files else ():
            for skipped in lexicon.store.skipped(source.name):
                click.echo(f"{source.name}: skipped {skipped.where}: {skipped.reason}", err=True)


@click.command()
@kb_option
@json_option
def info(path: str | None, as_json: bool) -> None:
    """List the sources, with their licences and counts."""
    show(open_lexicon(path).info(), as_json, _lines)


def _lines(info: Info) -> Iterator[str]:
    for source in info.sources:
        counts = f"{source.relations:,} relations, {source.links:,} links, {source.skipped:,} skipped"
        yield f"{source.name}: {counts}"
        for lexicon in info.lexicons:
            if lexicon.source == source.name:
                yield f"  {lexicon.label} {lexicon.version}".rstrip()
                yield f"  {lexicon.lang}, {lexicon.synsets:,} synsets, {lexicon.senses:,} senses"
                yield f"  licence: {lexicon.license or 'not stated'}"
