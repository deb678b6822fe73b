"""Check a folder that is laid out like data/fa."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from kb.errors import SourceError
from kb.model import WORDNET, Synset
from kb.resources import data_path
from loaders import wordnet30
from loaders.persian_wordnet import TABLES, Row, parse_lemmas, rows
from loaders.validation.attestation import unattested
from loaders.validation.cycles import cycles
from loaders.validation.report import Finding, Report, report
from loaders.validation.wording import check_wording


def is_persian_wordnet(folder: Path) -> bool:
    return any(folder.glob("synsets/*.tsv")) or any(folder.glob("concepts/*.tsv"))


def validate_persian_wordnet(folder: Path) -> Report:
    if not is_persian_wordnet(folder):
        raise SourceError(f"{folder} has no synsets/*.tsv or concepts/*.tsv")
    findings: list[Finding] = []

    def reject(where: str, reason: str) -> None:
        findings.append(Finding("malformed-line", where, reason))

    tables = linked, concepts, orders, withdrawn = [list(rows(folder, name, reject)) for name in TABLES]
    entries = linked + concepts
    by_id = {row.cells["synset"]: row for row in reversed(entries)}
    english = wordnet30.read(data_path(wordnet30.FILE)).lexicons[0].synsets

    for table in tables:
        findings += _order(table)
    findings += _repeated(entries)
    findings += _repeated(withdrawn)
    findings += _missing(linked, "english", "lemmas")
    findings += _missing(concepts, "english", "hypernym", "lemmas", "gloss", "english_gloss")
    findings += _missing(orders, "lemma", "synsets")
    findings += _against_wordnet(linked, {synset.id: synset for synset in english})
    findings += _concepts(concepts, by_id)
    findings += _sense_orders(orders, by_id)
    findings += _withdrawn(withdrawn, by_id)
    findings += check_wording(entries)
    return report(str(folder), len(entries), findings, unattested(entries))


def _order(table: Sequence[Row]) -> Iterator[Finding]:
    for above, row in pairwise(table):
        before, key = (next(iter(line.cells.values())) for line in (above, row))
        if key < before and above.where.rpartition(":")[0] == row.where.rpartition(":")[0]:
            yield Finding("unsorted", row.where, f"{key} belongs before {before}")


def _repeated(table: Sequence[Row]) -> Iterator[Finding]:
    first: dict[str, str] = {}
    for where, cells in table:
        if (earlier := first.setdefault(cells["synset"], where)) != where:
            yield Finding("repeated-synset", where, f"{cells['synset']} is also at {earlier}")


def _missing(table: Sequence[Row], *columns: str) -> Iterator[Finding]:
    for where, cells in table:
        for column in columns:
            if not cells[column].strip("،, "):
                yield Finding("missing-cell", where, f"the {column} column is empty")


def _against_wordnet(linked: Sequence[Row], english: dict[str, Synset]) -> Iterator[Finding]:
    for where, cells in linked:
        name = cells["synset"]
        if (synset := english.get(f"{WORDNET}-{name}")) is None:
            yield Finding("unknown-synset", where, f"WordNet 3.0 has no synset {name}")
            continue
        if cells["english"] not in ("", lemma := synset.senses[0].lemma):
            yield Finding("wrong-english", where, f"{name} is {lemma!r}, not {cells['english']!r}")
        if not where.startswith(f"synsets/{synset.category}."):
            yield Finding("wrong-file", where, f"{name} belongs in synsets/{synset.category}.tsv")


def _concepts(concepts: Sequence[Row], by_id: dict[str, Row]) -> Iterator[Finding]:
    for where, cells in concepts:
        name, hypernym = cells["synset"], cells["hypernym"]
        if not name.startswith("x"):
            yield Finding("unknown-synset", where, f"a concept's id is like x00001-n, not {name}")
        if hypernym and hypernym not in by_id:
            yield Finding("unknown-hypernym", where, f"{hypernym} has no entry; correct it, or write one")
        elif hypernym and hypernym[-1] != name[-1]:
            yield Finding("wrong-pos", where, f"{name} and its hypernym {hypernym} differ in part of speech")
    yield from _cycles(concepts, "hypernym")


def _sense_orders(orders: Sequence[Row], by_id: dict[str, Row]) -> Iterator[Finding]:
    first: dict[str, str] = {}
    for where, cells in orders:
        lemma, names = cells["lemma"], cells["synsets"].split()
        if (earlier := first.setdefault(lemma, where)) != where:
            yield Finding("repeated-sense-order", where, f"{lemma} is also at {earlier}")
        if len(set(names)) < len(names):
            yield Finding("repeated-sense-order", where, f"{max(names, key=names.count)} is named twice")
        for name in names:
            if name not in by_id or by_id[name].cells.get("link") == "gap":
                yield Finding("dangling-sense-order", where, f"{name} has no Persian lemmas")
            elif all(sense.lemma != lemma for sense in parse_lemmas(by_id[name].cells["lemmas"])):
                yield Finding("dangling-sense-order", where, f"{name} has no lemma {lemma}")


def _withdrawn(withdrawn: Sequence[Row], by_id: dict[str, Row]) -> Iterator[Finding]:
    for where, cells in withdrawn:
        name, successor = cells["synset"], cells["successor"]
        if name in by_id:
            yield Finding("reused-id", by_id[name].where, f"{name} was withdrawn at {where}")
        if successor and successor not in by_id:
            yield Finding("dangling-successor", where, f"{successor} has no entry")
    yield from _cycles(withdrawn, "successor")


def _cycles(table: Sequence[Row], column: str) -> Iterator[Finding]:
    places = {cells["synset"]: where for where, cells in table}
    for path in cycles((cells["synset"], cells[column]) for _, cells in table):
        yield Finding("cycle", places[path[0]], f"{column}: {' > '.join(path)}")
