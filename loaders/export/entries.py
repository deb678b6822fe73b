"""The chosen lexicons as a glossary: entries that have terms in one or more languages."""

from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse
from typing import NamedTuple

from kb.model import LINK_TYPES, WORDNET, Synset
from kb.store.reader import StoredLexicon
from loaders.export.selection import Edge, Selection

#: The field that names an entry's WordNet synsets, by the type of link. Only an exact one is `synset`.
LINK_FIELDS = {kind: "synset" if kind == "exact" else f"{kind} link" for kind in LINK_TYPES}


class Entry(NamedTuple):
    #: The entry's own synset first.
    sides: list[tuple[StoredLexicon, Synset]]
    #: The ids of linked synsets under each of `LINK_FIELDS`, and the links' notes as `link <name>`.
    links: dict[str, str]


def joined(notes: Iterable[tuple[str, str]]) -> dict[str, str]:
    texts: dict[str, list[str]] = {}
    for name, text in notes:
        texts.setdefault(name, []).append(text)
    return {name: "\n".join(found) for name, found in texts.items()}


def credited(selection: Selection) -> list[StoredLexicon]:
    """The chosen lexicons, and WordNet where its words stand beside theirs."""
    borrows = any(not x.glossary and x.lang != "en" for x in selection.lexicons)
    lent = [
        x for x in selection.store.lexicons if borrows and x.name == WORDNET and x not in selection.lexicons
    ]
    return lent + selection.lexicons


def entries(selection: Selection) -> Iterator[Entry]:
    """A glossary's entries, and a wordnet's synsets beside their WordNet equivalents."""
    shown, wordnet = set[int](), selection.store.rows(WORDNET)
    lexicons = sorted(selection.lexicons, key=lambda lexicon: lexicon.name == WORDNET)
    for row in filterfalse(shown.__contains__, chain(selection.saved, *map(selection.rows, lexicons))):
        lexicon, links = selection.lexicon_of(row), selection.links(row)
        if lexicon.glossary:
            own = [x.target for x in links if selection.lexicon_of(x.target).source == lexicon.source]
            others = list(filter(selection.has, own))
            yield _entry(selection, [row, *others], [x for x in links if x.target not in own])
        else:
            outward = [link for link in links if link.target in wordnet]
            others = [x.target for x in outward if x.type == "exact" and lexicon.lang != "en"]
            for link in outward:
                yield _entry(selection, [row] if lexicon.lang == "en" else [row, link.target], [link])
            if not outward:
                yield _entry(selection, [row], [])
        shown.update([row, *others])


def _entry(selection: Selection, rows: list[int], links: list[Edge]) -> Entry:
    fields = {
        field: " ".join([selection.id(link.target) for link in links if link.type == kind])
        for kind, field in LINK_FIELDS.items()
    }
    fields |= joined(dict.fromkeys([(f"link {name}", text) for link in links for name, text in link.notes]))
    return Entry(
        [(selection.lexicon_of(row), selection.record(row)) for row in rows],
        {field: text for field, text in fields.items() if text},
    )
