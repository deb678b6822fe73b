"""A table of relations: source, relation, target. The ends are synsets, or words that become a lexicon."""

import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from kb.errors import SourceError
from kb.model import Lexicon, LexiconInfo, Relation, Skipped, Source, Synset
from kb.relations import STANDARD
from kb.store.names import safe_name
from kb.text.normalize import guess_lang
from loaders.farsnet import vocabulary as farsnet
from loaders.interchange.names import relation_name
from loaders.lemmas import make_sense
from loaders.references import References, is_reference, stated_version
from loaders.tables import TITLE_ROWS, Row, laid_out, note_unread, samples, share, without_point, words_of

DESCRIPTION = "relation tables (CSV, TSV, XLSX)"

_HEADERS = (
    re.compile("(source|src|from|subject|head)(id|synset|word|wn3[01])?|synset1?|(id|word)1|مبدا|مبدأ"),
    re.compile("(relation|rel)(type|name)?|relationship|predicate|type|label|رابطه"),
    re.compile("(target|dst|to|object|tail)(id|synset|word|wn3[01])?|(synset|id|word)2|مقصد"),
)
#: A glossary or a mapping may also have a source, a target and one of these.
_VAGUE_HEADERS = ("type", "label")
#: An id of some lexicon or, among words, a name such as covid-19.
_MAYBE_ID = re.compile(r"[\w.]+-[^\s\d]*\d\S*|\d+")


class _Layout(NamedTuple):
    start: int
    header: list[str]
    #: The columns of the source, the relation and the target.
    columns: list[int]


def matches(path: Path) -> bool:
    return any(map(_find_layout, samples(path)))


def read(path: Path) -> Source:
    source, words = Source(safe_name(path.stem), "relations"), dict[str, Lexicon]()
    nodes: set[str] = set()

    def word_id(cell: str) -> str:
        sense = make_sense(cell.replace("_", " "), lang := guess_lang(cell))
        name = f"{source.name}-{lang}"
        if (synset := f"{name}-{sense.lemma.replace(' ', '_')}") not in nodes:
            nodes.add(synset)
            lexicon = words.setdefault(lang, Lexicon(LexiconInfo(name, lang, path.stem), []))
            lexicon.synsets.append(Synset(synset, "u", [sense]))
        return synset

    for layout, table in laid_out(path, _find_layout, source):
        note_unread(source, layout.header, layout.columns)
        rows = [(row.where, *(without_point(row.cell(x)) for x in layout.columns)) for row in table.rows]
        ends = [cell for _, first, _, second in rows for cell in (first, second)]
        references = References(source, [(cell, "") for cell in ends], stated_version(layout.header))
        # Among ids, a cell that looks like none is a slip to report, not a word.
        has_words = 4 * sum(not (is_reference(cell) or _MAYBE_ID.fullmatch(cell)) for cell in ends) > len(
            ends
        )
        for where, first, written, second in rows:
            if not (first and second and (kind := _relation(written))):
                source.skipped.append(Skipped(where, "it lacks a source, a relation or a target"))
                continue
            names = [
                [word_id(cell)]
                if has_words and not is_reference(cell)
                else references.names(
                    where, f"{farsnet.NAME}-{cell}" if cell.isdecimal() and len(cell) < 9 else cell
                )
                for cell in (first, second)
            ]
            source.relations += [Relation(start, kind, end) for start, end in product(*names)]
    if not source.relations:
        raise SourceError("it has no row with a source, a relation and a target that can be read")
    source.lexicons += words.values()
    return source


def _relation(cell: str) -> str:
    """A table may use FarsNet's names or those of any other format. Empty if the cell has no name."""
    return farsnet.relation_name(cell) and farsnet.relation_name(relation_name(cell))


def _find_layout(rows: Sequence[Row]) -> _Layout | None:
    def is_relation(cell: str) -> bool:
        return (name := _relation(cell)) in STANDARD or name in farsnet.REVERSE

    for number, row in enumerate(rows[:TITLE_ROWS]):
        names = ["".join(words_of(cell)) for cell in row.cells]
        found = [[column for column, name in enumerate(names) if x.fullmatch(name)] for x in _HEADERS]
        if all(found):
            for column in sorted(found[1], key=lambda column: names[column] in _VAGUE_HEADERS):
                if (
                    names[column] not in _VAGUE_HEADERS
                    or share(rows[number + 1 :], column, is_relation) > 0.5
                ):
                    return _Layout(number + 1, row.cells, [found[0][0], column, found[2][0]])

    triples = [row for row in rows if sum(map(bool, row.cells)) == 3]
    if not triples or 2 * len(triples) < len(rows):
        return None
    filled = [column for column, cell in enumerate(triples[-1].cells) if cell]
    kinds = [column for column in filled if share(triples[1:] or triples, column, is_relation) > 0.5]
    if len(kinds) != 1:
        return None
    first, second = (column for column in filled if column != kinds[0])
    start = next(
        number
        for number, row in enumerate(rows)
        if is_relation(row.cell(kinds[0])) or is_reference(row.cell(first))
    )
    return _Layout(start, [], [first, kinds[0], second])
