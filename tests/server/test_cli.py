import json
import os
import subprocess
import sys

import pytest

from tests.support import DOG, MILK, VAZHEH


@pytest.mark.parametrize(
    ("arguments", "path", "shown"),
    [
        (["lookup", "geese"], "/api/words/geese", "غاز"),
        (["lookup", DOG], f"/api/synsets/{DOG}", "canine"),
        (["walk", DOG, "-r", "hypernym"], f"/api/synsets/{DOG}/walk?relation=hypernym", "entity"),
        (["gloss", MILK], f"/api/synsets/{MILK}/extended-gloss", "dairy product"),
        (["transfer", MILK, "--to", "fa"], f"/api/synsets/{MILK}/transfer?to=fa", "شیر"),
        (["sparql", "ASK {}"], "/sparql?query=ASK {}", "true"),
        (["info"], "/api/info", "117,659"),
    ],
)
def test_commands_print_text_or_the_apis_body(vazheh, lexicon, client, arguments, path, shown):
    assert shown in vazheh(*arguments, "--kb", lexicon.home.path).stdout
    assert json.loads(vazheh(*arguments, "--json", "--kb", lexicon.home.path).stdout) == client.get(path).json


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lookup", "wn30-99999999-n"], "wn30-99999999-n"),
        (["gloss", "nothing"], "nothing"),
        (["walk", DOG, "-r", "cousin"], "cousin"),
        (["sparql", "SELECT {"], "syntax"),
        (["build", "missing.db3"], "missing.db3"),
        (["lookup", "dog", "--kb", "no-such-folder"], "vazheh build"),
    ],
)
def test_errors_are_one_line_and_a_failing_exit(vazheh, home, arguments, cause):
    result = vazheh(*arguments)
    assert result.exit_code == 1
    assert result.stderr.splitlines()[-1].startswith("Error: ")
    assert cause in result.stderr.splitlines()[-1]


def test_a_bad_limit_in_the_environment_is_named(vazheh, home):
    assert "VAZHEH_MAX_WORD_LENGTH" in vazheh("lookup", "dog", env={"VAZHEH_MAX_WORD_LENGTH": "many"}).stderr


def test_a_lookup_imports_nothing_heavy(home):
    script = (
        "import sys; from server.cli import main\n"
        "main(['lookup', 'dog'], standalone_mode=False); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "kb.words" in modules
    assert not {"numpy", "scipy", "flask", "rdflib", "networkx", "rich", "simplemma"} & set(modules)


def test_commands_and_choices_may_be_in_capitals(vazheh, home):
    assert vazheh("Walk", "dog", "--format", "DOT").stdout.startswith("digraph")


def test_output_is_utf_8_in_any_locale(home):
    env = os.environ | {"PYTHONIOENCODING": "cp1256"}
    assert "شیر" in subprocess.check_output([VAZHEH, "lookup", "milk"], env=env).decode()


def test_an_argument_in_another_encoding_is_named(vazheh, home):
    assert "UTF-8 terminal" in vazheh("lookup", os.fsdecode("مهر".encode("cp1256"))).stderr
