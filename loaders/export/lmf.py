"""WN-LMF 1.4."""

from collections import defaultdict
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from kb.errors import BadInput
from kb.model import Sense
from kb.store.reader import StoredLexicon
from loaders.export.lmf_relations import BETWEEN_SENSES, BETWEEN_SYNSETS
from loaders.export.markup import DECLARATION, escape, optional, write_text
from loaders.export.selection import GENERATOR, Edge, Selection, credit
from loaders.interchange.extras import sense_extras
from loaders.interchange.lmf import BORROWED, GLOSSARY, MODEL_WRITTEN, UNSTATED
from loaders.interchange.lmf_entries import PRONUNCIATION, TAG, VARIANT
from loaders.interchange.names import xml_id

_OPENING = (
    '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">\n'
    '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
)


class _Word(NamedTuple):
    """An entry. Homographs that sound different are different entries."""

    lemma: str
    pos: str
    pronunciation: str


def write(selection: Selection, file: BinaryIO) -> None:
    lexicons = [
        x for x in selection.lexicons if any(selection.record(row).senses for row in selection.rows(x))
    ]
    if not lexicons:
        raise BadInput("WN-LMF needs a lexicon with words. Choose another lexicon or another format")
    selection.left_out["lexicons without words"] += len(selection.lexicons) - len(lexicons)
    taken = {xml_id(name) for x in lexicons for name in (x.name, *map(selection.id, selection.rows(x)))}
    write_text(file, [DECLARATION, _OPENING])
    for lexicon in lexicons:
        write_text(file, _Lexicon(selection, lexicon, taken).pieces())
    write_text(file, ["</LexicalResource>\n"])


