import sys

import click

from server.cli.common import borrowed_option, json_option, kb_option, open_lexicon

FORMATS = {
    "tsv": "text/tab-separated-values",
    "csv": "text/csv",
    "json": "application/json",
    "xml": "application/xml",
    "turtle": "text/turtle",
    "ntriples": "application/n-triples",
}


@click.command()
@click.argument("query")
@click.option(
    "--format", "form", type=click.Choice(list(FORMATS)), default="tsv", help="[default: tsv or turtle]"
)
@borrowed_option
@kb_option
@json_option
def sparql(query: str, form: str, borrowed: bool, path: str | None, as_json: bool) -> None:
    """Run a SPARQL query; - reads it from standard input."""
    text = sys.stdin.buffer.read().decode("utf-8-sig") if query == "-" else query
    result = open_lexicon(path).sparql(text, accept=[FORMATS["json" if as_json else form]], borrowed=borrowed)
    click.echo(result.body, nl=not result.body.endswith(b"\n"))
