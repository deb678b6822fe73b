import shutil

import pytest

from kb import KnowledgeBase, StoreError
from kb.classify.records import NewExample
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


def test_a_reader_follows_a_file_that_was_replaced(tmp_path):
    edits = Edits(tmp_path)
    add(edits, "a")
    shutil.copy(edits.path, tmp_path / "copy")
    add(edits, "b")
    assert len(edits.query("SELECT * FROM note")) == 2
    (tmp_path / "copy").replace(edits.path)
    add(edits, "c")
    assert edits.query("SELECT * FROM note") == [("a",), ("c",)]


@pytest.mark.parametrize(
    "damage",
    ["text = x'00'", "start = 'two'", "lemma = x'00'", "label = x'00'", "text = CAST(x'ff' AS TEXT)"],
)
def test_a_damaged_example_names_the_file_and_the_remedy(home, damage):
    with KnowledgeBase.open(home) as lexicon:
        lexicon.add_examples([NewExample(text="a bank", start=2, end=6, label="money")])
        with lexicon.edits.writing() as database:
            database.execute(f"UPDATE examples SET {damage}")
        with pytest.raises(StoreError, match=r"edits\.sqlite is damaged\. Restore it"):
            lexicon.examples("bank")
