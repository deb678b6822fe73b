"""The records that loaders yield, the store keeps and exporters write.

Ids are whole, such as `wn30-02084071-n` or `farsnet-16412`.

A glossary is a source with one lexicon per language, named `<source>-<language>` and marked `glossary`.
An entry (a row, or a TBX concept) is one synset in each language that it has terms in. These have the ids
`<lexicon>-<entry>`, with the same last part, and exact links join them. The terms are the senses. Extra
columns are the `notes` of each of the entry's synsets, and what is said of one term is that sense's `notes`.
An entry that states no part of speech has `u`.
"""

from typing import Literal

from msgspec import Struct

from kb.errors import BadInput

WORDNET = "wn30"
PERSIAN_WORDNET = "fa"
BUNDLED = (WORDNET, PERSIAN_WORDNET)

#: WN-LMF's codes. Satellites count as adjectives.
PARTS_OF_SPEECH = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "r": "adverb",
    "c": "conjunction",
    "p": "adposition",
    "x": "other_pos",
    "u": "unknown_pos",
}
POS_CODES = "".join(PARTS_OF_SPEECH)
_POS_NAMES = (
    {code: code for code in POS_CODES}
    | {name: code for code, name in PARTS_OF_SPEECH.items()}
    | {"s": "a", "adj": "a", "adv": "r"}
)

LinkType = Literal["exact", "close", "inferred"]
#: Strongest first.
LINK_TYPES: tuple[LinkType, ...] = ("exact", "close", "inferred")

#: (name, value) pairs for what a source says beyond the fields of a record.
Notes = tuple[tuple[str, str], ...]


class Sense(Struct, array_like=True, omit_defaults=True, gc=False):
    """One lemma of one synset."""

    lemma: str
    #: Its place among the senses of the word, from 1. The compiler numbers those left at 0.
    rank: int = 0
    #: A WordNet sense key.
    key: str = ""
    #: How often the sense is tagged in a corpus.
    count: int = 0
    register: str = ""
    #: The lemma with vowel marks, or a transcription.
    pronunciation: str = ""
    #: The source's spelling, where it differs from the normalised lemma.
    spelling: str = ""
    #: Other spellings, which look-ups also find.
    variants: tuple[str, ...] = ()
    notes: Notes = ()
    #: The source that added it to another source's synset. The compiler sets this.
    source: str = ""


class Synset(Struct, array_like=True, omit_defaults=True, gc=False):
    id: str
    pos: str
    #: Best lemma first. A lexical gap has none.
    senses: list[Sense]
    definition: str = ""
    examples: tuple[str, ...] = ()
    ili: str = ""
    #: A lexicographer file or semantic category.
    category: str = ""
    #: What stands in for the lemmas of a lexical gap.
    paraphrase: str = ""
    #: (language, text) pairs: the definition in other languages.
    glosses: Notes = ()
    notes: Notes = ()


class Relation(Struct, array_like=True, omit_defaults=True, gc=False):
    """`source` has `target` as its `type`. With lemmas, it holds between those two senses."""

    source: str
    type: str
    target: str
    source_lemma: str = ""
    target_lemma: str = ""


#: As both lemmas of a relation: its ends are `<lexicon>-sense-<id>`, the senses with that `id` note.
SENSE_ID = "#"


def sense_name(lexicon: str, sense: Sense) -> str:
    """The name by which such a relation refers to a sense; empty if it has no id."""
    return next((f"{lexicon}-sense-{value}" for name, value in sense.notes if name == "id"), "")


class Link(Struct, array_like=True, omit_defaults=True, gc=False):
    """Two synsets of different lexicons mean the same. An end is an id, a sense key or an ILI id."""

    source: str
    target: str
    type: LinkType = "exact"
    notes: Notes = ()


class Addition(Struct, array_like=True, omit_defaults=True, gc=False):
    """What a source, such as a lexicon extension, adds to a synset of another source."""

    #: An id, a sense key or an ILI id.
    synset: str
    #: One whose lemma the synset has already adds its variants, count and notes to that sense.
    senses: list[Sense] = []
    examples: tuple[str, ...] = ()
    definitions: tuple[str, ...] = ()
    notes: Notes = ()


class Inflection(Struct, array_like=True, gc=False):
    """An irregular form of a lemma."""

    form: str
    pos: str
    lemma: str


class LexiconInfo(Struct):
    name: str
    lang: str
    label: str = ""
    version: str = ""
    license: str = ""
    citation: str = ""
    url: str = ""
    model_written: bool = False
    #: One language of a glossary.
    glossary: bool = False


class Lexicon(Struct):
    info: LexiconInfo
    synsets: list[Synset]
    inflections: list[Inflection] = []


class Skipped(Struct):
    """A part of a source that was left out."""

    where: str
    reason: str
    #: What validation reports it as.
    code: str = "skipped"


class Source(Struct):
    """All that one file, or one set of files, holds."""

    name: str
    format: str
    lexicons: list[Lexicon] = []
    relations: list[Relation] = []
    links: list[Link] = []
    #: Withdrawn ids and their successors.
    redirects: dict[str, str] = {}
    skipped: list[Skipped] = []
    additions: list[Addition] = []
    #: What the reader settled or found, such as the WordNet version of the offsets.
    notes: Notes = ()
    #: Where the file first names a synset of another source, for the report if there is no such synset.
    places: dict[str, str] = {}


def pos_code(pos: str) -> str:
    """The one-letter code for a code or a name.

    >>> pos_code("Noun"), pos_code("s")
    ('n', 'a')
    """
    code = _POS_NAMES.get(pos.lower())
    if code is None:
        raise BadInput(f"Unknown part of speech {pos!r}. Choose from: n, v, a, r")
    return code
