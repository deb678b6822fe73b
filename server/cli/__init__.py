"""The `vazheh` command. A new command is one function and one line here."""

from importlib import import_module

import click

from kb import VazhehError, __version__

#: Each command's module, which is imported only when the command runs.
COMMANDS = {
    "serve": "serve",
    "build": "sources",
    "info": "sources",
    "lookup": "words",
    "walk": "graph",
    "gloss": "graph",
    "transfer": "graph",
    "sparql": "sparql",
    "translate": "translate",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"server.cli.{COMMANDS[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (VazhehError, OSError, UnicodeError) as error:
            raise click.ClickException(" ".join(str(error).split())) from None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """A Persian-English lexical knowledge base."""
