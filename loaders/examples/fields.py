"""Make an example of a row's named fields, finding its word where no offsets are given."""

import re

from kb.classify.locate import locate
from kb.classify.records import NewExample
from kb.errors import BadInput
from kb.limits import Limits
from kb.store.reader import Store
from kb.text.normalize import fold
from loaders.tables import without_point, words_of

#: By the names in `COLUMNS`; an empty one is absent.
Fields = dict[str, str]

COLUMNS = ("text", "start", "end", "lemma", "label", "origin")
_OTHER_NAMES = {
    "text": "sentence context example متن جمله مثال",
    "start": "begin startoffset offset from آغاز شروع",
    "end": "endoffset to پایان",
    "lemma": "word target targetword واژه کلمه لغت",
    "label": "sense senseid synset synsetid class answer meaning برچسب معنی معنا",
    "origin": "خاستگاه",
}
_FIELDS = {fold(name): field for field, names in _OTHER_NAMES.items() for name in (field, *names.split())}
_NOT_NUMBER = re.compile(r"\D|.{13}")


def find_fields(names: list[str]) -> dict[str, int]:
    """The place of each field among the names of columns. A field's own name beats its other ones."""
    keys = [fold("".join(words_of(name))) for name in names]
    found = {_FIELDS[key]: at for at, key in reversed(list(enumerate(keys))) if key in _FIELDS}
    return found | {field: keys.index(field) for field in COLUMNS if field in keys}


def to_example(store: Store, limits: Limits, fields: Fields) -> NewExample:
    text, lemma = fields.get("text", ""), fields["lemma"]
    if not text:
        raise BadInput("it has no text")
    if "start" in fields or "end" in fields:
        start, end = (_offset(name, fields) for name in ("start", "end"))
    else:
        limits.check("max_text_length", len(text), "A text's length")
        found = locate(store, text, lemma)
        if len(found) > 1:
            raise BadInput(f"its word occurs {len(found)} times. Put [[ ]] around the one that is meant")
        text, start, end = found[0].text, found[0].start, found[0].end
    return NewExample(text, start, end, label=fields.get("label", ""), lemma=lemma, origin=fields["origin"])


def _offset(name: str, fields: Fields) -> int:
    number = without_point(fields.get(name, "").strip())
    if not number or _NOT_NUMBER.search(number):
        raise BadInput(f"its {name} must be a whole number from 0, not {number[:50]!r}")
    return int(number)
