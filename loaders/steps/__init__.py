"""The parts of a generation that are derived from its compiled lexicons, by topic."""

from pathlib import Path

from kb.resources import PACKAGE, data_path


def analyser_files() -> list[Path]:
    """The code and tables that decide what lemmas a text has."""
    return [PACKAGE / "text", data_path("morphology"), data_path("function-words.tsv")]
