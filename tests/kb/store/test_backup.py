import loaders
from kb import KnowledgeBase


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