class _Lexicon:
    def __init__(self, selection: Selection, lexicon: StoredLexicon, taken: set[str]) -> None:
        self.selection, self.lexicon, self.rows, self.taken = (
            selection,
            lexicon,
            selection.rows(lexicon),
            taken,
        )
        self.words: defaultdict[_Word, list[tuple[int, int, Sense]]] = defaultdict(list)
        self.sense_ids: dict[tuple[int, str], str] = {}
        for row in self.rows:
            synset = selection.record(row)
            for sense in synset.senses:
                self.words[_Word(sense.lemma, synset.pos, sense.pronunciation)].append(
                    (sense.rank, row, sense)
                )
                self.sense_ids[row, sense.lemma] = self.new_id(
                    sense.lemma, synset.id.removeprefix(f"{lexicon.name}-")
                )
        self.sense_relations: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        #: `wn` refuses a relation to another lexicon, so those go into the notes.
        self.leaving: defaultdict[int, list[Edge]] = defaultdict(list)
        for row in self.rows:
            for edge in selection.sense_relations(row):
                if target := self.sense_ids.get((edge.target, edge.target_lemma)):
                    self.sense_relations[row, edge.lemma].append(self.relation("Sense", edge, target))
                elif edge.target not in self.rows:
                    self.leaving[row].append(edge)

    def new_id(self, lemma: str, ending: str) -> str:
        wanted = name = xml_id(f"{self.lexicon.name}-{lemma.replace(' ', '_')}-{ending}")
        number = 1
        while name in self.taken:
            name = f"{wanted}-{(number := number + 1)}"
        self.taken.add(name)
        return name

    def pieces(self) -> Iterator[str]:
        lexicon = self.lexicon
        facts = {
            "label": lexicon.label or lexicon.name,
            "language": lexicon.lang,
            "version": lexicon.version or UNSTATED,
            "license": lexicon.license or UNSTATED,
            "url": lexicon.url,
            "citation": lexicon.citation,
            "status": MODEL_WRITTEN * lexicon.model_written,
            "dc:type": GLOSSARY * lexicon.glossary,
            "dc:rights": credit(lexicon),
            "dc:source": f"{lexicon.source}, exported by {GENERATOR}",
        }
        yield f'  <Lexicon id="{xml_id(lexicon.name)}" email=""{optional(facts)}>\n'
        forms: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for item in self.selection.inflections(lexicon):
            forms[item.lemma.lower(), item.pos][item.form] = None
        for word, senses in self.words.items():
            senses.sort(key=lambda item: item[:2])
            yield from self.entry(word, senses, forms.get((word.lemma.lower(), word.pos), {}))
        for row in self.rows:
            yield from self.synset(row)
        yield "  </Lexicon>\n"

    def entry(
        self, word: _Word, senses: list[tuple[int, int, Sense]], forms: dict[str, None]
    ) -> Iterator[str]:
        index = f' index="{escape(word.lemma.lower())}"'
        yield f'    <LexicalEntry id="{self.new_id(word.lemma, word.pos)}"{index}>\n'
        lemma = f'      <Lemma writtenForm="{escape(word.lemma)}" partOfSpeech="{word.pos}"'
        details = "".join(_details(word, [sense for _, _, sense in senses]))
        yield f"{lemma}>{details}</Lemma>\n" if details else f"{lemma}/>\n"
        for form in forms:
            if form != word.lemma:
                yield f'      <Form writtenForm="{escape(form)}"/>\n'
        for form in dict.fromkeys([form for _, _, sense in senses for form in sense.variants]):
            if form != word.lemma and form not in forms:
                yield f'      <Form writtenForm="{escape(form)}"><Tag category="{VARIANT}">yes</Tag></Form>\n'
        for rank, row, sense in senses:
            position = dict(sense.notes).get("adjposition", "")
            facts = {
                "n": str(rank or ""),
                "dc:identifier": sense.key,
                "adjposition": position if position in ("a", "p", "ip") else "",
                "note": sense_extras(sense).dumps(),
            }
            synset = xml_id(self.selection.id(row))
            opening = (
                f'      <Sense id="{self.sense_ids[row, sense.lemma]}" synset="{synset}"{optional(facts)}'
            )
            inside = self.sense_relations.get((row, sense.lemma), [])
            inside += [_text("Example", text, indent=8) for name, text in sense.notes if name == "example"]
            inside += [f"        <Count>{sense.count}</Count>\n"] if sense.count else []
            yield f"{opening}>\n{''.join(inside)}      </Sense>\n" if inside else f"{opening}/>\n"
        yield "    </LexicalEntry>\n"

    def synset(self, row: int) -> Iterator[str]:
        selection = self.selection
        synset, links, relations = selection.record(row), selection.links(row), selection.relations(row)
        ili = selection.ili(synset, links)
        leaving = [edge for edge in relations if edge.target not in self.rows] + self.leaving.get(row, [])
        own_links = [link for link in links if link.target < row or not selection.has(link.target)]
        facts = {
            "partOfSpeech": synset.pos,
            "members": " ".join([self.sense_ids[row, sense.lemma] for sense in synset.senses]),
            "lexicalized": "" if synset.senses else "false",
            "lexfile": synset.category,
            "note": selection.extras(synset, ili, own_links, leaving).dumps(),
        }
        yield f'    <Synset id="{xml_id(synset.id)}" ili="{escape(ili)}"{optional(facts)}>\n'
        if synset.definition:
            yield _text("Definition", synset.definition)
        for lang, text in synset.glosses:
            yield _text("Definition", text, lang)
        for edge in relations:
            if edge.target in self.rows:
                yield self.relation("Synset", edge, xml_id(selection.id(edge.target)))
        for example in synset.examples:
            yield _text("Example", example)
        yield "    </Synset>\n"

    def relation(self, between: str, edge: Edge, target: str) -> str:
        names, indent = (BETWEEN_SENSES, 8) if between == "Sense" else (BETWEEN_SYNSETS, 6)
        facts = (
            f'relType="{edge.type}"'
            if edge.type in names
            else f'relType="other" dc:type="{escape(edge.type)}"'
        )
        if edge.source != self.lexicon.source:
            facts += optional({"dc:source": edge.source, "status": BORROWED * edge.borrowed})
        return f'{" " * indent}<{between}Relation {facts} target="{target}"/>\n'


def _details(word: _Word, senses: list[Sense]) -> Iterator[str]:
    """A lemma's pronunciations, its own first, and its tags."""
    notes = dict.fromkeys((*name.partition(" ")[::2], text) for x in senses for name, text in x.notes)
    if word.pronunciation:
        sounds = [(variety, text) for name, variety, text in notes if name == PRONUNCIATION]
        if not sounds or sounds[0][1] != word.pronunciation:
            sounds.insert(0, ("", word.pronunciation))
        for variety, text in sounds:
            yield f"<Pronunciation{optional({'variety': variety})}>{escape(text)}</Pronunciation>"
    for name, category, text in notes:
        if name == TAG and category:
            yield f'<Tag category="{escape(category)}">{escape(text)}</Tag>'


def _text(element: str, text: str, lang: str = "", indent: int = 6) -> str:
    facts = optional({"language": lang, "xml:space": "preserve" * (text != " ".join(text.split()))})
    return f"{' ' * indent}<{element}{facts}>{escape(text)}</{element}>\n"
