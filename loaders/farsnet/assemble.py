"""Turn FarsNet's tables into records."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from kb.errors import BadInput, SourceError
from kb.model import Lexicon, LexiconInfo, Link, Notes, Relation, Sense, Skipped, Source, Synset, pos_code
from kb.text.normalize import normalize
from loaders import offsets
from loaders.farsnet.vocabulary import NAME, REVERSE, relation_name, split_items
from loaders.interchange.draft import appended
from loaders.lemmas import check_lemma_count, make_sense
from loaders.mapping_types import denied, link_type
from loaders.tables import without_point

#: A row's place, and its filled cells by the lower-case name of their column.
Record = tuple[str, dict[str, str]]
#: Gives a table's rows, or none if there is no such table.
Tables = Callable[[str], Iterable[Record]]

#: The columns without which a table cannot be read.
REQUIRED = {
    "synset": ("id", "pos"),
    "sense": ("id", "synset"),
    "word": ("id",),
    "value": ("word", "value"),
    "speech": ("word", "value"),
    "lexicon": ("id",),
    "gloss_and_example": ("type", "content", "synset"),
    "synset_relation": ("type", "synset", "synset2"),
    "sense_relation": ("type", "sense", "sense2"),
    "wordnetsynset": ("wnoffset", "synset"),
}
_NULLS = {"", "Nothing", "NULL", "null", "\\N"}
_NOTE_NAMES = {"vpaststem": "past stem", "vpresentstem": "present stem"}


def filled(columns: Iterable[str], values: Iterable[object]) -> dict[str, str]:
    cells = zip(columns, values, strict=False)
    return {
        name: without_point(text)
        for name, x in cells
        if x is not None and (text := str(x).strip()) not in _NULLS
    }


def assemble(tables: Tables, format_name: str, version: str) -> Source:
    source = Source(NAME, format_name)
    synsets = _synsets(tables, source)
    senses = _senses(tables, synsets, source)
    if not senses:
        raise SourceError("it has no FarsNet sense that belongs to a synset")
    _relations(tables, synsets, senses, source)
    _mappings(tables, synsets, source)
    license = "FarsNet's own terms; not for redistribution"
    info = LexiconInfo(NAME, "fa", "FarsNet", version, license, "FarsNet, Shahid Beheshti University")
    source.lexicons.append(Lexicon(info, list(synsets.values())))
    return source


def _rest(cells: dict[str, str]) -> Notes:
    """The columns that have no field of their own."""
    return tuple((_NOTE_NAMES.get(name, name), normalize(text)) for name, text in cells.items())


def _synsets(tables: Tables, source: Source) -> dict[str, Synset]:
    titles = {cells.get("id"): normalize(cells.get("title", "")) for _, cells in tables("lexicon")}
    listed: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for _, cells in tables("gloss_and_example"):
        if text := normalize(cells.get("content", "")):
            origin = titles.get(cells.get("lexicon"), cells.get("lexicon", ""))
            listed[cells.get("synset", ""), cells.get("type", "").lower()].append((origin, text))

    synsets: dict[str, Synset] = {}
    for where, cells in tables("synset"):
        number, pos = cells.pop("id", ""), cells.pop("pos", "")
        if not number or number in synsets:
            source.skipped.append(
                Skipped(
                    where,
                    "its id is taken" if number else "it has no id",
                    "repeated-synset" if number else "skipped",
                )
            )
            continue
        synset = synsets[number] = Synset(f"{NAME}-{number}", _pos(pos) or "u", [])
        synset.category = cells.pop("semanticcategory", "")
        texts = {}
        for kind in "gloss", "example":
            items = split_items(cells.pop(kind, "")) + listed.pop((number, kind), [])
            texts[kind] = tuple(dict.fromkeys(text for _, text in items))
            synset.notes += tuple(
                (f"{kind} from {origin}", x) for origin, x in dict.fromkeys(items) if origin
            )
        synset.definition, synset.examples = "؛ ".join(texts["gloss"]), texts["example"]
        synset.notes += _rest(cells if synset.pos != "u" or not pos else {"pos": pos} | cells)
    for number, kind in listed:
        source.skipped.append(Skipped(f"{kind} of synset {number}", "there is no such synset or type"))
    return synsets


def _pos(name: str) -> str:
    try:
        return pos_code(name)
    except BadInput:
        return ""


def _senses(tables: Tables, synsets: dict[str, Synset], source: Source) -> dict[str, tuple[str, str]]:
    """Add the senses to their synsets, and give each sense's synset id and lemma."""
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    sounds: defaultdict[str, list[str]] = defaultdict(list)
    for table, word_column, columns in (
        ("word", "id", (("defaultvalue", spellings), ("avainfo", sounds))),
        ("value", "word", (("value", spellings),)),
        ("speech", "word", (("value", sounds),)),
    ):
        for _, cells in tables(table):
            for column, values in columns:
                if column in cells and word_column in cells:
                    values[cells[word_column]].append(cells[column])

    ends, sizes = {}, Counter[str]()
    for where, cells in tables("sense"):
        word, synset = cells.pop("word", ""), synsets.get(cells.pop("synset", ""))
        written = cells.pop("value", None) or next(iter(spellings.get(word, ())), "")
        sense = make_sense(written, "fa")
        if not (synset and sense.lemma):
            reason = f"its word {sense.lemma!r} has no synset" if sense.lemma else "it has no word"
            source.skipped.append(Skipped(where, reason))
            continue
        sizes[synset.id] += 1
        check_lemma_count(sizes[synset.id])
        ends[cells.get("id", "")] = synset.id, sense.lemma
        others = (make_sense(x, "fa").lemma for x in spellings.get(word, ()) if x != written)
        sense.variants = tuple(x for x in dict.fromkeys(others) if x and x != sense.lemma)
        spoken = dict.fromkeys(filter(None, (*sounds.get(word, ()), sense.pronunciation)))
        sense.pronunciation, *more = spoken or [""]
        sense.notes = _rest(cells) + tuple(("pronunciation", sound) for sound in more)
        _add(synset.senses, sense)
    return ends


