"""Read the word tables in data/."""

from kb.resources import data_path
from kb.text.normalize import fold


def read_rows(name: str) -> list[list[str]]:
    """The rows under the header, each with a cell for every column."""
    header, *lines = data_path(name).read_text("utf-8").splitlines()
    width = header.count("\t") + 1
    return [(line.split("\t") + [""] * width)[:width] for line in lines]


def read_keys(name: str) -> list[tuple[str, list[list[str]]]]:
    """A table of data/morphology, folded: each row's first word, and the words in each other cell."""
    return [
        (fold(first), [[fold(word) for word in cell.split()] for cell in cells])
        for first, *cells in read_rows(f"morphology/{name}.tsv")
    ]
