"""CSV and XLSX: a row per entry, with its terms in each language and its extra columns."""

from collections.abc import Iterator
from typing import BinaryIO

from kb.model import PARTS_OF_SPEECH
from loaders.export import tables
from loaders.export.entries import Entry, credited, entries, joined
from loaders.export.selection import GENERATOR, Selection, credit

#: A table has no place for a notice but its rows, and a row is often copied alone.
PROVENANCE = "exported from"


def write_csv(selection: Selection, file: BinaryIO) -> None:
    tables.write_csv(file, *_table(selection))


def write_xlsx(selection: Selection, file: BinaryIO) -> None:
    about = "\n".join([*map(credit, credited(selection)), f"Exported by {GENERATOR}."])
    tables.write_xlsx(file, *_table(selection), about)


def _table(selection: Selection) -> tuple[list[str], Iterator[list[str]]]:
    """The entries are read twice: the first time, to learn which columns they fill."""
    lexicons = credited(selection)
    used = {name: None for entry in entries(selection) for name in _cells(entry)}
    header = [*dict.fromkeys([*sorted({x.lang for x in lexicons}), "pos", *used])]
    credits = {x.name: credit(x, brief=True) for x in lexicons}

    def rows() -> Iterator[list[str]]:
        for entry in entries(selection):
            cells = _cells(entry)
            provenance = " | ".join(dict.fromkeys([credits[lexicon.name] for lexicon, _ in entry.sides]))
            yield [*(cells.get(name, "") for name in header), provenance]

    return [*header, PROVENANCE], rows()


def _cells(entry: Entry) -> dict[str, str]:
    first, own = entry.sides[0]
    facts = [("pos", "" if own.pos == "u" else PARTS_OF_SPEECH[own.pos])]
    for lexicon, synset in entry.sides:
        lang = lexicon.lang
        facts.append((lang, tables.terms_cell([sense.lemma for sense in synset.senses])))
        facts.append((f"definition {lang}", synset.definition))
        facts += [(f"example {lang}", text) for text in synset.examples]
        facts.append((f"paraphrase {lang}", synset.paraphrase))
        for sense in synset.senses if lexicon is first or lexicon.glossary else ():
            word = f"{sense.lemma}: " * (len(synset.senses) > 1)
            said = (("pronunciation", sense.pronunciation), ("register", sense.register), *sense.notes)
            facts += [(f"{name} {lang}", word + text) for name, text in said if text]
    facts += [(f"definition {lang}", text) for lang, text in own.glosses]
    facts += entry.links.items()
    facts.append(("id", "" if first.glossary else own.id))
    # A note never takes the place of a field, whatever its name.
    fields = {name for name, text in facts if text} | {"en", "fa", "synset"}
    facts += [
        (f"{name} (note)" if name in fields else name, text) for name, text in own.notes if name != PROVENANCE
    ]
    return joined(fact for fact in facts if fact[1])
