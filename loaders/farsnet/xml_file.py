"""One of FarsNet's XML files without its folder. A file of relations adds them to a loaded FarsNet."""

from pathlib import Path

from kb.errors import SourceError
from kb.model import SENSE_ID, Relation, Skipped, Source
from loaders.farsnet.vocabulary import NAME, relation_name
from loaders.farsnet.xml_folder import Tables
from loaders.interchange.markup import root_name

DESCRIPTION = "FarsNet (a file of relations)"


def matches(path: Path) -> bool:
    root = root_name(path).lower()
    return root in ("synsets", "words") or (root.startswith(("sense", "synset")) and "relation" in root)


def read(path: Path) -> Source:
    tables = Tables()
    tables.read(path)
    level = "sense" if "sense_relation" in tables.rows else "synset"
    if f"{level}_relation" not in tables.rows:
        raise SourceError("it is a part of FarsNet. Give the folder that holds synsets.xml and words.xml.")
    source = Source(f"{NAME}-{level}-relations", "farsnet-xml")
    prefix, lemma = (f"{NAME}-sense-", SENSE_ID) if level == "sense" else (f"{NAME}-", "")
    for where, cells in tables.rows[f"{level}_relation"]:
        if len(cells) < 3:
            source.skipped.append(Skipped(where, "it lacks an id or its type"))
            continue
        first, second = prefix + cells[level], prefix + cells[f"{level}2"]
        source.relations.append(Relation(first, relation_name(cells["type"]), second, lemma, lemma))
        for end in first, second:
            source.places.setdefault(end, where)
    return source
