"""Collect synsets, senses and edges in any order, under the file's own keys, and join them into a source."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from kb.errors import SourceError
from kb.model import (
    LINK_TYPES,
    Addition,
    Inflection,
    Lexicon,
    LexiconInfo,
    Link,
    LinkType,
    Notes,
    Relation,
    Sense,
    Skipped,
    Source,
    Synset,
)
from loaders.interchange.extras import Extras
from loaders.interchange.names import relation_name
from loaders.lemmas import make_sense, tidy

#: The edges that say that two synsets mean the same.
LINKS: dict[str, LinkType] = {f"{kind}_match": kind for kind in LINK_TYPES}

MAX_ITEMS = 10_000

T = TypeVar("T")
#: A line number, or the name of a node.
Where = int | str


def appended(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Each addition copies the tuple, so its length has a limit."""
    if len(items) >= MAX_ITEMS:
        raise SourceError(f"one synset or word has more than {MAX_ITEMS:,} definitions, examples or forms")
    return (*items, item)


def whole_id(lexicon: str, own: str) -> str:
    """
    >>> whole_id("de", "1-n"), whole_id("de", "DE-1-n")
    ('de-1-n', 'de-1-n')
    """
    prefix = f"{lexicon}-"
    if own.startswith(prefix):
        return own
    return prefix + (own[len(prefix) :] if own.lower().startswith(prefix) else own)


class Part:
    """One lexicon of a file."""

    def __init__(self, info: LexiconInfo) -> None:
        self.info = info
        self.lexicon = Lexicon(info, [])
        #: Gives the name of a synset that the file refers to and does not hold, or an empty one.
        self.outside: Callable[[str], str] = lambda _: ""
        #: Whether its senses may join the synsets of other lexicons.
        self.extends = False
        self.synsets: dict[str, Synset] = {}
        #: (key, its synset's key, its word's part of speech, the sense, where)
        self.senses: list[tuple[str, str, str, Sense, Where]] = []
        #: The written word of each entry.
        self.words: dict[str, str] = {}
        #: The keys of a synset's senses or, as in the Open English WordNet, of their entries; best first.
        self.members: dict[str, list[str]] = {}
        #: (key, type, key, where), between synsets or between senses.
        self.edges: list[tuple[str, str, str, Where]] = []
        #: The id of the synset, and the lemma, of each key.
        self.ends: dict[str, tuple[str, str]] = {}

    def tidy(self, text: str) -> str:
        return tidy(text, self.info.lang)

    def sense(self, written: str) -> Sense:
        return make_sense(written, self.info.lang)

    def inflect(self, form: str, pos: str, lemma: str) -> None:
        if (form := self.tidy(form)) and (lemma := self.tidy(lemma)):
            self.lexicon.inflections.append(Inflection(form, pos, lemma))

    def define(self, synset: Synset, lang: str, text: str) -> None:
        """Add a definition. The first in the lexicon's language is the synset's own."""
        if not text:
            return
        if lang == self.info.lang and not synset.definition:
            synset.definition = text
        else:
            synset.glosses = appended(synset.glosses, (lang, text))

    def order_members(self) -> None:
        for key, members in self.members.items():
            if synset := self.synsets.get(key):
                rest = {sense.lemma: sense for sense in synset.senses}
                named = [rest.pop(lemma) for lemma in map(self._lemma, members) if lemma in rest]
                synset.senses = [*named, *rest.values()]

    def _lemma(self, member: str) -> str:
        end = self.ends.get(member)
        return end[1] if end else self.sense(self.words.get(member, "")).lemma


