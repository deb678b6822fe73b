"""The project's own Persian wordnet, in data/fa. docs/persian-wordnet.md describes the files."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from kb.errors import SourceError
from kb.model import (
    PERSIAN_WORDNET,
    WORDNET,
    Lexicon,
    LexiconInfo,
    Link,
    LinkType,
    Relation,
    Sense,
    Source,
    Synset,
)
from kb.text.normalize import strip_vowels
from kb.version import __version__

FOLDER = "fa"
INFO = LexiconInfo(
    PERSIAN_WORDNET,
    "fa",
    label="Vazheh Persian wordnet (model-written, no human review)",
    version=__version__,
    license="https://creativecommons.org/licenses/by/4.0/",
    citation="The Vazheh authors. Built on WordNet 3.0, Copyright 2006 by Princeton University.",
    model_written=True,
)
REGISTERS = ("formal", "colloquial", "dated", "literary", "technical", "offensive")
LINKS: dict[str, LinkType] = {"exact": "exact", "near": "close", "gap": "exact"}
#: The columns of each kind of file, by the pattern of its path.
TABLES = {
    "synsets/*.tsv": ("synset", "english", "link", "lemmas", "gloss", "example"),
    "concepts/*.tsv": ("synset", "english", "hypernym", "lemmas", "gloss", "english_gloss", "example"),
    "sense-order/*.tsv": ("lemma", "synsets"),
    "withdrawn.tsv": ("synset", "successor"),
}

_ID = re.compile(r"([0-9]{8}|x[0-9]{5})-[nvar]")
_REGISTER = re.compile(rf"(.*?)\s*\(({'|'.join(REGISTERS)})\)")


class Row(NamedTuple):
    #: The file and line.
    where: str
    cells: dict[str, str]


def _refuse(where: str, reason: str) -> None:
    raise SourceError(f"{where}: {reason}")


def rows(folder: Path, pattern: str, reject: Callable[[str, str], None] = _refuse) -> Iterator[Row]:
    """The well-formed lines of one kind of file. `reject` is told the place and the fault of each other one.

    Empty cells at the end of a line may be left out.
    """
    columns = TABLES[pattern]
    for path in sorted(folder.glob(pattern)):
        name = path.relative_to(folder).as_posix()
        for number, line in enumerate(path.read_text("utf-8-sig", "replace").split("\n"), 1):
            values = [value.strip() for value in line.rstrip().split("\t")]
            if values == [""] or tuple(values) == columns:
                continue
            cells = dict(zip(columns, values + [""] * len(columns), strict=False))
            if "\ufffd" in line:
                reject(f"{name}:{number}", "it is not UTF-8; save the file in that encoding")
                break
            if len(values) > len(columns):
                reject(f"{name}:{number}", f"it has {len(values)} columns; expected {', '.join(columns)}")
            elif fault := _fault(cells):
                reject(f"{name}:{number}", fault)
            else:
                yield Row(f"{name}:{number}", cells)


def _fault(cells: dict[str, str]) -> str | None:
    if "synset" in cells and not _ID.fullmatch(cells["synset"]):
        return f"{cells['synset'][:40]!r} is not an id such as 02084071-n or x00001-n, followed by a tab"
    if "link" in cells and cells["link"] not in LINKS:
        return f"the link is {cells['link']!r}; expected {', '.join(LINKS)}"
    return None


def parse_lemmas(text: str) -> list[Sense]:
    """
    >>> [(s.lemma, s.pronunciation, s.register) for s in parse_lemmas("کَرَم (formal)، بخشش")]
    [('کرم', 'کَرَم', 'formal'), ('بخشش', '', '')]
    """
    senses = []
    for item in filter(None, map(str.strip, re.split("[،,]", text))):
        marked = _REGISTER.fullmatch(item)
        written, register = marked.groups() if marked else (item, "")
        lemma = strip_vowels(written)
        senses.append(Sense(lemma, register=register, pronunciation=written if written != lemma else ""))
    return senses


def read(folder: Path) -> Source:
    source = Source(PERSIAN_WORDNET, "vazheh")
    synsets = []
    for _, cells in rows(folder, "synsets/*.tsv"):
        synsets.append(_synset(cells))
        source.links.append(Link(synsets[-1].id, f"{WORDNET}-{cells['synset']}", LINKS[cells["link"]]))
    for _, cells in rows(folder, "concepts/*.tsv"):
        synset = _synset(cells)
        synset.glosses = (("en", cells["english_gloss"]),)
        synset.notes = (("english", cells["english"]),)
        synsets.append(synset)
        source.relations.append(Relation(synset.id, "hypernym", _id(cells["hypernym"])))

    ranks = {
        (cells["lemma"], _id(name)): rank
        for _, cells in rows(folder, "sense-order/*.tsv")
        for rank, name in enumerate(cells["synsets"].split(), 1)
    }
    for synset in synsets:
        for sense in synset.senses:
            sense.rank = ranks.get((sense.lemma, synset.id), 0)
    for _, cells in rows(folder, "withdrawn.tsv"):
        if cells["successor"]:
            source.redirects[_id(cells["synset"])] = _id(cells["successor"])
    source.lexicons.append(Lexicon(INFO, sorted(synsets, key=lambda synset: synset.id)))
    return source


def _id(name: str) -> str:
    return f"{PERSIAN_WORDNET}-{name}"


def _synset(cells: dict[str, str]) -> Synset:
    name, gap = cells["synset"], cells.get("link") == "gap"
    return Synset(
        _id(name),
        name[-1],
        [] if gap else parse_lemmas(cells["lemmas"]),
        cells["gloss"],
        (cells["example"],) if cells["example"] else (),
        paraphrase=cells["lemmas"] if gap else "",
    )
