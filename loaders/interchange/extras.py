"""What an export writes as JSON where its format has no field, so that reading it back loses nothing."""

import msgspec

from kb.model import LinkType, Notes, Sense, Synset


class Extras(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    register: str = ""
    spelling: str = ""
    variants: tuple[str, ...] = ()
    #: The source that added the sense to this lexicon.
    source: str = ""
    paraphrase: str = ""
    notes: Notes = ()
    #: (type, target, notes) for the links that have notes, or that no ILI id implies.
    links: tuple[tuple[LinkType, str, Notes], ...] = ()
    #: (type, target, lemma, target's lemma) for the relations that lead out of the lexicon.
    relations: tuple[tuple[str, str, str, str], ...] = ()

    def dumps(self) -> str:
        text = msgspec.json.encode(self).decode()
        return "" if text == "{}" else text

    def restore_sense(self, sense: Sense) -> None:
        sense.register, sense.variants, sense.notes = self.register, self.variants, self.notes
        sense.spelling = self.spelling or sense.spelling

    def restore_synset(self, synset: Synset) -> None:
        synset.paraphrase, synset.notes = self.paraphrase, self.notes


_decode = msgspec.json.Decoder(Extras).decode


def sense_extras(sense: Sense) -> Extras:
    return Extras(sense.register, sense.spelling, sense.variants, sense.source, notes=sense.notes)


def parse_extras(text: str) -> Extras | None:
    """None for a note that someone else wrote."""
    try:
        return _decode(text) if text.startswith("{") else None
    except msgspec.DecodeError:
        return None
