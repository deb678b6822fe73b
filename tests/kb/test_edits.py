import pytest

from kb.edits import Edits

SCHEMA = "CREATE TABLE IF NOT EXISTS note(text UNIQUE)"


def add(edits, text):
    with edits.writing(SCHEMA) as database:
        database.execute("INSERT OR IGNORE INTO note VALUES (?)", [text])


def test_reading_creates_nothing(tmp_path):
    edits = Edits(tmp_path)
    assert (edits.revision(), edits.query("SELECT * FROM note")) == (0, [])
    assert not any(tmp_path.iterdir())


def test_another_reader_sees_a_write_at_once_and_a_repeat_is_no_revision(tmp_path):
    reader = Edits(tmp_path)
    for text, revision in ("a", 1), ("a", 1), ("b", 2):
        add(Edits(tmp_path), text)
        assert reader.revision() == len(reader.query("SELECT * FROM note")) == revision


def test_a_failed_write_is_undone_whole(tmp_path):
    edits = Edits(tmp_path)
    add(edits, "a")
    with pytest.raises(KeyError), edits.writing() as database:
        database.execute("DELETE FROM note")
        raise KeyError
    assert (edits.revision(), edits.query("SELECT * FROM note")) == (1, [("a",)])
