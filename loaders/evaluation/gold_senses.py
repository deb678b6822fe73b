"""Read sense-tagged text in the unified WSD format, and in the SBU corpus's looser form of it."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kb.errors import SourceError
from kb.graph.arrays import Mask
from kb.store.reader import Store
from kb.wsd.passage import Passage
from kb.wsd.results import Target
from loaders.text import read_text

# The SBU corpus is not well-formed XML, so no parser would take it.
_ELEMENT = re.compile(r"<(text|sentence|wf|instance)\b([^<>]*)>([^<]*)", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(["'])(.*?)\2""")
_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r", "N": "n", "V": "v", "A": "a", "R": "r"}


class GoldToken(NamedTuple):
    text: str
    lemma: str | None = None
    pos: str | None = None
    #: The names of the right senses. Only a target has any.
    keys: Sequence[str] = ()


class GoldDocument(NamedTuple):
    name: str
    #: A sentence per line.
    text: str
    targets: list[Target]
    keys: list[Sequence[str]]

    def sentences(self) -> list["GoldDocument"]:
        """Each sentence that has a target, as a document of its own."""
        documents = []
        pairs = zip(self.targets, self.keys, strict=True)
        for start, group in groupby(pairs, lambda pair: self.text.rfind("\n", 0, pair[0].start) + 1):
            targets, keys = zip(*group, strict=True)
            moved = [Target(t.start - start, t.end - start, t.lemma, t.pos) for t in targets]
            line = self.text[start : self.text.index("\n", start)]
            documents.append(GoldDocument(self.name, line, moved, list(keys)))
        return documents


def join_tokens(name: str, sentences: Iterable[Sequence[GoldToken]]) -> GoldDocument:
    pieces, targets, keys, at = [], [], [], 0
    for sentence in sentences:
        for place, token in enumerate(sentence, 1):
            word = " ".join(token.text.split()) or token.lemma or ""
            if token.keys and word:
                targets.append(Target(at, at + len(word), token.lemma, token.pos))
                keys.append(token.keys)
            pieces.append(word + ("\n" if place == len(sentence) else " "))
            at += len(word) + 1
    return GoldDocument(name, "".join(pieces), targets, keys)


def read_gold(data: Path, key_file: Path) -> list[GoldDocument]:
    """Instances meet their keys by id or, where the ids differ and the numbers agree, by position."""
    elements = [
        (tag.lower(), {name: html.unescape(value) for name, _, value in _ATTRIBUTE.findall(attributes)}, text)
        for tag, attributes, text in _ELEMENT.findall(read_text(data))
    ]
    ids = [attributes.get("id", "") for tag, attributes, _ in elements if tag == "instance"]
    if not ids:
        raise SourceError(f"{data.name} has no <instance> elements. Give the XML file first, then its keys.")
    keys = iter(_match_keys(ids, key_file))
    documents: dict[str, list[list[GoldToken]]] = {}
    document = None
    sentence: list[GoldToken] = []
    for tag, attributes, text in elements:
        name = attributes.get("id", "")
        if tag == "text":
            document = name
        elif tag == "sentence":
            documents.setdefault(document or name.rpartition(".")[0], []).append(sentence := [])
        else:
            lemma, pos = (
                attributes.get("lemma"),
                _POS.get(attributes.get("pos", "").strip("0123456789 ").upper()),
            )
            sentence.append(GoldToken(html.unescape(text), lemma, pos, next(keys) if tag != "wf" else ()))
    return [join_tokens(name, sentences) for name, sentences in documents.items()]


def keys_beside(data: Path) -> Path:
    """NAME.gold.key.txt, for NAME.data.xml."""
    return data.with_name(data.stem.removesuffix(".data") + ".gold.key.txt")


def read_keys(path: Path) -> list[tuple[str, list[str]]]:
    """The id and the keys on each line."""
    rows = (line.split() for line in read_text(path).splitlines() if line.strip())
    return [(name.removeprefix("id=").strip('"'), keys) for name, *keys in rows]


def _match_keys(ids: list[str], path: Path) -> list[list[str]]:
    rows = read_keys(path)
    by_id = dict(rows)
    unique = len(by_id) == len(rows) and len(set(ids)) == len(ids)
    if unique and rows and (by_id.keys() <= set(ids) or by_id.keys() >= set(ids)):
        return [by_id.get(name, []) for name in ids]
    if len(rows) == len(ids):
        return [keys for _, keys in rows]
    raise SourceError(
        f"The {len(rows):,} lines of {path.name} match the {len(ids):,} instances neither by id nor by "
        "position. Give the key file of this corpus."
    )


def right_rows(store: Store, lexicon: str, keys: Sequence[str]) -> set[int]:
    """The synsets that keys name: sense keys, ids, or the lexicon's own ids, as FarsNet's numbers are."""
    rows = (store.row(name) for key in keys for name in (key, f"{lexicon}-{key}"))
    return {row for row in rows if row is not None}


def right_candidates(passage: Passage, gold: GoldDocument) -> Mask:
    """By candidate, whether it is right, for a passage of a document with the targets of `gold`."""
    name = passage.document.lexicon.name
    right = [right_rows(passage.store, name, gold.keys[place]) for place in passage.places]
    candidates = zip(passage.owner.tolist(), passage.row.tolist(), strict=True)
    return np.array([row in right[target] for target, row in candidates])
