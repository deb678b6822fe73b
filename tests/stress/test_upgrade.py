"""What users have added outlasts the release that they added it with."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import loaders
from kb import KnowledgeBase, StoreError, __version__
from kb.edits import Edits
from kb.store.home import FORMAT_VERSION, Home
from tests.stress.user_data import LION, MILK, TAP, check
from tests.support import ROOT, serving

FORMATS = [Path(__file__).with_name(f"format-{version}") for version in range(1, FORMAT_VERSION + 1)]
#: The keys of English words change, as those of a real upgrade might for a few.
OTHER_FOLDING = """
_fold = fold
def fold(text): return _fold(text).replace("nk", "nq")
"""
AFTER_THE_UPGRADE = f"""
import kb, loaders
from tests.stress.user_data import check
with loaders.build() as lexicon:
    assert kb.__version__ == "99" and "banq" in lexicon.store.forms
    check(lexicon)
    labels = [(x.label, x.examples, x.gone) for x in lexicon.examples("شیر").labels]
    assert labels == [("{MILK}", 6, False), ("{LION}", 3, True)], labels
    assert lexicon.examples(label="{MILK}").total == 6
    assert not any(x.stale for x in lexicon.classifiers("bank").classifiers)
    assert lexicon.disambiguate("شیر در جنگل غرید.").tokens
    assert lexicon.translate("lion").phrase == "هژبر"
    assert len(lexicon.sparql("SELECT * {{ ?x vz:origin 'user'; a oa:Annotation }}").rows()) == 23
    lexicon.delete_pair("mine", lexicon.glossary("mine", "bank").pairs[0].id)
    assert lexicon.glossary("mine").total == 2
"""


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_knowledge_base_of_every_format_opens_whole(folder, home, tmp_path, vazheh):
    with loaders.build([], shutil.copytree(folder, tmp_path / "old")) as lexicon:
        check(lexicon)
    vazheh("backup", tmp_path / "saved.zip", "--kb", tmp_path / "old")
    vazheh("restore", tmp_path / "saved.zip", "--kb", tmp_path / "restored")
    with KnowledgeBase.open(tmp_path / "restored") as lexicon:
        check(lexicon)


def upgrade(site, data):
    """Change the installed files, as pip would. One synset is withdrawn, and one gives way to another."""
    (site / "kb" / "version.py").write_text('__version__ = "99"\n')
    with (site / "kb" / "text" / "normalize.py").open("a") as file:
        file.write(OTHER_FOLDING)
    for path in data.glob("fa/synsets/*.tsv"):
        lines = path.read_text("utf-8").splitlines(keepends=True)
        path.write_text("".join(x for x in lines if not x.startswith((LION[3:], TAP[3:]))), "utf-8")
    with (data / "fa" / "withdrawn.tsv").open("a") as file:
        file.write(f"{LION[3:]}\t\n{TAP[3:]}\t{MILK[3:]}\n")


def test_an_upgrade_loses_nothing_and_the_old_server_goes_on(home, tmp_path, monkeypatch):
    site, data = (
        tmp_path / "site",
        shutil.copytree(os.environ["VAZHEH_DATA"], tmp_path / "data", symlinks=True),
    )
    for package in "kb", "loaders", "server":
        shutil.copytree(ROOT / package, site / package)
    shutil.rmtree(home)
    loaders.build([], shutil.copytree(FORMATS[-1], home)).close()
    monkeypatch.setenv("VAZHEH_DATA", str(data))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (site, ROOT))))

    with serving(home, "--workers", "1", env={"VAZHEH_TOKEN": "t"}) as server:
        paths = "/api/info", "/api/words/banks", f"/api/synsets/{LION}", "/api/examples", "/api/classifiers"
        before = [server.get(path).raise_for_status().json() for path in paths]
        upgrade(site, data)
        subprocess.run([sys.executable, "-P", "-c", AFTER_THE_UPGRADE], check=True)

        # The pair that the new version deleted is gone from the old server too.
        assert before[1]["saved"].pop(0)["en"] == "bank"
        assert [server.get(path).json() for path in paths] == before
        assert before[0]["version"] == __version__
        assert server.get("/sparql", params={"query": f"ASK {{ id:{LION} ?p ?o }}"}).json()["boolean"]
        assert server.post("/api/translate", json={"text": "wheel"}).json()["phrase"] == "چرخک"
        saved = {"json": {"en": "cream", "fa": "رویه"}, "headers": {"Authorization": "Bearer t"}}
        assert server.post("/api/glossaries/mine/pairs", **saved).is_success
    assert "رویه" in subprocess.check_output(
        [sys.executable, "-P", "-c", "from server.cli import main; main()", "translate", "cream"], text=True
    )


def test_damaged_kept_text_is_named_and_never_counted(home, tmp_path):
    folder = shutil.copytree(FORMATS[-1], tmp_path / "old")
    file = next(Home(folder).kept.glob("*/sentences.npy"))
    file.write_bytes(file.read_bytes()[:-5] + bytes(5))
    with pytest.raises(StoreError, match=r"damaged\. Restore it from a backup"):
        loaders.build([], folder)


@pytest.mark.parametrize(
    "damage",
    [
        "glossary_pairs SET pair = 7",
        "glossary_pairs SET pair = x'7b'",
        "glossary_pairs SET glossary = CAST(glossary AS BLOB)",
        "classifiers SET entry = '{}'",
        "classifiers SET model = substr(model, 1, 99)",
    ],
)
def test_a_cell_that_does_not_decode_is_named_with_the_remedy(home, vazheh, damage):
    shutil.copy(FORMATS[-1] / "edits.sqlite", home)
    with Edits(home).writing() as database:
        database.execute(f"UPDATE {damage}")
    said = vazheh("lookup", "bank").stderr + vazheh("classify", "bank", "a bank").stderr
    assert "edits.sqlite is damaged. Restore it" in said


def test_damaged_edits_are_named_with_the_remedy(home, vazheh):
    (home / "edits.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match="Restore it"), Edits(home).writing():
        pass
    assert "Restore it" in vazheh("lookup", "dog").stderr
