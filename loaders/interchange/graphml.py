"""GraphML in which a node is a synset and an edge is a relation."""

import re
from pathlib import Path
from typing import TypeVar

import msgspec

from kb.errors import SourceError
from kb.model import LexiconInfo, Notes, Sense, Source
from kb.relations import INVERSE
from kb.sense_numbers import unprinted
from kb.store.names import ili_id, safe_language, safe_name
from kb.text.normalize import guess_lang
from loaders.interchange.draft import Draft, Part
from loaders.interchange.extras import Extras
from loaders.interchange.markup import Attributes, XmlReader, root_name
from loaders.interchange.names import part_of_speech, relation_name, whole_number

DESCRIPTION = "GraphML"

T = TypeVar("T")

#: The attributes that may hold each field, best first, in lower case.
_LEMMAS = ("lemmas", "lemma", "words", "word", "label", "name")
_DEFINITION = ("definition", "gloss", "description")
_POS = ("pos", "partofspeech", "part_of_speech")
_LANG = ("lang", "language")
_RELATION = ("relation", "reltype", "rel", "type", "label", "edge label", "key", "name", "interaction")
_EDGE_FIELDS = {*_RELATION, "borrowed", "source", "stated_by", "source_lemma", "target_lemma", "link_notes"}
_NOT_NOTES = {
    *_POS,
    *_LANG,
    "lexicon",
    "ili",
    "category",
    "example",
    "examples",
    "paraphrase",
    "x",
    "y",
    "r",
    "g",
    "b",
    "size",
}


class Details(msgspec.Struct, omit_defaults=True):
    """The `details` of a node in an export: what the plain attributes cannot hold."""

    senses: list[Sense] = []
    examples: tuple[str, ...] = ()
    glosses: Notes = ()
    extras: Extras = msgspec.field(default_factory=Extras)


class _Element(msgspec.Struct):
    attributes: Attributes
    line: int
    data: dict[str, str]

    def first(self, names: tuple[str, ...]) -> str:
        return next((self.data[name] for name in names if self.data.get(name)), "")


class _Reader(XmlReader):
    def __init__(self) -> None:
        super().__init__()
        self.declared: Attributes = {}
        self.names: dict[str, str] = {}
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        self.graph = self.current = _Element({}, 0, {})
        self.nodes: list[_Element] = []
        self.edges: list[_Element] = []
        self.hyperedges: list[int] = []
        self.starts = {
            "key": self.key,
            "default": self.default,
            "graph": self.graph.attributes.update,
            "node": lambda attributes: self.open(self.nodes, "node", attributes, "id"),
            "edge": lambda attributes: self.open(self.edges, "edge", attributes, "source", "target"),
            "hyperedge": lambda _: self.hyperedges.append(self.parser.CurrentLineNumber),
            "data": self.data,
        }

    def key(self, attributes: Attributes) -> None:
        self.declared = attributes
        # yEd keeps a label inside the graphics, whose only text it is.
        graphics = "label" if attributes.get("yfiles.type", "").endswith("graphics") else attributes["id"]
        name = self.names[attributes["id"]] = attributes.get("attr.name", graphics).strip().lower()
        if attributes.get("for") in ("graph", "graphml"):
            self.names[attributes["id"]] = f"graph {name}"

    def default(self, _: Attributes) -> None:
        name, scope = self.names[self.declared["id"]], self.declared.get("for", "all")
        tables = [table for kind, table in self.defaults.items() if scope in (kind, "all")]

        def receive(text: str) -> None:
            for table in tables:
                table[name] = text.strip()

        self.collect_text("default", receive)

    def open(self, elements: list[_Element], kind: str, attributes: Attributes, *required: str) -> None:
        for name in required:
            attributes[name] = unprinted(attributes[name].strip())
        self.current = _Element(attributes, self.parser.CurrentLineNumber, self.defaults[kind].copy())
        elements.append(self.current)

    def data(self, attributes: Attributes) -> None:
        name = self.names.get(attributes["key"], attributes["key"].lower())
        data = (self.graph if name.startswith("graph ") else self.current).data
        self.collect_text("data", lambda text: data.update({name: text.strip()} if text.strip() else ()))


def matches(path: Path) -> bool:
    return root_name(path) == "graphml"


def read(path: Path) -> Source:
    reader, draft = _Reader(), Draft("graphml")
    reader.parse(path)
    described = {
        info.name: info
        for info in _decode(
            reader.graph.data.get("graph lexicons", "[]"), list[LexiconInfo], "the graph's lexicons"
        )
    }
    owners: dict[str, Part] = {}
    for node, part in zip(
        reader.nodes, _parts(draft, reader.nodes, described, safe_name(path.stem)), strict=True
    ):
        owners[node.attributes["id"]] = part
        _read_node(draft, part, node)
    if not owners:
        raise SourceError("the graph has no nodes")
    if reader.edges and not any(edge.first(_RELATION) for edge in reader.edges):
        raise SourceError(
            "no edge names its relation. Give the edges an attribute `relation`, such as hypernym"
        )
    for edge in reader.edges:
        _read_edge(draft, owners, edge, reader.graph.attributes.get("edgedefault") == "undirected")
    for line in reader.hyperedges:
        draft.skip(line, "a hyperedge is no relation")
    return draft.finish()


