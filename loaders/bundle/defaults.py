"""What the commands that compute the tagger's statistics share."""

from pathlib import Path

import click

from kb.store.reader import Store
from loaders import build

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def default_store() -> Store:
    """The knowledge base at VAZHEH_KB, open until the command ends. It must hold only the bundled data."""
    lexicon = click.get_current_context().with_resource(build())
    if len(lexicon.store.sources) > 2:
        raise click.UsageError("Shipped data must not depend on added sources. Use a new VAZHEH_KB.")
    return lexicon.store
