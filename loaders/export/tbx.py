"""TBX (ISO 30042:2008), the edition that translation tools read most widely."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from kb.model import PARTS_OF_SPEECH, Synset
from loaders.export.entries import Entry, credited, entries
from loaders.export.markup import DECLARATION, escape, write_text
from loaders.export.selection import GENERATOR, Selection, credit
from loaders.interchange.names import xml_id


def write(selection: Selection, file: BinaryIO) -> None:
    write_text(file, _pieces(selection))


def _pieces(selection: Selection) -> Iterator[str]:
    lexicons = credited(selection)
    title = ", ".join(dict.fromkeys(lexicon.label or lexicon.name for lexicon in selection.lexicons))
    yield f'{DECLARATION}<martif type="TBX" xml:lang="en">\n  <martifHeader><fileDesc>\n'
    yield f"    <titleStmt><title>{escape(title)}</title></titleStmt>\n"
    yield _paragraphs("publicationStmt", [lexicon.license for lexicon in lexicons])
    yield _paragraphs("sourceDesc", [*map(credit, lexicons), f"Exported by {GENERATOR}."])
    yield "  </fileDesc></martifHeader>\n  <text><body>\n"
    taken: set[str] = set()
    for entry in entries(selection):
        if not any(synset.senses for _, synset in entry.sides):
            selection.left_out["synsets without words"] += 1
            continue
        # An entry keeps the id that its termbase gave it. A synset has an entry per equivalent.
        lexicon, own = entry.sides[0]
        given = dict(own.notes).get("id", "") if lexicon.glossary else ""
        name = given if given and given == xml_id(given) and given not in taken else xml_id(own.id)
        name += f".{len(taken)}" * (name in taken)
        taken.add(name)
        yield from _entry(entry, name)
    yield "  </body></text>\n</martif>\n"


def _paragraphs(element: str, texts: list[str]) -> str:
    inside = "".join(f"      <p>{escape(text)}</p>\n" for text in dict.fromkeys(texts) if text)
    return f"    <{element}>\n{inside}    </{element}>\n" if inside else ""


def _entry(entry: Entry, name: str) -> Iterator[str]:
    own = entry.sides[0][1]
    yield f'    <termEntry id="{name}">\n'
    notes = [note for note in own.notes if note != ("id", name)]
    paraphrases = [(f"paraphrase {lexicon.lang}", synset.paraphrase) for lexicon, synset in entry.sides]
    yield from _typed("descrip", [*entry.links.items(), *notes, *paraphrases], 6)
    for lang, text in own.glosses:
        yield f'      <descrip type="definition" xml:lang="{lang}">{escape(text)}</descrip>\n'
    for lexicon, synset in entry.sides:
        if synset.senses:
            yield f'      <langSet xml:lang="{lexicon.lang}">\n'
            yield from _language(synset)
            yield "      </langSet>\n"
    yield "    </termEntry>\n"


def _language(synset: Synset) -> Iterator[str]:
    yield from _typed("descrip", [("definition", synset.definition)], 8)
    pos = "" if synset.pos == "u" else PARTS_OF_SPEECH[synset.pos]
    examples = [("context", text) for text in synset.examples]
    for sense in synset.senses:
        yield f"        <tig>\n          <term>{escape(sense.lemma)}</term>\n"
        facts = (("partOfSpeech", pos), ("pronunciation", sense.pronunciation), ("register", sense.register))
        yield from _typed("termNote", (*facts, *sense.notes), 10)
        # TBX gives a context to a term, and not to a language.
        yield from _typed("descrip", examples, 10)
        examples = []
        yield "        </tig>\n"


def _typed(element: str, facts: Iterable[tuple[str, str]], indent: int) -> Iterator[str]:
    for name, text in facts:
        if text:
            yield f'{" " * indent}<{element} type="{escape(name)}">{escape(text)}</{element}>\n'
