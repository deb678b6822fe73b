from pathlib import Path

import click

from kb.store import backup as backups
from kb.store.home import Home
from server.cli.common import build_with_progress, kb_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@kb_option
def backup(file: Path, path: str | None) -> None:
    """Save all that you have added to a zip FILE; the server can keep running."""
    backups.back_up(Home(path), file)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@kb_option
def restore(file: Path, path: str | None) -> None:
    """Make a new knowledge base from a backup FILE."""
    backups.restore(file, Home(path))
    build_with_progress([], path).close()
