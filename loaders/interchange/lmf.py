"""WN-LMF 1.0 to 1.4, with lexicon extensions."""

from pathlib import Path

from kb.model import WORDNET, Addition, LexiconInfo, Sense, Source, Synset
from kb.store.names import ili_id, safe_language, safe_name
from loaders.interchange import lmf_ids
from loaders.interchange.draft import appended, whole_id
from loaders.interchange.extras import parse_extras
from loaders.interchange.lmf_entries import EntryReader, notes_of
from loaders.interchange.markup import Attributes, root_name
from loaders.interchange.names import from_xml_id, part_of_speech, relation_name, whole_number
from loaders.lemmas import tidy

DESCRIPTION = "WN-LMF"
#: The `status` of a lexicon, and of a relation, that an export marks.
MODEL_WRITTEN, BORROWED = "model-written", "borrowed"
#: The `dc:type` of one language of a glossary.
GLOSSARY = "glossary"
#: Stands for a version or licence, which WN-LMF requires.
UNSTATED = "unstated"

_SENSE_FIELDS = frozenset({"id", "synset", "n", "dc:identifier", "subcat"})
_SYNSET_FIELDS = frozenset({"id", "ili", "partOfSpeech", "members", "lexfile", "dc:subject"})


def matches(path: Path) -> bool:
    return root_name(path) == "LexicalResource"


def read(path: Path) -> Source:
    reader = _Reader()
    reader.parse(path)
    return reader.finish()


def _reference(attributes: Attributes) -> str:
    """WN-LMF 1.4 renamed `id` to `ref`."""
    return safe_name(from_xml_id(attributes.get("id") or attributes["ref"]))


