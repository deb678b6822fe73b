"""What counts depend on, besides the text and the lexicons."""

from kb.resources import PACKAGE, data_path
from kb.store.publish import stamp

#: The name of a corpus's part starts with this.
PREFIX = "corpus."

_COUNTING = ("alignment", "compile", "merge", "sentences", "shard_counts")


def analyser_version() -> str:
    return stamp(
        PACKAGE / "text",
        *(PACKAGE / "translate" / name for name in ("counting.py", "counts.py")),
        *(PACKAGE / "corpus" / f"{name}.py" for name in _COUNTING),
        data_path("function-words.tsv"),
        data_path("morphology"),
    )
