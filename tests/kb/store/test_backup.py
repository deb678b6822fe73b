import os
import shutil
import subprocess

import pytest

import loaders
from kb import KnowledgeBase
from kb.store.backup import back_up, restore
from kb.store.home import Home
from tests.support import ROOT, VAZHEH


def test_a_backup_restores_sources_and_edits(home, farsnet_file, tmp_path, vazheh):
    with loaders.build([farsnet_file], home) as lexicon:
        with lexicon.edits.writing("CREATE TABLE IF NOT EXISTS note(text)") as database:
            database.execute("INSERT INTO note VALUES ('kept')")
        assert vazheh("backup", tmp_path / "b.zip").exit_code == 0
    assert vazheh("restore", tmp_path / "b.zip", "--kb", tmp_path / "restored").exit_code == 0
    with KnowledgeBase.open(tmp_path / "restored") as restored:
        assert restored.synset("farsnet-1").lemmas == ["سگ"]
        assert restored.edits.query("SELECT text FROM note") == [("kept",)]


def test_nothing_is_overwritten(home, tmp_path, vazheh):
    vazheh("backup", tmp_path / "b.zip")
    assert "exists" in vazheh("backup", tmp_path / "b.zip").stderr
    assert "not empty" in vazheh("restore", tmp_path / "b.zip").stderr


def test_a_truncated_backup_leaves_nothing(home, tmp_path, vazheh):
    file = tmp_path / "b.zip"
    vazheh("backup", file)
    file.write_bytes(file.read_bytes()[:-30])
    assert "not a whole backup" in vazheh("restore", file, "--kb", tmp_path / "restored").stderr
    assert not (tmp_path / "restored").exists()


@pytest.mark.parametrize("name", [".", "../link"])
def test_a_restore_fills_the_folder_that_is_there(tmp_path, monkeypatch, name):
    old = Home(shutil.copytree(ROOT / "tests/stress/format-1", tmp_path / "old"))
    back_up(old, tmp_path / "b.zip")
    (volume := tmp_path / "volume").mkdir()
    (volume / "lost+found").mkdir()
    (tmp_path / "link").symlink_to(volume)
    monkeypatch.chdir(volume)
    restore(tmp_path / "b.zip", Home(name))
    assert sorted(os.listdir()) == ["edits.sqlite", "kept", "lost+found", "vazheh.json"]  # noqa: PTH208
    assert Home(volume).catalog().sources == old.catalog().sources
    assert volume.stat().st_mode & 0o077 == 0


def test_a_file_for_a_folder_is_named(home, tmp_path, vazheh):
    vazheh("backup", file := tmp_path / "b.zip")
    assert f"{file} is not a folder" in vazheh("restore", file, "--kb", file).stderr
    assert f"{file} is not a folder" in vazheh("build", "--kb", file).stderr


@pytest.mark.skipif(not shutil.which("setpriv"), reason="setpriv is absent")
def test_a_read_only_folder_is_backed_up_and_refuses_a_build(home, farsnet_file, tmp_path):
    def run(*arguments):
        # Root heeds a file's mode only without its capabilities.
        plain = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] * (os.getuid() == 0)
        return subprocess.run([*plain, VAZHEH, *arguments], capture_output=True, text=True)

    for path in home, home / "write.lock":
        path.chmod(0o500)
    assert run("backup", tmp_path / "b.zip").returncode == 0
    assert f"{home} is not writable" in run("build", farsnet_file).stderr
    home.chmod(0o700)
