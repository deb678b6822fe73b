"""A glossary as a CSV, TSV or XLSX table, with an entry per row."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from kb.model import LexiconInfo, Sense, Skipped, Source
from kb.store.names import safe_name
from loaders.glossary.columns import Column, find_layout, script
from loaders.glossary.entries import Entry, add_entries, describe_term, part_of_speech
from loaders.interchange.draft import appended
from loaders.lemmas import make_sense, tidy
from loaders.tables import Row, laid_out, samples

DESCRIPTION = "glossaries (CSV, TSV, XLSX)"

_BETWEEN_TERMS = re.compile(r"[;؛|\n]")
#: A column of what is said about one language's terms, as `vazheh export` names it.
_ABOUT_TERMS = re.compile("(pronunciation|register|transcription|label|[a-z]+[A-Z][A-Za-z]+) (en|fa)")
_COMMA = re.compile(r"،|,(?!\d)")
#: Signs that a cell with commas is one name or phrase.
_ONE_TERM = re.compile(r" (and|or|&|و|یا|يا) |[.?!؟(]")
#: As in `Bonn, Germany`. Splitting a name would make each part a wrong translation.
_NAME = re.compile(r",\s*[A-ZÀ-Þ]")
_LABELLED = re.compile(r"\s*(.+) \((\w\w+\.?|[nv]\.?)\)\s*")
_INFINITIVE = re.compile(r"\s*[Tt]o (.+)")
#: What a letter becomes when a file is saved in an encoding that lacks it.
_LOST_LETTER = re.compile("\\?[\u0620-\u06d5]|^(?=.*\\?\\?)[? ]*+$|\ufffd")


def matches(path: Path) -> bool:
    return any(map(find_layout, samples(path)))


def read(path: Path) -> Source:
    source = Source(safe_name(path.stem), "glossary")
    return add_entries(source, _entries(path, source), LexiconInfo("", "", path.stem))


def _entries(path: Path, source: Source) -> Iterator[Entry]:
    names: list[str] = []
    for layout, table in laid_out(path, find_layout, source):
        layout.require_clear()
        columns, header = layout.columns, table.sample[layout.start - 1].cells if layout.start else None
        terms = (f"{column.lang} from {column.name!r}" for column in columns if column.role == "term")
        source.notes += ((f"terms of {table.name}" if table.name else "terms", ", ".join(terms)),)
        for row in table.rows:
            if row.cells == header:
                continue
            if not table.name and any(row.cells[len(columns) :]):
                reason = f"it has more than {len(columns)} cells; put quotes around a cell with a separator"
                source.skipped.append(Skipped(row.where, reason))
            elif any(x.role == "term" and _LOST_LETTER.search(row.cell(n)) for n, x in enumerate(columns)):
                reason = "question marks stand for letters that were lost in saving; save it as UTF-8"
                source.skipped.append(Skipped(row.where, reason))
            else:
                yield _entry(row, columns, names)
    if names:
        listed = ", ".join(names[:10]) + f" and {len(names) - 10:,} more" * (len(names) > 10)
        source.notes += (("read as one name", f"{listed}. Separate several terms with `;`"),)


def _entry(row: Row, columns: list[Column], names: list[str]) -> Entry:
    """`names` collects the cells whose commas were taken to be part of a name."""
    entry, written = Entry(row.where), dict[str, str]()
    about_terms: list[tuple[str, str, str]] = []
    for number, cell in enumerate(row.cells):
        if not cell:
            continue
        name, role, lang = columns[number] if number < len(columns) else Column(f"column {number + 1}")
        if role == "term" and lang:
            written[lang] = f"{written[lang]}\0{cell}" if lang in written else cell
            continue
        lang = lang or script(cell) or "en"
        if role == "definition" and lang not in entry.definitions:
            entry.definitions[lang] = tidy(cell, lang)
        elif role == "example":
            entry.examples[lang] = entry.examples.get(lang, ()) + tuple(
                tidy(x, lang) for x in cell.split("\n") if x
            )
        elif role == "pos" and not entry.pos:
            entry.pos = cell
        elif about := _ABOUT_TERMS.fullmatch(name):
            about_terms.append((about[2], about[1], cell))
        elif not entry.link("synset" if role == "synset" else name, cell):
            entry.notes += ((tidy(name, script(name)), tidy(cell, lang)),)
    if script(written.get("en", "")) == "fa" and script(written.get("fa", "")) == "en":
        written["en"], written["fa"] = written["fa"], written["en"]
    named = [cell for cell in written.values() if _NAME.search(cell) and _is_comma_list(cell)]
    names += [f"{row.where} {cell[:60]!r}" for cell in named]
    # A name's translation has no capitals to tell it by, but it has as many commas.
    commas = {len(_COMMA.findall(cell)) for cell in named}
    # A slash that both sides have is part of the term: input / output.
    has_choices = sum("/" in cell for cell in written.values()) == 1
    is_verb = written.get("fa", "").endswith(("دن", "تن"))
    for lang, cells in written.items():
        terms = [term for cell in cells.split("\0") for term in split_terms(cell, commas)]
        if has_choices and not _BETWEEN_TERMS.search(cells):
            terms = [choice for term in terms for choice in term.split(" / ")]
        senses: dict[str, Sense] = {}
        for sense in (make_sense(x, lang) for term in terms for x in _as_in_text(entry, term, is_verb)):
            if any(map(str.isalnum, sense.lemma)):
                senses.setdefault(sense.lemma, sense)
        entry.terms[lang] = list(senses.values())
    for lang, name, cell in about_terms:
        _describe_terms(entry, lang, name, cell)
    return entry


def _as_in_text(entry: Entry, term: str, is_verb: bool) -> list[str]:
    """No text has "to lease", "lease (v.)" or "value added tax (VAT)". A part of speech goes to the entry."""
    if labelled := _LABELLED.fullmatch(term):
        words, label = labelled.groups()
        if part_of_speech(label) not in (None, "x", "u"):
            entry.pos, term = entry.pos or label, words
        elif label.isupper() and " " in words and label[0] == words[0].upper():
            return [words, label]
    if is_verb and (infinitive := _INFINITIVE.fullmatch(term)):
        entry.pos, term = entry.pos or "verb", infinitive[1]
    return [term]


def _describe_terms(entry: Entry, lang: str, name: str, cell: str) -> None:
    """Where there are several terms, a line says which it is about: `term: text`."""
    senses = {sense.lemma: sense for sense in entry.terms.get(lang, ())}
    for line in filter(str.strip, cell.split("\n")):
        lemma, _, text = (next(iter(senses)), "", line) if len(senses) == 1 else line.partition(": ")
        if lemma in senses and text:
            describe_term(senses[lemma], name, text.strip())
        else:
            entry.notes = appended(entry.notes, (f"{name} {lang}", tidy(line, lang)))


def split_terms(cell: str, commas_of_names: Collection[int] = ()) -> list[str]:
    """The terms of a cell. Commas separate them only where nothing else does and the cell is no phrase.

    >>> split_terms("car, auto"), split_terms("Bonn, Germany; Bonn"), split_terms("buy, sell and hold")
    (['car', ' auto'], ['Bonn, Germany', ' Bonn'], ['buy, sell and hold'])
    """
    if _is_comma_list(cell) and len(terms := _COMMA.split(cell)) - 1 not in commas_of_names:
        return terms
    return _BETWEEN_TERMS.split(cell)


def _is_comma_list(cell: str) -> bool:
    return not (_BETWEEN_TERMS.search(cell) or _ONE_TERM.search(cell))
