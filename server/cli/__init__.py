"""The `vazheh` command. A new command is one function and one line here."""

import click

from kb import __version__
from server.cli.group import LazyGroup

COMMANDS = {
    "serve": "serve",
    "build": "sources",
    "remove": "sources",
    "fetch": "sources",
    "info": "sources",
    "backup": "backup",
    "restore": "backup",
    "validate": "validate",
    "export": "export",
    "lookup": "words",
    "walk": "graph",
    "path": "graph",
    "similarity": "similarity",
    "gloss": "graph",
    "sparql": "sparql",
    "analyze": "analyze",
    "tag": "tag",
    "transfer": "graph",
    "translate": "translate",
    "corpus": "corpus",
    "glossary": "glossary",
    "examples": "examples",
    "train": "classifiers",
    "classify": "classifiers",
    "evaluate": "evaluate",
}


@click.group(
    cls=LazyGroup,
    package=__name__,
    modules=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
@click.version_option(__version__)
def main() -> None:
    """A Persian-English lexical knowledge base."""
