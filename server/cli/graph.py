from collections.abc import Iterator

import click

from kb.graph.gloss import GROUPS, ExtendedGloss
from kb.graph.transfer import Transfer
from kb.graph.walk import Walk
from server.cli.common import borrowed_option, json_option, kb_option, open_lexicon, show, synset_line


@click.command()
@click.argument("synset")
@click.option(
    "--relation", "-r", "relations", multiple=True, help="Repeatable. [default: both kinds of hypernym]"
)
@click.option("--depth", type=int, help="At most this many steps.")
@click.option("--limit", default=1000, show_default=True, help="Synsets per page.")
@click.option("--cursor", help="Where the last page ended.")
@borrowed_option
@kb_option
@json_option
def walk(
    synset: str,
    relations: tuple[str, ...],
    depth: int | None,
    limit: int,
    cursor: str | None,
    borrowed: bool,
    path: str | None,
    as_json: bool,
) -> None:
    """Walk from a synset along some relations, nearest first."""
    names = [name for given in relations for name in given.split(",")]
    page = open_lexicon(path).walk(synset, *names, depth=depth, limit=limit, cursor=cursor, borrowed=borrowed)
    show(page, as_json, _walk_lines)


def _walk_lines(page: Walk) -> Iterator[str]:
    borrowed = {edge.target for edge in page.edges if edge.borrowed}
    for node in page.nodes:
        yield f"{node.depth:2} {synset_line(node, 'borrowed' if node.depth and node.id in borrowed else '')}"
    if page.next:
        yield f"More follow: --cursor {page.next}"


@click.command()
@click.argument("synset")
@borrowed_option
@kb_option
@json_option
def gloss(synset: str, borrowed: bool, path: str | None, as_json: bool) -> None:
    """Show a synset's extended gloss."""
    show(open_lexicon(path).extended_gloss(synset, borrowed=borrowed), as_json, _gloss_lines)


def _gloss_lines(extended: ExtendedGloss) -> Iterator[str]:
    yield synset_line(extended.synset)
    for group in GROUPS:
        if others := getattr(extended, group):
            yield f"  {group}"
            yield from (f"    {synset_line(other, 'borrowed' if other.borrowed else '')}" for other in others)


@click.command()
@click.argument("synset")
@click.option("--to", help="A language or lexicon. [default: all the others]")
@kb_option
@json_option
def transfer(synset: str, to: str | None, path: str | None, as_json: bool) -> None:
    """Carry a synset into another language or lexicon."""
    show(open_lexicon(path).transfer(synset, to), as_json, _transfer_lines)


def _transfer_lines(result: Transfer) -> Iterator[str]:
    if not result.equivalents:
        yield f"{result.synset.id} has no equivalent in {result.to or 'another lexicon'}."
    for other in result.equivalents:
        yield synset_line(
            other, f"{other.link}, from {other.source}" + (f", via {other.via}" if other.via else "")
        )
