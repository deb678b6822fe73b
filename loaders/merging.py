"""Make one source of several: the files of a folder, or a file and those appended to it."""

from collections.abc import Sequence

from kb.errors import SourceError
from kb.model import Lexicon, Skipped, Source, Synset
from loaders.lemmas import add_sense


def merge(name: str, parts: Sequence[Source]) -> Source:
    """Lexicons of one name become one, and so do their synsets of one id."""
    merged = Source(name, ", ".join(dict.fromkeys(part.format for part in parts)))
    lexicons: dict[str, Lexicon] = {}
    synsets: dict[str, Synset] = {}
    for part in parts:
        for lexicon in part.lexicons:
            whole = lexicons.setdefault(lexicon.info.name, Lexicon(lexicon.info, []))
            if (whole.info.lang, whole.info.glossary) != (lexicon.info.lang, lexicon.info.glossary):
                raise SourceError(f"two files have different kinds of lexicon named {whole.info.name!r}")
            if lexicon.info.license not in whole.info.license:
                whole.info.license = "; ".join(filter(None, (whole.info.license, lexicon.info.license)))
            whole.inflections += lexicon.inflections
            for synset in lexicon.synsets:
                if (known := synsets.setdefault(synset.id, synset)) is synset:
                    whole.synsets.append(synset)
                else:
                    _absorb(known, synset)
        merged.relations += part.relations
        merged.links += part.links
        merged.additions += part.additions
        merged.skipped += part.skipped
        merged.redirects |= part.redirects
        merged.places = part.places | merged.places
        merged.notes = tuple(dict.fromkeys(merged.notes + part.notes))
    merged.lexicons += lexicons.values()
    return merged


def name_places(source: Source, file: str) -> None:
    """Put a file's name before its line numbers, so that they can be told apart after a merge."""
    source.skipped = [Skipped(f"{file} {part.where}", part.reason, part.code) for part in source.skipped]
    source.places = {synset: f"{file} {where}" for synset, where in source.places.items()}


def _absorb(known: Synset, later: Synset) -> None:
    for sense in later.senses:
        add_sense(known.senses, sense)
    if known.definition and later.definition not in ("", known.definition):
        later.notes += (("definition", later.definition),)
    known.definition = known.definition or later.definition
    known.ili, known.category = known.ili or later.ili, known.category or later.category
    known.examples = tuple(dict.fromkeys(known.examples + later.examples))
    known.glosses = tuple(dict.fromkeys(known.glosses + later.glosses))
    known.notes = tuple(dict.fromkeys(known.notes + later.notes))
