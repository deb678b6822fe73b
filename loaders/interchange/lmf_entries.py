"""What a WN-LMF entry says of its word, which each of its senses gets."""

from kb.model import LexiconInfo, Notes, Sense
from loaders.interchange.draft import Draft, Part, appended
from loaders.interchange.markup import Attributes, XmlReader
from loaders.interchange.names import part_of_speech

#: The category of the tag on a form that only repeats a sense's variant for other tools.
VARIANT = "vazheh-variant"
#: The notes that hold a lemma's tags and pronunciations have these names, and then the category or variety.
TAG, PRONUNCIATION = "tag", "pronunciation"
#: Every sense of an entry repeats the entry's notes.
MAX_ENTRY_NOTES = 100

_ENTRY_FIELDS = frozenset({"id", "index"})


def notes_of(attributes: Attributes, fields: frozenset[str]) -> Notes:
    return tuple([(x.removeprefix("dc:"), value) for x, value in attributes.items() if x not in fields])


class EntryReader(XmlReader):
    """Keeps the entry that the parser is in."""

    def __init__(self) -> None:
        super().__init__()
        self.draft = Draft("wn-lmf")
        self.part = Part(LexiconInfo("", "und"))
        self.entry = self.written = self.pos = self.pronunciation = ""
        #: The form that the parser is in, if it is past the lemma.
        self.in_form: str | None = None
        self.variants: tuple[str, ...] = ()
        self.entry_notes: Notes = ()
        self.entry_senses: list[tuple[str, Sense]] = []
        #: Where the entry starts; 0 if it needs no senses.
        self.entry_line = 0
        self.starts = {
            "LexicalEntry": self.lexical_entry,
            "Lemma": self.lemma,
            "Form": self.form,
            "ExternalForm": self.external_form,
            "Pronunciation": self.pronounce,
            "Tag": self.tag,
        }

    def lexical_entry(self, attributes: Attributes) -> None:
        if not self.entry_senses:
            self.close_entry()
        self.entry, self.entry_line = attributes["id"], self.parser.CurrentLineNumber
        self.written = self.pronunciation = self.pos = ""
        self.variants, self.entry_notes, self.in_form, self.entry_senses = (), (), None, []
        if not attributes.keys() <= _ENTRY_FIELDS:
            for name, value in notes_of(attributes, _ENTRY_FIELDS):
                self._note(f"entry {name}", value)

    def close_entry(self) -> None:
        if self.entry_line and not self.entry_senses:
            self.draft.skip(self.entry_line, f"the entry {self.written!r} has no sense")
        elif self.entry_notes and not self.entry_senses:
            self.draft.not_kept["the notes of entries without senses"] += len(self.entry_notes)
        self.entry_notes, self.entry_senses, self.entry_line = (), [], 0

    def lemma(self, attributes: Attributes) -> None:
        self.written = self.part.words[self.entry] = attributes["writtenForm"]
        self.pos = part_of_speech(attributes.get("partOfSpeech", ""))

    def form(self, attributes: Attributes) -> None:
        self.in_form = attributes["writtenForm"]
        if "script" in attributes:
            self.variants = appended(self.variants, self.part.tidy(self.in_form))
        else:
            self.part.inflect(self.in_form, self.pos, self.written)

    def external_form(self, attributes: Attributes) -> None:
        self.in_form = attributes.get("id", "")

    def tag(self, attributes: Attributes) -> None:
        category = attributes.get("category", "")
        if self.in_form is not None and category == VARIANT:
            del self.part.lexicon.inflections[-1:]
        else:
            self.collect_text("Tag", lambda text: self._note(f"{TAG} {category}", text))

    def pronounce(self, attributes: Attributes) -> None:
        variety = attributes.get("variety", "")
        if attributes.keys() - {"variety", "xml:space"}:
            self.draft.not_kept["the notation or audio of pronunciations"] += 1

        def receive(text: str) -> None:
            is_first = self.in_form is None and not self.pronunciation
            if is_first:
                self.pronunciation = text.strip()
            if variety or not is_first:
                self._note(f"{PRONUNCIATION} {variety}", text)

        self.collect_text("Pronunciation", receive)

    def _note(self, name: str, text: str) -> None:
        name, text = name.strip(), text.strip()
        if len(self.entry_notes) == MAX_ENTRY_NOTES:
            self.draft.not_kept[f"tags and pronunciations after an entry's first {MAX_ENTRY_NOTES}"] += 1
        elif self.in_form is None:
            self.entry_notes += ((name, text),)
        else:
            self.entry_notes += ((f"form {name}", f"{self.in_form}: {text}"),)
