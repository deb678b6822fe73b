"""The project's own Persian wordnet, in data/fa. docs/persian-wordnet.md describes the files."""

import re
from collections.abc import Iterator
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

_REGISTER = re.compile(rf"(.*?)\s*\(({'|'.join(REGISTERS)})\)")


class Row(NamedTuple):
    #: The file and line.
    where: str
    cells: dict[str, str]


def rows(folder: Path, pattern: str) -> Iterator[Row]:
    """The lines of one kind of file. Empty cells at the end of a line may be left out."""
    columns = TABLES[pattern]
    for path in sorted(folder.glob(pattern)):
        for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
            where, cells = f"{path.relative_to(folder).as_posix()}:{number}", line.rstrip().split("\t")
            if len(cells) > len(columns):
                raise SourceError(f"{where} has {len(cells)} columns; expected {', '.join(columns)}")
            if cells != [""] and tuple(cells) != columns:
                cells += [""] * (len(columns) - len(cells))
                yield Row(where, dict(zip(columns, map(str.strip, cells), strict=True)))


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
    for where, cells in rows(folder, "synsets/*.tsv"):
        if cells["link"] not in LINKS:
            raise SourceError(f"{where}: the link is {cells['link']!r}; expected {', '.join(LINKS)}")
        synsets.append(_synset(where, cells))
        source.links.append(Link(synsets[-1].id, f"{WORDNET}-{cells['synset']}", LINKS[cells["link"]]))
    for where, cells in rows(folder, "concepts/*.tsv"):
        synset = _synset(where, cells)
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


def _synset(where: str, cells: dict[str, str]) -> Synset:
    name, gap = cells["synset"], cells.get("link") == "gap"
    if not re.fullmatch(r"(\d{8}|x\d{5})-[nvar]", name):
        raise SourceError(f"{where}: {name!r} is not an id such as 02084071-n or x00001-n")
    return Synset(
        _id(name),
        name[-1],
        [] if gap else parse_lemmas(cells["lemmas"]),
        cells["gloss"],
        (cells["example"],) if cells["example"] else (),
        paraphrase=cells["lemmas"] if gap else "",
    )
