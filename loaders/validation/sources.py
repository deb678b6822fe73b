"""Check the records that any reader gives."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from msgspec.structs import astuple

from kb.model import SENSE_ID, Relation, Source, Synset, sense_name
from kb.relations import INVERSE, UPWARD
from kb.store.reader import canonical_name
from loaders.validation.cycles import cycles
from loaders.validation.report import Finding, Report, report

#: Gives the synset with an id, sense key or ILI id, if there is one.
Find = Callable[[str], Synset | None]

#: The relations that may not run in a circle, each group taken together.
HIERARCHIES = (UPWARD, ("holo_part",))


def validate_sources(
    sources: Mapping[str, Source],
    elsewhere: Find = lambda _: None,
    synsets_of: Callable[[str], Iterable[Synset]] = lambda _: (),
) -> list[Report]:
    """A report for each source. They may refer to one another, and to what `elsewhere` finds.

    `synsets_of` gives the synsets of a lexicon that is not among them, if it is loaded.
    """
    together = {name: synset for source in sources.values() for name, synset in _names(source).items()}
    # An older copy in a knowledge base must not vouch for what the file has lost.
    own = tuple(f"{lexicon.info.name}-" for source in sources.values() for lexicon in source.lexicons)

    added = {
        (addition.synset, sense.lemma)
        for source in sources.values()
        for addition in source.additions
        for sense in addition.senses
    }

    def find(name: str) -> Synset | None:
        found = together.get(name) or together.get(canonical_name(name))
        return found or (None if name.startswith(own) else elsewhere(name))

    @cache
    def sense_names(lexicon: str) -> set[str]:
        given = [x for source in sources.values() for x in source.lexicons if x.info.name == lexicon]
        synsets = given[0].synsets if given else synsets_of(lexicon)
        return {sense_name(lexicon, sense) for synset in synsets for sense in synset.senses}

    return [
        report(
            name,
            sum(len(lexicon.synsets) for lexicon in source.lexicons),
            [
                *_repeats(source),
                *_references(source, find, added),
                *_sense_references(source, sense_names),
                *_relations(source),
                *_cycles(source),
                *(Finding(part.code, part.where, part.reason) for part in source.skipped),
            ],
        )
        for name, source in sources.items()
    ]


def _synsets(source: Source) -> Iterator[Synset]:
    return (synset for lexicon in source.lexicons for synset in lexicon.synsets)


def _names(source: Source) -> dict[str, Synset]:
    names = {synset.ili: synset for synset in _synsets(source) if synset.ili}
    names |= {canonical_name(s.key): synset for synset in _synsets(source) for s in synset.senses if s.key}
    names |= {synset.id: synset for synset in _synsets(source)}
    return {old: names[new] for old, new in source.redirects.items() if new in names} | names


def _repeats(source: Source) -> Iterator[Finding]:
    for name, times in Counter(synset.id for synset in _synsets(source)).items():
        if times > 1:
            yield Finding("repeated-synset", name, f"{times} synsets have this id")
    for lexicon in source.lexicons:
        first: dict[str, str] = {}
        for synset in lexicon.synsets:
            if synset.ili and (earlier := first.setdefault(synset.ili, synset.id)) != synset.id:
                yield Finding("repeated-ili", synset.id, f"{earlier} is {synset.ili} too")
            for lemma, times in Counter(sense.lemma for sense in synset.senses).items():
                if times > 1:
                    yield Finding("repeated-lemma", synset.id, f"it lists {lemma} {times} times")
    for (start, end), times in Counter((link.source, link.target) for link in source.links).items():
        if times > 1:
            yield Finding("repeated-relation", start, f"the link to {end} is stated {times} times")


def _references(source: Source, find: Find, added: set[tuple[str, str]]) -> Iterator[Finding]:
    links = [Relation(link.source, "link", link.target) for link in source.links]
    for relation in *(x for x in source.relations if x.source_lemma != SENSE_ID), *links:
        for name, lemma in (relation.source, relation.source_lemma), (relation.target, relation.target_lemma):
            if (synset := find(name)) is None:
                yield _about(relation, "dangling-reference", f"no synset is named {name}")
            elif (
                lemma and (name, lemma) not in added and all(sense.lemma != lemma for sense in synset.senses)
            ):
                yield _about(relation, "dangling-reference", f"{name} has no lemma {lemma}")
    for addition in source.additions:
        if find(addition.synset) is None:
            yield Finding(
                "dangling-reference", addition.synset, "the file adds to it, but no synset is so named"
            )
    for old, new in source.redirects.items():
        if find(new) is None:
            yield Finding("dangling-successor", old, f"no synset is named {new}")


def _sense_references(source: Source, sense_names: Callable[[str], set[str]]) -> Iterator[Finding]:
    unchecked: Counter[str] = Counter()
    for relation in source.relations:
        for name in (relation.source, relation.target) if relation.source_lemma == SENSE_ID else ():
            lexicon = name.partition("-sense-")[0]
            if not sense_names(lexicon):
                unchecked[lexicon] += 1
            elif name not in sense_names(lexicon):
                yield _about(relation, "dangling-reference", f"no sense is named {name}")
    for lexicon, times in unchecked.items():
        remedy = "give it too, or load it"
        yield Finding(
            "unchecked-references", lexicon, f"{times:,} references to its senses need it; {remedy}"
        )


def _relations(source: Source) -> Iterator[Finding]:
    stated = Counter(map(astuple, source.relations))
    own = {synset.id for synset in _synsets(source)}
    for fields, times in stated.items():
        start, kind, end, start_lemma, end_lemma = fields
        if times > 1:
            yield _about(Relation(*fields), "repeated-relation", f"it is stated {times} times")
        if (start, start_lemma) == (end, end_lemma):
            yield _about(Relation(*fields), "self-relation", "both ends are the same")
        # A file cannot be asked to state the relations of another lexicon's synsets.
        elif (
            end in own
            and kind in INVERSE
            and (end, INVERSE[kind], start, end_lemma, start_lemma) not in stated
        ):
            yield _about(Relation(*fields), "missing-inverse", f"there is no {INVERSE[kind]} back")


def _cycles(source: Source) -> Iterator[Finding]:
    for upward in HIERARCHIES:
        downward = [INVERSE[kind] for kind in upward]
        edges = [
            (relation.source, relation.target)
            if relation.type in upward
            else (relation.target, relation.source)
            for relation in source.relations
            if not relation.source_lemma and (relation.type in upward or relation.type in downward)
        ]
        for path in cycles(edges):
            yield Finding("cycle", path[0], f"{upward[0]}: {' > '.join(path)}")


def _about(relation: Relation, code: str, fault: str) -> Finding:
    has_lemmas = relation.source_lemma not in ("", SENSE_ID)
    lemmas = f" ({relation.source_lemma} to {relation.target_lemma})" if has_lemmas else ""
    return Finding(code, relation.source, f"{relation.type} to {relation.target}{lemmas}: {fault}")
