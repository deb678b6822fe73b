"""Turn the ways in which tables refer to synsets into names that the compiler knows."""

import re
from collections.abc import Iterable, Sequence

from kb.errors import SourceError
from kb.model import Source
from kb.sense_numbers import sense_number
from kb.store.names import ili_id
from loaders import offsets

_SENSE_KEY = re.compile(r"[^\s%]+%[1-5]:\d\d:\d\d\S*")
_WHOLE_ID = re.compile(
    r"(?:farsnet|wn30|fa)-[^\s\d]*\d\S*|[^\W\d][\w.-]*-(?:\d{3,}|\d+-[a-z]|[0-9a-f]{12}(?:\.\d+)?)"
)
_ILI_PREFIX = re.compile(r"^(ili:|https?://[\w./]+/ili/)")


def is_wordnet(cell: str) -> bool:
    """Whether a cell is an offset with its part of speech, a sense key, an ILI id or NLTK's name."""
    name = _ILI_PREFIX.sub("", cell)
    if "." in name and sense_number(name):
        return True
    return bool(_SENSE_KEY.fullmatch(name) or ili_id(name) or (len(name) > 4 and offsets.parse(name)))


def is_reference(cell: str) -> bool:
    return is_wordnet(cell) or bool(_WHOLE_ID.fullmatch(cell))


class References:
    """The synsets that a file's cells name. The version of its offsets is settled from all of them."""

    def __init__(self, source: Source, cells: Sequence[tuple[str, str]], version: str = "") -> None:
        """`cells` are (text, part of speech or nothing). `version` is what the header says, if anything."""
        self._source = source
        self._keys = offsets.numbered_keys({name for cell, _ in cells if (name := sense_number(cell))})
        plain = {x[0] for cell, pos in cells if (x := offsets.parse(cell, pos)) and not x[1]}
        self._version, self._targets = "", dict[str, list[str]]()
        if plain:
            self._version, self._targets = offsets.resolve(plain, version)
            source.notes += (("offsets", f"WordNet {self._version}"),)
            other = offsets.in_version(plain, "3.1") if self._version == "3.0" and not version else {}
            if other and len(other) == len(self._targets) and other != self._targets:
                raise SourceError(
                    "its offsets fit WordNet 3.0 and 3.1 alike, with different meanings. "
                    "Head their column `wn30` or `wn31`."
                )

    def names(self, where: str, cell: str, pos: str = "") -> list[str]:
        """Usually one name; two for synsets that WordNet 3.1 merged; none for a cell that is reported."""
        names = [_ILI_PREFIX.sub("", cell)]
        if found := offsets.parse(cell, pos):
            offset, version = found
            names = (offsets.in_version([offset], version) if version else self._targets).get(offset, [])
            if not names:
                self._source.skipped.append(offsets.unmatched(where, offset, version or self._version))
        elif self._keys and (numbered := sense_number(cell)):
            names = [self._keys.get(numbered) or cell]
        for name in names:
            self._source.places.setdefault(name, where)
        return names


def stated_version(header: Iterable[str]) -> str:
    """The WordNet version that a header names.

    >>> stated_version(["farsnet 3.0", "WordNet 3.1 offset"]), stated_version(["id", "offset"])
    ('3.1', '')
    """
    found = re.search(r"(?:wn|wordnet|offset)[ _(-]*3\.?([01])", "\t".join(header).lower())
    return f"3.{found[1]}" if found else ""
