"""Labelled examples in files. A format is one module with `read` and `write`, and one line here."""

from collections.abc import Iterable
from pathlib import Path

from kb import KnowledgeBase
from kb.classify.records import Added, Example, NewExample
from kb.errors import BadInput, SourceError
from kb.limits import Limits
from kb.store.home import PathLike
from kb.store.reader import Store
from loaders.archives import files_in, is_workbook, unpacked
from loaders.examples import json_lines, senseval, table
from loaders.examples.fields import to_example
from loaders.export.output import COMPRESSORS, replacing
from loaders.text import head

#: By a file's first character. Any other file is a table.
_READERS = {"<": senseval, "{": json_lines, "[": json_lines}
WRITERS = {"csv": table.write_csv, "xlsx": table.write_xlsx, "jsonl": json_lines.write, "xml": senseval.write}


def read_examples(
    store: Store, limits: Limits, paths: Iterable[PathLike], lemma: str = "", origin: str = ""
) -> tuple[list[NewExample], list[str]]:
    """The examples of files of any format, and the place of each. `lemma` and `origin` fill their gaps."""
    examples: list[NewExample] = []
    places = []
    for path in map(Path, paths):
        before = len(examples)
        try:
            with unpacked(path, limits) as plain:
                for file in files_in(plain, limits) if plain.is_dir() else [plain]:
                    start = "" if is_workbook(file) else head(file).lstrip()[:1]
                    for where, fields in _READERS.get(start, table).read(file):
                        try:
                            examples.append(
                                to_example(store, limits, {"lemma": lemma, "origin": origin} | fields)
                            )
                        except BadInput as error:
                            raise SourceError(f"{where}: {error}") from None
                        places.append(f"{file.name}, {where}")
                        limits.check("max_examples", len(examples), "The number of examples")
        except SourceError as error:
            raise SourceError(f"{path.name}: {str(error).rstrip('.')}. Nothing was stored.") from None
        if len(examples) == before:
            raise SourceError(f"{path.name} holds no examples. Nothing was stored.")
    return examples, places


def import_examples(kb: KnowledgeBase, paths: Iterable[PathLike], lemma: str = "", origin: str = "") -> Added:
    """Store all the examples of these files, or none."""
    return kb.add_examples(*read_examples(kb.store, kb.limits, paths, lemma, origin))


def export_examples(
    examples: list[Example], path: PathLike, format: str | None = None, overwrite: bool = False
) -> None:
    """`format` defaults to the file's suffix."""
    path = Path(path)
    plain = path.with_suffix("") if path.suffix.lower() in COMPRESSORS else path
    if (write := WRITERS.get(format or plain.suffix[1:].lower())) is None:
        raise BadInput(
            f"The format of {path.name} is unknown. End its name in, or choose: {', '.join(WRITERS)}"
        )
    with replacing(path, overwrite) as file:
        write(examples, file)