def _decode(text: str, kind: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise SourceError(f"{what} are damaged: {error}") from None


def _parts(draft: Draft, nodes: list[_Element], described: dict[str, LexiconInfo], stem: str) -> list[Part]:
    """The lexicon of each node: the one it names, or else one per language, named after the file."""
    langs = [
        safe_language(node.first(_LANG) or guess_lang(node.first(_LEMMAS) or node.attributes["id"]))
        for node in nodes
    ]
    several = len({lang for node, lang in zip(nodes, langs, strict=True) if "lexicon" not in node.data}) > 1
    parts = []
    for node, lang in zip(nodes, langs, strict=True):
        given = node.data.get("lexicon") or (f"{stem}-{lang}" if several else stem)
        name = safe_name(given)
        if name not in draft.parts:
            draft.part(
                msgspec.structs.replace(
                    described.get(given, LexiconInfo(name, lang, name)), name=name, lang=lang
                )
            )
        parts.append(draft.parts[name])
    return parts


def _read_node(draft: Draft, part: Part, node: _Element) -> None:
    key, data = node.attributes["id"], node.data
    # Ids such as 02084071-n and dog.n.01 tell the part of speech.
    told = re.search(r"[-.]([nvars])(?:\.\d+)?$", key)
    synset = draft.synset(
        part, key, key, part_of_speech(node.first(_POS) or (told[1] if told else "")), node.line
    )
    if synset is None:
        return
    synset.ili, synset.category = ili_id(data.get("ili", "")), data.get("category", "")
    synset.definition = part.tidy(node.first(_DEFINITION))
    if data.get("details", "").startswith("{"):
        details = _decode(data["details"], Details, f"line {node.line}: the details")
        senses, synset.examples = details.senses, details.examples
        synset.glosses = tuple((safe_language(lang), text) for lang, text in details.glosses)
        draft.restore(synset, details.extras)
        for sense in senses:
            sense.rank, sense.count = whole_number(str(sense.rank)), whole_number(str(sense.count))
        # Where the lemmas were edited in a graph editor, they count for more than the details.
        if data.get("lemmas", "") != join_lemmas(senses):
            known = {sense.lemma: sense for sense in senses}
            senses = [known.get(sense.lemma, sense) for sense in _senses(part, data.get("lemmas", ""))]
    else:
        synset.paraphrase = part.tidy(data.get("paraphrase", ""))
        senses = _senses(part, node.first(_LEMMAS) or ("" if synset.paraphrase else key))
        synset.examples = tuple(filter(None, map(part.tidy, node.first(("examples", "example")).split("\n"))))
        taken = node.first(_LEMMAS), node.first(_DEFINITION)
        synset.notes = tuple(x for x in data.items() if x[0] not in _NOT_NOTES and x[1] not in taken)
    part.senses += [(f"{key}\t{sense.lemma}", key, synset.pos, sense, node.line) for sense in senses]


def join_lemmas(senses: list[Sense]) -> str:
    return ", ".join([sense.lemma for sense in senses])


def _senses(part: Part, lemmas: str) -> list[Sense]:
    """From a list with any usual separator, or as Python prints one; NLTK's `dog.n.01` is `dog`."""
    if lemmas.startswith("[") and lemmas.endswith("]"):
        words = [first or second for first, second in re.findall(r"'([^']*)'|\"([^\"]*)\"", lemmas)]
    else:
        words = re.split(r"[;|،؛\n]|,(?!\d)", re.sub(r"\.[nvars]\.\d+$", "", lemmas))
    return [part.sense(word.replace("_", " ")) for word in words if word.strip()]


def _read_edge(draft: Draft, owners: dict[str, Part], edge: _Element, undirected: bool) -> None:
    first, second, data = edge.attributes["source"], edge.attributes["target"], edge.data
    if data.get("borrowed", "").lower() in ("true", "1"):
        return None
    if not edge.first(_RELATION):
        return draft.skip(edge.line, "the edge names no relation")
    kind, part = relation_name(edge.first(_RELATION)), owners.get(first) or next(iter(owners.values()))
    if (
        edge.attributes.get("directed", "false" if undirected else "true") == "false"
        and INVERSE.get(kind, kind) != kind
    ):
        raise SourceError(
            f"line {edge.line}: a {kind} edge has no direction, so it could run either way. "
            "Save the graph as directed"
        )
    for name in sorted(data.keys() - _EDGE_FIELDS):
        draft.not_kept[f"the {name} of edges"] += 1
    if "source_lemma" in data and "target_lemma" in data:
        first, second = f"{first}\t{data['source_lemma']}", f"{second}\t{data['target_lemma']}"
    if notes := data.get("link_notes"):
        draft.link_notes[first, second] = _decode(
            notes, tuple[tuple[str, str], ...], f"line {edge.line}: the link's notes"
        )
    return part.edges.append((first, kind, second, edge.line))
