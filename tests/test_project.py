"""The packages keep their direction, and the manual keeps up with the product."""

import ast
import doctest
import re

import click
import pytest

from kb import Limits
from server.cli import main
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(("package", "forbidden"), [("kb", {"loaders", "server"}), ("loaders", {"server"})])
def test_imports_go_one_way(package, forbidden):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (
                    [node.module] if isinstance(node, ast.ImportFrom) else [name.name for name in node.names]
                )
                assert not forbidden & {name.partition(".")[0] for name in names}, path


def commands(group, prefix):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield prefix, name
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")


def test_every_command_is_documented():
    """A page that shows `vazheh corpus` may list its subcommands as `add`, `list` and so on."""
    pages = [page.read_text("utf-8") for page in PAGES]
    for group, name in commands(main, "vazheh"):
        assert any(f"{group} {name}" in page or (group in page and f"`{name}" in page) for page in pages), (
            name
        )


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
