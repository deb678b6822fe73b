"""Make the names in users' files safe to use in IRIs, language tags and folder names."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from kb.model import BUNDLED, PARTS_OF_SPEECH, Link, Relation, Source
from kb.text.normalize import normalize

MAX_NAME_LENGTH = 60
#: The bundled sources, a language that parameters name, and the RDF graphs that belong to no source.
RESERVED = (*BUNDLED, "en", "borrowed", "edits", "examples")

_ILI_ID = re.compile(r"i[0-9]+")
#: Keeps the sum of a synset's counts within its 32-bit column.
_MAX_COUNT = 10_000_000


def safe_name(text: str) -> str:
    """A name for a source or lexicon: letters, digits, dots and hyphens, in lower case.

    >>> safe_name("../Client A (final)"), safe_name("?")
    ('client-a-final', 'source')
    """
    return re.sub(r"[^\w.]+", "-", _plain(text))[:MAX_NAME_LENGTH].strip("-._") or "source"


def free_name(text: str) -> str:
    """A safe name that is not reserved.

    >>> free_name("WN30")
    'user-wn30'
    """
    name = safe_name(text)
    return f"user-{name}" if name in RESERVED else name


@lru_cache(1024)
def safe_language(code: str) -> str:
    """A BCP 47 tag, or `und`. Every variety of Persian is `fa`, and of English `en`.

    >>> [safe_language(code) for code in ("fas", "pes", "fa_IR", "EN-us", "pt-br", "x y>")]
    ['fa', 'fa', 'fa', 'en', 'pt-BR', 'und']
    """
    if code in ("en", "fa"):
        return code
    from langcodes import standardize_tag

    try:
        tag = standardize_tag(code.strip(), macro=True)
    except ValueError:
        return "und"
    if not re.fullmatch(r"[a-z]{2,8}(-[A-Za-z0-9]{1,8})*", tag):
        return "und"
    return tag[:2] if re.fullmatch(r"(en|fa)(-[A-Z]{2}|-Arab.*)?", tag) else tag


@lru_cache(1024)
def safe_relation(name: str) -> str:
    """A relation's name in snake case; empty if it has no letters.

    >>> safe_relation(" Is-Part of> ")
    'is_part_of'
    """
    return re.sub(r"[\W_]+", "_", _plain(name))[:MAX_NAME_LENGTH].strip("_")


def ili_id(text: str) -> str:
    """Empty for `in`, which proposes a new concept, and for anything else that is no ILI id."""
    return text if _ILI_ID.fullmatch(text) else ""


def rename(source: Source, name: str) -> None:
    """Give a source another name than its reader did, and its lexicons and their ids with it."""
    old, source.name = source.name, name
    # `make_safe` renames the lexicons of a source whose own name was only reserved.
    if name != free_name(old):
        names = {}
        for lexicon in (lexicon.info.name for lexicon in source.lexicons):
            if lexicon == old or lexicon.startswith(f"{old}-"):
                names[lexicon] = name + lexicon.removeprefix(old)
            else:
                names[lexicon] = f"{name}-{lexicon}"
        _rename_lexicons(source, names)


def make_safe(source: Source) -> None:
    """Mend whatever in a user's source could break an IRI or pass for another source's name."""
    names = (lexicon.info.name for lexicon in source.lexicons)
    _rename_lexicons(source, {name: free_name(name) for name in names if not _is_safe(name)})
    for lexicon in source.lexicons:
        lexicon.info.lang = safe_language(lexicon.info.lang)
        for synset in lexicon.synsets:
            if synset.pos not in PARTS_OF_SPEECH:
                synset.pos = "a" if synset.pos == "s" else "u"
            synset.ili = ili_id(synset.ili)
            if synset.glosses:
                synset.glosses = tuple((safe_language(lang), text) for lang, text in synset.glosses)
            for sense in synset.senses:
                sense.count = min(max(sense.count, 0), _MAX_COUNT)
        lexicon.inflections = [item for item in lexicon.inflections if item.pos in PARTS_OF_SPEECH]
    for relation in source.relations:
        relation.type = safe_relation(relation.type) or "other"


def _is_safe(name: str) -> bool:
    """Lexicons may keep their capitals, since they name no folder."""
    return name.lower() not in RESERVED and bool(re.fullmatch(r"\w[\w.-]*", name))


def _rename_lexicons(source: Source, names: Mapping[str, str]) -> None:
    """Also makes every id start with its lexicon's name."""
    ids = {}
    for lexicon in source.lexicons:
        old = f"{lexicon.info.name}-"
        lexicon.info = replace(lexicon.info, name=names.get(lexicon.info.name, lexicon.info.name))
        new = f"{lexicon.info.name}-"
        for synset in lexicon.synsets:
            if new != old or not synset.id.startswith(new):
                ids[synset.id] = synset.id = new + synset.id.removeprefix(old)
    if ids:
        edges: list[Relation | Link] = [*source.relations, *source.links]
        for edge in edges:
            edge.source, edge.target = ids.get(edge.source, edge.source), ids.get(edge.target, edge.target)
        for addition in source.additions:
            addition.synset = ids.get(addition.synset, addition.synset)
        source.redirects = {old: ids.get(new, new) for old, new in source.redirects.items()}


def _plain(text: str) -> str:
    return normalize(unicodedata.normalize("NFKC", text)).lower()
