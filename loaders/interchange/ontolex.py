"""OntoLex-Lemon with the Global WordNet vocabulary, in any usual RDF syntax."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from kb.errors import SourceError
from kb.model import WORDNET, LexiconInfo, Notes, Source
from kb.rdf.vocabulary import ID, NOTE
from kb.store.names import ili_id, safe_language, safe_name
from kb.text.normalize import guess_lang
from loaders import offsets
from loaders.interchange import lmf_ids
from loaders.interchange.draft import Draft, Part, appended, whole_id
from loaders.interchange.names import part_of_speech, relation_name, whole_number
from loaders.interchange.rdf_index import Index, local_name, short
from loaders.interchange.rdf_syntax import BASE, syntax
from loaders.lemmas import tidy

DESCRIPTION = "OntoLex RDF"

_SENSE = f"{ID}sense/"
_MATCHES = {
    "skos:exactMatch": "exact_match",
    "owl:sameAs": "exact_match",
    "vartrans:translation": "exact_match",
    "skos:closeMatch": "close_match",
    "vz:inferredMatch": "inferred_match",
    "skos:broader": "hypernym",
    "skos:narrower": "hyponym",
    "skos:related": "also",
}
_NOT_RELATIONS = {
    "ili",
    "partOfSpeech",
    "definition",
    "iliDefinition",
    "example",
    "memberList",
    "senseSubcat",
    "count",
    "note",
    "pronunciation",
    "borrowedRelationTo",
    "lexfile",
    "adjposition",
    "lexical_domain",
}
_OUTSIDE = re.compile(
    r"(?:globalwordnet\.org/ili/|^ili:)(i\d+)$"
    r"|wordnet-rdf\.princeton\.edu/(?:p?wn(30)|p?wn31|id)/[1-4]?(\d{8}-[nvars])$"
)


def matches(path: Path) -> bool:
    return bool(syntax(path))


def read(path: Path) -> Source:
    index = Index(path)
    # A file of lines that is cut between two of them is still valid, so an export marks both of its ends.
    if any(not index.text(node, "vz:complete") for node in index.of_type("vz:Export")):
        raise SourceError("the export is cut short. Copy it again")
    return _Reader(index, safe_name(path.stem)).read()


def _outside(node: str) -> str:
    if node.startswith(ID):
        return unquote(node.removeprefix(ID))
    if not (found := _OUTSIDE.search(node)):
        return ""
    if found[1] or found[2]:
        return found[1] or f"{WORDNET}-{found[3]}"
    offset = found[3].replace("s", "a")
    return offsets.in_version([offset], "3.1").get(offset, [""])[0]


class _Reader:
    def __init__(self, index: Index, stem: str) -> None:
        self.index, self.stem, self.draft = index, stem, Draft("ontolex")
        #: The lexicon of each lexicon node, entry, sense and synset.
        self.owners: dict[str, Part] = {}
        self.lexicons = list(
            dict.fromkeys([*index.of_type("lime:Lexicon", "ontolex:Lexicon"), *index.table("lime:entry")])
        )
        self.declared: dict[str, Part] = {}

    def read(self) -> Source:
        index = self.index
        senses = list(self.senses())
        for node in self.lexicons:
            self.lexicon(node)
        schemes = dict(index.pairs("skos:inScheme")) | {
            member: node for node, member in index.pairs("skos:member") if node in self.owners
        }
        concepts = dict.fromkeys([*index.of_type("ontolex:LexicalConcept", "wn:Synset"), *schemes])
        concepts |= {
            concept: None for _, _, concept in senses if concept not in concepts and not _outside(concept)
        }
        if not concepts and not senses:
            raise SourceError("it is RDF, but has no OntoLex entries or concepts")

        worded: dict[str, Part] = {}
        for entry, _, concept in senses:
            if entry not in self.owners:
                self.owners[entry] = self.part_for(
                    self.forms(entry), self.owners.get(schemes.get(concept, ""))
                )
            worded.setdefault(concept, self.owners[entry])
        for node in concepts:
            texts = index.texts(node, "wn:definition") or index.texts(node, "rdfs:label")
            self.synset(
                node,
                self.owners.get(schemes.get(node, "")) or worded.get(node) or self.part_for(texts, None),
                node in worded,
            )
        for entry, node, concept in senses:
            self.sense(entry, node, concept)
        for entry, form in index.pairs("ontolex:otherForm"):
            for text, _ in index.texts(form, "ontolex:writtenRep") if entry in self.owners else ():
                self.owners[entry].inflect(text, self.pos(entry) or "u", self.spellings(entry)[0])
        self.edges()
        self.report_unread({entry for entry, _, _ in senses})
        return self.draft.finish()

    def senses(self) -> Iterator[tuple[str, str, str]]:
        """Each entry, sense and concept, in the order in which the senses name their concepts."""
        index = self.index
        entries = {sense: entry for entry, sense in index.pairs("ontolex:sense")}
        stated = set()
        for name in "ontolex:isLexicalizedSenseOf", "skos:member":
            for sense, concept in index.pairs(name):
                if sense in entries:
                    stated.add((entries[sense], concept))
                    yield entries[sense], sense, concept
        for entry, concept in index.pairs("ontolex:evokes"):
            if (entry, concept) not in stated:
                yield entry, f"{entry} {concept}", concept
        # A dictionary's senses name no concepts, so each has one of its own.
        placed = index.table("ontolex:isLexicalizedSenseOf").keys() | index.table("skos:member").keys()
        yield from (
            (entry, sense, f"{sense}.concept") for sense, entry in entries.items() if sense not in placed
        )

    def report_unread(self, read: set[str]) -> None:
        for entry in self.index.table("ontolex:canonicalForm"):
            if entry not in read:
                self.draft.skip(entry, f"the entry {self.spellings(entry)[0]!r} has no sense")
        for name, values in self.index.unread.items():
            self.draft.not_kept[name] += sum(map(len, values.values()))

    def lexicon(self, node: str) -> None:
        index = self.index
        entries = index.nodes(node, "lime:entry")
        sample = [text for entry in entries[:100] for text in self.forms(entry)]
        stated = local_name(index.text(node, "lime:language"))
        name = self.stem if node.startswith("_:") or node == BASE else safe_name(unquote(local_name(node)))
        facts = ("rdfs:label", "dc:hasVersion", "dc:license", "dc:bibliographicCitation", "dc:url")
        label, version, license, citation, url = (index.text(node, fact) for fact in facts)
        model_written = index.text(node, "vz:modelWritten") == "true"
        glossary = "vz:Glossary" in map(short, index.nodes(node, "rdf:type"))
        lang = safe_language(stated) if stated else _language(sample)
        name += f"-{lang}" * (name in self.draft.parts)
        part = self.add_part(
            LexiconInfo(name, lang, label, version, license, citation, url, model_written, glossary)
        )
        self.owners |= dict.fromkeys([node, *entries], part)

    def add_part(self, info: LexiconInfo) -> Part:
        part = self.draft.part(info)
        part.outside = _outside
        self.declared.setdefault(info.lang, part)
        return part

    def part_for(self, texts: list[tuple[str, str]], likely: Part | None) -> Part:
        """The lexicon of what names none: the first in its language, or one named after the file."""
        is_tagged = bool(texts and texts[0][1])
        if not is_tagged and (known := likely or (len(self.lexicons) == 1 and self.owners[self.lexicons[0]])):
            return known
        lang = _language(texts)
        if likely and likely.info.lang == lang:
            return likely
        name = f"{self.stem}-{lang}" if self.draft.parts else self.stem
        return self.declared.get(lang) or self.add_part(LexiconInfo(name, lang, name))

    def forms(self, entry: str) -> list[tuple[str, str]]:
        index = self.index
        forms = index.nodes(entry, "ontolex:canonicalForm")
        return [text for form in forms for text in index.texts(form, "ontolex:writtenRep")] or index.texts(
            entry, "rdfs:label"
        )

    def spellings(self, entry: str) -> list[str]:
        return [text for text, _ in self.forms(entry)] or [""]

    def pos(self, node: str) -> str:
        name = local_name(self.index.text(node, "wn:partOfSpeech"))
        return name and part_of_speech(name)

    def notes(self, node: str) -> Notes:
        plain = (("note", text) for text, _ in self.index.texts(node, "wn:note"))
        return (*self.index.texts(node, NOTE), *plain)

    def synset(self, node: str, part: Part, has_senses: bool) -> None:
        index, own_id = self.index, unquote(local_name(node)).removeprefix("_:")
        if self.draft.is_taken(whole_id(part.info.name, own_id)):
            # IRIs such as dog#concept and cat#concept end alike.
            own_id = re.sub("[/#]", ".", unquote(node).partition("//")[2].partition("/")[2])
        synset = self.draft.synset(part, node, own_id, self.pos(node), node)
        if not synset:
            return
        self.owners[node] = part
        synset.ili = ili_id(local_name(index.text(node, "wn:ili")).removeprefix("ili:"))
        synset.category = index.text(node, "wn:lexfile") or index.text(node, "dc:subject")
        synset.paraphrase, synset.notes = index.text(node, "vz:paraphrase"), self.notes(node)
        for text, tag in index.texts(node, "wn:definition"):
            lang = safe_language(tag) if tag else part.info.lang
            part.define(synset, lang, tidy(text, lang))
        synset.examples = tuple([part.tidy(text) for text, _ in index.texts(node, "wn:example")])
        if members := index.items(node, "wn:memberList"):
            part.members[node] = members
        if not has_senses:
            labels = index.texts(node, "skos:prefLabel") + index.texts(node, "skos:altLabel")
            for text, tag in labels:
                owner = self.part_for([(text, tag)], part)
                owner.senses.append((f"{node} {text}", node, synset.pos, owner.sense(text), node))

    def sense(self, entry: str, node: str, concept: str) -> None:
        index, part, pos = self.index, self.owners[entry], self.pos(entry)
        written, *others = self.spellings(entry)
        sense = part.sense(written)
        sense.rank = whole_number(index.text(node, "vz:senseNumber"))
        sense.count = whole_number(index.text(node, "vz:count"))
        sense.key = index.text(node, "vz:senseKey") or lmf_ids.sense_key(
            part.info.name, unquote(local_name(node))
        )
        sense.register = index.text(node, "vz:register")
        sense.spelling = index.text(node, "vz:sourceSpelling") or sense.spelling
        sounds = (
            index.text(owner, "vz:pronunciation")
            for owner in (node, *index.nodes(entry, "ontolex:canonicalForm"))
        )
        sense.pronunciation = next(filter(None, sounds), sense.pronunciation)
        sense.variants = tuple(
            map(part.tidy, [*others, *(text for text, _ in index.texts(node, "vz:variant"))])
        )
        sense.notes = (
            *self.notes(node),
            *(("example", part.tidy(text)) for text, _ in index.texts(node, "wn:example")),
        )
        for text, tag in index.texts(node, "wn:definition"):
            lang = safe_language(tag) if tag else part.info.lang
            if (synset := part.synsets.get(concept)) and not synset.definition:
                part.define(synset, lang, tidy(text, lang))
            else:
                sense.notes = appended(sense.notes, ("definition", tidy(text, lang)))
        self.owners[node] = part
        part.senses.append((node, concept, pos, sense, node))

    def edges(self) -> None:
        index = self.index
        borrowed, entries = set(index.pairs("vz:borrowedRelationTo")), index.table("ontolex:canonicalForm")
        for node, first in index.pairs("rdf:subject"):
            for second in index.nodes(node, "rdf:object"):
                self.draft.link_notes[first, second] = self.notes(node)
        for name in list(index.unread):
            prefix, _, local = name.partition(":")
            if name in _MATCHES or (prefix in ("wn", "vz", "lexinfo") and local not in _NOT_RELATIONS):
                kind = _MATCHES.get(name) or relation_name(unquote(local))
                for first, second in index.pairs(name):
                    is_known = first in self.owners or (
                        first.startswith(ID) and "/" not in first.removeprefix(ID)
                    )
                    # LexInfo also has features, such as gender, and relations between whole entries.
                    if prefix == "lexinfo" and (first in entries or second not in self.owners):
                        self.draft.not_kept[name] += 1
                    elif is_known and (name in _MATCHES or (first, second) not in borrowed):
                        self.edge(first, kind, second)
        translations = set(index.of_type("vartrans:Translation"))
        for node, first in index.pairs("vartrans:source"):
            category = index.text(node, "vartrans:category")
            kind = relation_name(local_name(short(category)).rpartition(":")[2])
            kind = relation_name(index.text(node, "dc:type")) if kind == "other" else kind
            for second in index.nodes(node, "vartrans:target"):
                self.edge(first, "exact_match" if node in translations else kind, second)

    def edge(self, first: str, kind: str, second: str) -> None:
        part = self.owners.get(first) or next(iter(self.draft.parts.values()))
        for node in first, second:
            if node.startswith(_SENSE) and node not in self.owners:
                synset, _, lemma = node.removeprefix(_SENSE).partition("/")
                part.ends[node] = unquote(synset), unquote(lemma)
        part.edges.append((first, kind, second, first))


def _language(texts: list[tuple[str, str]]) -> str:
    if texts and texts[0][1]:
        return safe_language(texts[0][1])
    return guess_lang(" ".join(text for text, _ in texts))