def _add(senses: list[Sense], sense: Sense) -> None:
    """Two rows for one word in one synset are one sense."""
    for known in senses:
        if known.lemma == sense.lemma:
            known.variants = tuple(dict.fromkeys(known.variants + sense.variants))
            known.notes = tuple(dict.fromkeys(known.notes + sense.notes))
            return
    senses.append(sense)


def _relations(
    tables: Tables, synsets: dict[str, Synset], senses: dict[str, tuple[str, str]], source: Source
) -> None:
    whole_synsets = {number: (synset.id, "") for number, synset in synsets.items()}
    stated: dict[tuple[str, ...], None] = {}
    for level, ends in ("synset", whole_synsets), ("sense", senses):
        for where, cells in tables(f"{level}_relation"):
            numbers = cells.get(level, ""), cells.get(f"{level}2", "")
            kind = relation_name(cells.get("type", ""))
            if not kind or not all(number in ends for number in numbers):
                missing = " or ".join(repr(number) for number in numbers if number not in ends)
                source.skipped.append(
                    Skipped(
                        where,
                        f"there is no {level} {missing}" if kind else "it has no type",
                        "dangling-reference" if kind else "skipped",
                    )
                )
                continue
            (first, first_lemma), (second, second_lemma) = ends[numbers[0]], ends[numbers[1]]
            # Version 2.0 gives a compound verb and its part in either order.
            if kind.endswith("verbal_part") and len(first_lemma) < len(second_lemma):
                first, first_lemma, second, second_lemma = second, second_lemma, first, first_lemma
            stated[first, kind, second, first_lemma, second_lemma] = None
            if reverse := relation_name(cells.get("reverse_type", "")) or REVERSE.get(kind):
                stated[second, reverse, first, second_lemma, first_lemma] = None
    source.relations += [Relation(*fields) for fields in stated]


def _mappings(tables: Tables, synsets: dict[str, Synset], source: Source) -> None:
    rows = list(_mapping_rows(tables, synsets, source))
    if not rows:
        return
    version, targets = offsets.resolve([offset for _, _, offset, _ in rows])
    source.notes += (("offsets", f"WordNet {version}"),)
    for where, synset, offset, kind in rows:
        if not (strength := link_type(kind)):
            source.skipped.append(denied(where, kind))
            continue
        if offset not in targets:
            source.skipped.append(offsets.unmatched(where, offset, version))
        for target in targets.get(offset, ()):
            source.links.append(Link(synset.id, target, strength, (("type", kind),) if kind else ()))
            if kind:
                synset.notes = appended(synset.notes, (f"type of the mapping to {target}", kind))


def _mapping_rows(
    tables: Tables, synsets: dict[str, Synset], source: Source
) -> Iterator[tuple[str, Synset, str, str]]:
    for where, cells in tables("wordnetsynset"):
        synset, written = synsets.get(cells.get("synset", "")), cells.get("wnoffset", "?")
        if written == "?":
            continue
        # Version 1.0 gives no part of speech for the English side.
        pos = _pos(cells.get("wnpos", "")) or (synset.pos if synset else "")
        if synset and (found := offsets.parse(written, pos)):
            yield where, synset, found[0], cells.get("type", "")
        else:
            reason = f"{written!r} is not an offset" if synset else "there is no such synset"
            source.skipped.append(Skipped(where, reason))
