"""What validation finds. A code keeps its meaning from one release to the next."""

from collections.abc import Iterable

from msgspec import Struct

ERRORS = {
    "malformed-line": "a line has a bad id or link, too many columns, or bytes that are not UTF-8",
    "missing-cell": "a cell that the entry needs is empty",
    "unknown-synset": "the id is not in WordNet 3.0, or a concept's id does not start with x",
    "repeated-synset": "two entries have one id",
    "wrong-english": "the English word is not the synset's first lemma, so the offset may have slipped",
    "wrong-file": "the entry is in another lexicographer file than its synset",
    "unsorted": "the line sorts before the one above it",
    "arabic-letter": "an Arabic letter or digit stands for a Persian one",
    "stray-latin": "Persian text holds a Latin letter or digit",
    "stray-character": "text has a needless space or invisible mark, or a lemma has punctuation",
    "wrong-pos": "a lemma or a hypernym is of another part of speech than its synset",
    "repeated-lemma": "a synset lists one lemma twice",
    "repeated-gloss": "two entries of the Persian wordnet have one gloss",
    "circular-gloss": "the gloss only repeats the entry's lemmas",
    "unknown-hypernym": "a concept's hypernym has no entry",
    "cycle": "synsets are their own ancestors, or a withdrawn id is its own successor",
    "dangling-sense-order": "a sense order names a synset that does not have the lemma",
    "repeated-sense-order": "a lemma has two sense orders, or one that names a synset twice",
    "dangling-successor": "a withdrawn id's successor has no entry",
    "reused-id": "a withdrawn id has an entry",
    "dangling-reference": "the file names a synset or sense that does not exist",
}
WARNINGS = {
    "repeated-relation": "a relation or link is stated twice",
    "repeated-entry": "a glossary has the same entry twice",
    "repeated-ili": "two synsets of one lexicon have one ILI id",
    "self-relation": "a synset or sense is related to itself",
    "missing-inverse": "a relation is stated in one direction only",
    "unchecked-references": "the file relates the senses of a lexicon that is neither given nor loaded",
    "skipped": "the reader leaves this part of the file out",
}


class Finding(Struct, frozen=True):
    code: str
    #: A file and line, or an id.
    where: str
    message: str


class Unattested(Struct):
    lemma: str
    #: Its first entry.
    where: str
    #: The words of the lemma that nothing attests.
    words: list[str]


class Report(Struct):
    name: str
    synsets: int
    errors: list[Finding]
    warnings: list[Finding]
    #: Not faults: lemmas that deserve a second look.
    unattested: list[Unattested]


def report(
    name: str, synsets: int, findings: Iterable[Finding], unattested: Iterable[Unattested] = ()
) -> Report:
    """Group the findings by severity and then code, each code's in the order that they were found."""
    by_code: dict[str, list[Finding]] = {code: [] for code in ERRORS | WARNINGS}
    for finding in findings:
        by_code[finding.code].append(finding)
    errors, warnings = ([found for code in codes for found in by_code[code]] for codes in (ERRORS, WARNINGS))
    return Report(name, synsets, errors, warnings, list(unattested))
