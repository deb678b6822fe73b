"""The Open Multilingual Wordnet's tab files: `02084071-n <tab> fas:lemma <tab> سگ`."""

import re
from collections.abc import Iterator
from pathlib import Path

from kb.errors import SourceError
from kb.model import Lexicon, LexiconInfo, Link, Skipped, Source, Synset
from kb.store.names import safe_language, safe_name
from kb.text.normalize import guess_lang
from loaders import offsets
from loaders.lemmas import add_sense, make_sense, tidy
from loaders.text import head, read_text

DESCRIPTION = "OMW tab"

_ROW = re.compile(r"^\s*\d{8}-[nvars]\t(\w+:)?(lemma|def|exe)\b", re.MULTILINE)
_TYPE = re.compile(r"(?:([\w-]+):)??(lemma|def|exe)(?::(.+))?")


def matches(path: Path) -> bool:
    return bool(_ROW.search(head(path)))


def read(path: Path) -> Source:
    source = Source(safe_name(path.stem), "omw-tab")
    lines = read_text(path).split("\n")
    if lines[-1].strip() and not lines[-1].startswith("#") and len(lines[-1].strip().split("\t")) < 3:
        raise SourceError(f"line {len(lines)} breaks off, so the file is truncated")
    header = next((line[1:] for line in lines if line.startswith("#") and "\t" in line), "")
    label, code, url, license, *_ = [*map(str.strip, header.split("\t")), "", "", ""]
    rows = list(_rows(lines, source))
    version, targets = offsets.resolve({row[1] for row in rows})
    source.notes = (("offsets", f"WordNet {version}"),)
    default = safe_language(code) if code else guess_lang(" ".join(row[-1] for row in rows[:200]))

    languages: dict[str, dict[str, Synset]] = {}
    for number, offset, language, kind, detail, text in rows:
        if offset not in targets:
            source.skipped.append(Skipped(f"line {number}", offsets.unmatched(offset, version)))
            continue
        lang = safe_language(language) if language else default
        synsets = languages.setdefault(lang, {})
        synset = synsets.get(offset) or synsets.setdefault(offset, Synset("", offset[-1], []))
        if detail:
            synset.notes += ((detail, tidy(text, lang)),)
        elif kind == "lemma":
            if text not in ("GAP!", "PSEUDOGAP!"):
                add_sense(synset.senses, make_sense(text.replace("_", " "), lang))
        elif kind == "def":
            synset.definition = "; ".join(filter(None, (synset.definition, tidy(text, lang))))
        else:
            synset.examples += (tidy(text, lang),)

    if not languages:
        raise SourceError("none of its offsets is in WordNet 3.0 or 3.1")
    for lang, synsets in languages.items():
        name = source.name if len(languages) == 1 else f"{source.name}-{lang}"
        for offset, synset in synsets.items():
            synset.id = f"{name}-{offset}"
            source.links += [Link(synset.id, target) for target in targets[offset]]
        info = LexiconInfo(name, lang, label or path.stem, license=license, url=url)
        source.lexicons.append(Lexicon(info, list(synsets.values())))
    return source


def _rows(lines: list[str], source: Source) -> Iterator[tuple[int, str, str, str, str, str]]:
    """Line number, offset, language, type, subtype and text."""
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if cells == [""] or cells[0].startswith("#"):
            continue
        kind = _TYPE.fullmatch(cells[1]) if len(cells) > 2 else None
        if kind and re.fullmatch(r"\d{8}-[nvars]", cells[0]):
            # Definitions and examples are numbered; after a lemma there may be its count or pronunciation.
            text = cells[2] if kind[2] == "lemma" else cells[-1]
            yield number, cells[0].replace("s", "a"), kind[1] or "", kind[2], kind[3] or "", text
        else:
            source.skipped.append(
                Skipped(f"line {number}", "expected an offset, then lemma, def or exe, then a text")
            )
