"""A group of commands that imports only the one that runs, and reports errors in one line."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from kb import VazhehError


class LazyGroup(click.Group):
    def __init__(self, *, package: str, modules: dict[str, str], **options: Any) -> None:
        """`modules` names each command's module in `package`, where a function has the command's name."""
        super().__init__(**options)
        self._package, self._modules = package, modules

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        # Python's last collections would look through every module, for a tenth of a short command's time.
        atexit.register(gc.freeze)
        # No legacy encoding has all of Persian: Windows-1256 lacks even ی.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
        return super().__call__(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        command: click.Command = getattr(
            import_module(f"{self._package}.{self._modules[cmd_name]}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (VazhehError, OSError, UnicodeError) as error:
            raise click.ClickException(" ".join(_explain(error).split())) from None


def _explain(error: Exception) -> str:
    if isinstance(error, UnicodeEncodeError) and error.encoding == "utf-8":
        return "An argument or a file's name is not text in this locale. Use a UTF-8 terminal and locale."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
