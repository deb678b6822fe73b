"""Make the names in users' files safe to use in IRIs, language tags and folder names."""

import re
import unicodedata
from functools import lru_cache

from kb.text.normalize import normalize

MAX_NAME_LENGTH = 60


def safe_name(text: str) -> str:
    """A name for a source or lexicon: letters, digits, dots and hyphens, in lower case.

    >>> safe_name("../Client A (final)"), safe_name("?")
    ('client-a-final', 'source')
    """
    return re.sub(r"[^\w.]+", "-", _plain(text))[:MAX_NAME_LENGTH].strip("-._") or "source"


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


def _plain(text: str) -> str:
    return normalize(unicodedata.normalize("NFKC", text)).lower()