class _Reader(EntryReader):
    """Keeps the lexicon, entry, sense or synset that the parser is in."""

    def __init__(self) -> None:
        super().__init__()
        self.base = ""
        self.required: list[str] = []
        self.key = ""
        #: None inside what is skipped.
        self.owner: Sense | Synset | Addition | None = None
        self.has_extras: set[str] = set()
        self.additions: list[Addition] = []
        self.frames: dict[str, str] = {}
        self.framed: list[tuple[Sense, str]] = []
        self.framed_keys: dict[str, list[str]] = {}
        self.starts |= {
            "Lexicon": self.lexicon,
            "LexiconExtension": self.lexicon,
            "Extends": self.extends,
            "Requires": self.requires,
            "ExternalLexicalEntry": self.external_entry,
            "Sense": self.sense,
            "ExternalSense": self.external_sense,
            "Count": self.count,
            "SyntacticBehaviour": self.behaviour,
            "Synset": self.synset,
            "ExternalSynset": self.external_synset,
            "Definition": self.definition,
            "ILIDefinition": self.ili_definition,
            "Example": self.example,
            "SenseRelation": self.relation,
            "SynsetRelation": self.relation,
        }

    def lexicon(self, attributes: Attributes) -> None:
        self.close_lexicon()
        status = attributes.get("status")
        facts = {
            name: attributes.get(name, "") for name in ("label", "version", "license", "citation", "url")
        }
        facts = {name: "" if value == UNSTATED else value for name, value in facts.items()}
        info = LexiconInfo(
            safe_name(from_xml_id(attributes["id"])),
            safe_language(attributes["language"]),
            **facts,
            model_written=status == MODEL_WRITTEN,
            glossary=attributes.get("dc:type") == GLOSSARY,
        )
        self.part, self.base, self.required = self.draft.part(info), "", [WORDNET]

    def extends(self, attributes: Attributes) -> None:
        self.base, self.part.extends = _reference(attributes), True

    def requires(self, attributes: Attributes) -> None:
        self.required.append(_reference(attributes))

    def external_entry(self, attributes: Attributes) -> None:
        self.lexical_entry(attributes)
        self.owner, self.entry_line = None, 0
        known = (x.words[self.entry] for x in reversed(self.draft.parts.values()) if self.entry in x.words)
        self.written = next(known, "") or lmf_ids.entry_lemma(self.base, self.entry)
        self.pos = part_of_speech(self.entry.rpartition("-")[2])
        if not self.written:
            self.skip(f"the id of the external entry {self.entry} does not tell its word")

    def sense(self, attributes: Attributes) -> None:
        part, synset = self.part, attributes["synset"]
        key = self.key = attributes["id"]
        sense = self.owner = part.sense(self.written)
        self.entry_senses.append((key, sense))
        sense.rank = whole_number(attributes.get("n", "")) or (0 if part.extends else len(self.entry_senses))
        sense.pronunciation, sense.variants = self.pronunciation or sense.pronunciation, self.variants
        identifier = attributes.get("dc:identifier", "")
        sense.key = identifier if "%" in identifier else lmf_ids.sense_key(part.info.name, key)
        sense.notes = self.entry_notes
        if not attributes.keys() <= _SENSE_FIELDS:
            sense.notes += notes_of(attributes, _SENSE_FIELDS)
            if extras := parse_extras(attributes.get("note", "")):
                extras.restore_sense(sense)
                self.has_extras.add(key)
        if "subcat" in attributes:
            self.framed.append((sense, attributes["subcat"]))
        part.senses.append((key, synset, self.pos, sense, self.parser.CurrentLineNumber))

    def external_sense(self, attributes: Attributes) -> None:
        self.key, self.owner = attributes["id"], None
        if self.written:
            name = lmf_ids.sense_synset(self.base, self.key) or whole_id(self.base, self.key)
            self.owner = self.part.sense(self.written)
            self.owner.notes = self.entry_notes
            self.entry_senses.append((self.key, self.owner))
            self.part.ends[self.key] = name, self.owner.lemma
            self.additions.append(Addition(name, [self.owner]))

    def count(self, attributes: Attributes) -> None:
        if attributes:
            self.count_metadata("counts", attributes)
        if isinstance(sense := self.owner, Sense):
            self.collect_text(
                "Count", lambda text: setattr(sense, "count", min(sense.count + whole_number(text), 10**8))
            )

    def behaviour(self, attributes: Attributes) -> None:
        frame = attributes["subcategorizationFrame"]
        if "id" in attributes:
            self.frames[attributes["id"]] = frame
        keys = attributes.get("senses", "").split()
        for key in keys or ([] if "id" in attributes else [key for key, _ in self.entry_senses]):
            self.framed_keys.setdefault(key, []).append(frame)

    def synset(self, attributes: Attributes) -> None:
        key = self.key = attributes["id"]
        pos, line = attributes.get("partOfSpeech", ""), self.parser.CurrentLineNumber
        self.close_entry()
        synset = self.owner = self.draft.synset(
            self.part, key, from_xml_id(key), pos and part_of_speech(pos), line
        )
        if not synset:
            self.key = ""
            return
        synset.ili = ili_id(attributes.get("ili", ""))
        synset.category = attributes.get("lexfile") or attributes.get("dc:subject", "")
        if not attributes.keys() <= _SYNSET_FIELDS:
            synset.notes = notes_of(attributes, _SYNSET_FIELDS)
            if extras := parse_extras(attributes.get("note", "")):
                self.draft.restore(synset, extras)
        if pos == "s":
            synset.notes += (("satellite", "true"),)
        if " " in (members := attributes.get("members", "")):
            self.part.members[key] = members.split()

    def external_synset(self, attributes: Attributes) -> None:
        self.close_entry()
        self.key = attributes["id"]
        self.owner = Addition(lmf_ids.synset_name(self.base, self.key))
        self.additions.append(self.owner)

    def definition(self, attributes: Attributes) -> None:
        owner, part = self.owner, self.part
        if attributes:
            self.count_metadata("definitions", attributes, "language")
        lang = safe_language(attributes["language"]) if "language" in attributes else part.info.lang

        def receive(text: str) -> None:
            text = _spaced(text, attributes, lang)
            if isinstance(owner, Synset):
                part.define(owner, lang, text)
            elif isinstance(owner, Addition):
                owner.definitions = appended(owner.definitions, text)

        self.collect_text("Definition", receive)

    def ili_definition(self, _: Attributes) -> None:
        if owner := self.owner:
            self.collect_text("ILIDefinition", lambda text: _note(owner, "ili definition", tidy(text, "en")))

    def example(self, attributes: Attributes) -> None:
        owner, lang, is_repeat = self.owner, self.part.info.lang, self.key in self.has_extras
        if attributes:
            self.count_metadata("examples", attributes)

        def receive(text: str) -> None:
            text = _spaced(text, attributes, lang)
            if isinstance(owner, Synset | Addition):
                owner.examples = appended(owner.examples, text)
            elif owner and not is_repeat:
                _note(owner, "example", text)

        self.collect_text("Example", receive)

    def relation(self, attributes: Attributes) -> None:
        kind = attributes["relType"]
        if kind == "other":
            kind = attributes.get("dc:type", kind)
        if len(attributes) > 2:
            # The compiler borrows again, and marks what it borrows.
            if attributes.get("status") == BORROWED:
                return
            self.count_metadata(
                "relations", attributes, "relType", "target", "dc:type" * (kind != attributes["relType"])
            )
        if self.key:
            self.part.edges.append(
                (self.key, relation_name(kind), attributes["target"], self.parser.CurrentLineNumber)
            )

    def count_metadata(self, owners: str, attributes: Attributes, *fields: str) -> None:
        if attributes.keys() - {*fields, "xml:space"}:
            self.draft.not_kept[f"the metadata of {owners}"] += 1

    def skip(self, reason: str) -> None:
        self.draft.skip(self.parser.CurrentLineNumber, reason)

    def close_lexicon(self) -> None:
        self.close_entry()
        self.part.outside = lmf_ids.resolver(self.base, self.required)
        # Frames are defined after the senses that use them.
        for sense, names in self.framed:
            sense.notes += tuple([("frame", self.frames.get(name, name)) for name in names.split()])
        for key, _, _, sense, _ in self.part.senses if self.framed_keys else ():
            sense.notes += tuple([("frame", frame) for frame in self.framed_keys.get(key, ())])
        self.framed, self.framed_keys = [], {}

    def finish(self) -> Source:
        self.close_lexicon()
        source = self.draft.finish()
        # Most external elements are there only to be referred to.
        source.additions += [
            added
            for added in self.additions
            if added.examples
            or added.definitions
            or any(sense.count or sense.notes for sense in added.senses)
        ]
        # An extension in another file finds a sense of this one by its id.
        for name, part in self.draft.parts.items():
            for key, _, _, _, _ in part.senses:
                if not lmf_ids.tells_synset(key) and key in part.ends:
                    source.redirects[whole_id(name, key)] = part.ends[key][0]
            for synset in part.synsets.values():
                source.redirects.pop(synset.id, None)
        return source


def _spaced(text: str, attributes: Attributes, lang: str) -> str:
    if attributes.get("xml:space") == "preserve":
        return text
    # Most text is tidy already, and finding that out is quicker than tidying it.
    return text.strip() if text.isascii() and text.isprintable() and "  " not in text else tidy(text, lang)


def _note(record: Sense | Synset | Addition, name: str, text: str) -> None:
    record.notes = appended(record.notes, (name, text))