class Draft:
    def __init__(self, format_name: str) -> None:
        self.source = Source("", format_name)
        self.parts: dict[str, Part] = {}
        #: What the file says of the link from one key to another.
        self.link_notes: dict[tuple[str, str], Notes] = {}
        #: How often the file says each thing that no record has room for.
        self.not_kept: Counter[str] = Counter()
        self._ids: set[str] = set()
        #: Keys are looked up in their own lexicon first, and then here.
        self._synsets: dict[str, Synset] = {}
        self._ends: dict[str, tuple[str, str]] = {}

    def part(self, info: LexiconInfo) -> Part:
        if info.name in self.parts:
            raise SourceError(f"it holds two lexicons named {info.name!r}. Give each its own id")
        part = self.parts[info.name] = Part(info)
        return part

    def skip(self, where: Where, reason: str, code: str = "skipped") -> None:
        self.source.skipped.append(
            Skipped(f"line {where}" if isinstance(where, int) else where, reason, code)
        )

    def is_taken(self, synset_id: str) -> bool:
        return synset_id in self._ids

    def synset(self, part: Part, key: str, own_id: str, pos: str, where: Where) -> Synset | None:
        """Declare a synset; None if its id is taken. With `pos` empty, its first word's is taken."""
        synset = Synset(whole_id(part.info.name, own_id), pos, [])
        if synset.id in self._ids or key in part.synsets:
            self.skip(where, f"another synset has the id {synset.id}", "repeated-synset")
            return None
        self._ids.add(synset.id)
        part.synsets[key] = synset
        part.ends[key] = synset.id, ""
        self._synsets.setdefault(key, synset)
        return synset

    def restore(self, synset: Synset, extras: Extras) -> None:
        extras.restore_synset(synset)
        self.source.links += [Link(synset.id, target, kind, notes) for kind, target, notes in extras.links]
        self.source.relations += [
            Relation(synset.id, relation_name(kind), *rest) for kind, *rest in extras.relations
        ]

    def finish(self) -> Source:
        if not self.parts:
            raise SourceError("it holds no lexicon")
        for part in self.parts.values():
            self._place_senses(part)
            part.order_members()
            if len(self.parts) > 1:
                self._ends.update(part.ends)
        for part in self.parts.values():
            self._join_edges(part)
            part.lexicon.synsets = list(part.synsets.values())
            for synset in part.lexicon.synsets:
                synset.pos = synset.pos or "u"
            self.source.lexicons.append(part.lexicon)
        self.source.name = next(iter(self.parts))
        if counts := [f"{what[:100]} ({count:,})" for what, count in self.not_kept.most_common(30) if count]:
            self.source.notes += (("not kept", "; ".join(counts)),)
        return self.source

    def _place_senses(self, part: Part) -> None:
        held: set[tuple[str, str]] = set()
        for key, synset_key, pos, sense, where in part.senses:
            if not sense.lemma:
                self.skip(where, "the sense has no word")
                continue
            synset = part.synsets.get(synset_key)
            name = synset.id if synset else self._name(part, synset_key)
            if not name:
                self.skip(
                    where,
                    f"{sense.lemma!r} belongs to the synset {synset_key}, which is not defined",
                    "dangling-reference",
                )
                continue
            if synset is None and not part.extends:
                # Every lexicon has its own synsets, so words for another's synset get an equivalent one.
                # Its key is none of the file's, or another lexicon would take it for the original.
                if not (synset := part.synsets.get(own_key := f"like {name}")):
                    if not (synset := self.synset(part, own_key, name, pos, where)):
                        continue
                    self.source.links.append(Link(synset.id, name))
                name, part.ends[synset_key] = synset.id, (synset.id, "")
            end = part.ends[key] = name, sense.lemma
            if end in held:
                self.skip(where, f"{name} has the lemma {sense.lemma!r} already", "repeated-lemma")
            elif synset:
                synset.senses.append(sense)
                synset.pos = synset.pos or pos
            else:
                self.source.additions.append(Addition(name, [sense]))
            held.add(end)

    def _name(self, part: Part, key: str) -> str:
        return self._synsets[key].id if key in self._synsets else part.outside(key)

    def _join_edges(self, part: Part) -> None:
        ends, relations = part.ends, self.source.relations
        for first, kind, second, where in part.edges:
            source, lemma = ends.get(first) or self._ends.get(first) or (part.outside(first), "")
            target, target_lemma = ends.get(second) or self._ends.get(second) or (part.outside(second), "")
            if not (source and target):
                self.skip(
                    where,
                    f"the {kind} relation refers to {second if source else first}, which is not defined",
                    "dangling-reference",
                )
            elif bool(lemma) != bool(target_lemma):
                self.skip(
                    where, f"the {kind} relation from {first} to {second} joins a sense to a whole synset"
                )
            elif kind in LINKS:
                self.source.links.append(
                    Link(source, target, LINKS[kind], self.link_notes.get((first, second), ()))
                )
            elif kind == "eq_synonym" and second not in part.synsets and not lemma:
                self.source.links.append(Link(source, target))
            else:
                relations.append(Relation(source, kind, target, lemma, target_lemma))
