"""Write text into XML, where it stays text."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import BinaryIO

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

#: XML cannot hold these, even as references.
ILLEGAL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPECIAL = re.compile('[&<>"\0-\x1f\ufffe\uffff]')
_REFERENCES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    "\t": "&#9;",
    "\n": "&#10;",
    "\r": "&#13;",
}


def escape(text: str) -> str:
    """For content and for attribute values alike.

    >>> escape('a<"\\n')
    'a&lt;&quot;&#10;'
    """
    return _SPECIAL.sub(_reference, text)


def _reference(sign: re.Match[str]) -> str:
    return _REFERENCES.get(sign[0], " ")


def optional(values: dict[str, str]) -> str:
    """The attributes that have a value, each after a space."""
    return "".join([f' {name}="{escape(value)}"' for name, value in values.items() if value])


def write_text(file: BinaryIO, pieces: Iterable[str]) -> None:
    pieces = iter(pieces)
    while batch := list(islice(pieces, 2000)):
        file.write("".join(batch).encode())
