"""What the ids of the English wordnets say. An extension names its base's entries and senses by id alone."""

import re
from collections.abc import Callable

from kb.model import WORDNET
from loaders.interchange.draft import whole_id
from loaders.interchange.names import from_xml_id

#: The ids under which WordNet 3.0 is published as WN-LMF.
_WORDNET_30 = ("omw-en", "omw-en30")
#: The Open Multilingual Wordnet and the Open English WordNet write these signs as `-name-`.
_SIGNS = {
    "apos": "'",
    "ap": "'",
    "sol": "/",
    "sl": "/",
    "ex": "!",
    "cm": ",",
    "cl": ":",
    "cn": ":",
    "pl": "+",
    "lb": "(",
    "rb": ")",
    "": "-",
}
_SIGN = re.compile(f"-({'|'.join(_SIGNS)})-")
_OFFSET = re.compile(r"-(\d{8}-[nvars])$")
_KEY = re.compile(r"__([1-5]\.\d\d\.\d\d\.[^.]*\.\d*)$")
_ENTRY = re.compile(r"([^\d]+)-[nvarstcpxu](?:-\d)?")


def _unescape(text: str) -> str:
    return _SIGN.sub(lambda sign: _SIGNS[sign[1]], text)


def synset_name(lexicon: str, own_id: str) -> str:
    """
    >>> synset_name("omw-en", "omw-en-02084071-n"), synset_name("de", "7")
    ('wn30-02084071-n', 'de-7')
    """
    name = whole_id(lexicon, from_xml_id(own_id))
    return WORDNET + name.removeprefix(lexicon) if lexicon in _WORDNET_30 else name


def resolver(base: str, required: list[str]) -> Callable[[str], str]:
    """Names a synset that a lexicon refers to without holding it, from the lexicons that it builds on."""

    def resolve(own_id: str) -> str:
        owner = next((name for name in required if own_id.lower().startswith(f"{name}-")), base)
        return synset_name(owner, own_id) if owner else ""

    return resolve


def sense_key(lexicon: str, sense_id: str) -> str:
    """
    >>> sense_key("oewn", "oewn--ap-hood__1.15.00.."), sense_key("de", "de-1")
    ("'hood%1:15:00::", '')
    """
    found = _KEY.search(sense_id) if "__" in sense_id else None
    if not found:
        return ""
    lemma = sense_id[: found.start()].removeprefix(f"{lexicon}-")
    return _unescape(f"{lemma}%{found[1].replace('.', ':')}")


def sense_synset(lexicon: str, sense_id: str) -> str:
    """A name for the synset of a sense, where its id holds an offset or a sense key."""
    found = _OFFSET.search(sense_id)
    return synset_name(lexicon, found[1]) if found else sense_key(lexicon, sense_id)


def tells_synset(sense_id: str) -> bool:
    """Whether `sense_synset` finds a name, at a fraction of its cost."""
    return bool(_OFFSET.match(sense_id[-11:]) or _KEY.search(sense_id))


def entry_lemma(lexicon: str, entry_id: str) -> str:
    """
    >>> entry_lemma("oewn", "oewn-cat-ap-s_cradle-n"), entry_lemma("de", "w12")
    ("cat's cradle", '')
    """
    found = _ENTRY.fullmatch(from_xml_id(entry_id).removeprefix(f"{lexicon}-"))
    return _unescape(found[1]).replace("_", " ") if found else ""
