"""The manual keeps up with the product: its examples run, and nothing is missing from it."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import click
import pytest

from kb import Limits
from server.cli import main
from tests.support import ROOT, VAZHEH, serving

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(group, prefix):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield prefix, name, command
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")


def test_every_command_is_documented():
    """A page that shows `vazheh corpus` may list its subcommands as `add`, `list` and so on."""
    pages = [page.read_text("utf-8") for page in PAGES]
    for group, name, _ in commands(main, "vazheh"):
        assert any(f"{group} {name}" in page or (group in page and f"`{name}" in page) for page in pages), (
            name
        )


def test_every_option_is_documented():
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    for _, name, command in commands(main, "vazheh"):
        for option in (x for x in command.params if isinstance(x, click.Option)):
            flags = [flag for flag in option.opts + option.secondary_opts if flag.startswith("--")]
            assert any(flag in manual for flag in flags), (name, flags)


def test_every_setting_is_documented_and_every_limit_is_used():
    source = "\n".join(
        path.read_text("utf-8") for top in ("kb", "loaders", "server") for path in (ROOT / top).rglob("*.py")
    )
    page = (ROOT / "docs" / "server.md").read_text("utf-8")
    variables = set(re.findall(r'"(VAZHEH_[A-Z_]+)"', source))
    assert [name for name in (*Limits.__struct_fields__, *variables) if f"`{name}`" not in page] == []
    assert [name for name in Limits.__struct_fields__ if source.count(name) < 2] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_examples_run(page, lexicon, monkeypatch):
    monkeypatch.setenv("VAZHEH_KB", str(lexicon.home.path))
    text = page.read_text("utf-8").replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, {"lexicon": lexicon}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is absent")
@pytest.mark.parametrize("page", sorted((ROOT / "docs").glob("guide-*.md")), ids=lambda page: page.name)
def test_the_commands_of_a_guide_run_in_order(page, home, tmp_path, monkeypatch):
    """A line under a command is a part of what it prints."""
    monkeypatch.setenv("VAZHEH_TOKEN", "secret")
    monkeypatch.setenv("PATH", str(Path(VAZHEH).parent), prepend=os.pathsep)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    steps = re.findall(r"^\$ (.+)\n((?:(?!\$ |```).*\n)*)", page.read_text("utf-8"), re.MULTILINE)
    assert steps
    with serving(home, "--workers", "1") as server:
        for command, shown in steps:
            command = command.replace(":8000", f":{server.base_url.port}")
            run = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
            assert run.returncode == 0, (command, run.stderr)
            assert [line for line in shown.splitlines() if line.strip() not in run.stdout] == [], run.stdout
