"""The pairs of the glossary files in a generation, with what they say must not be used."""

import re
from collections.abc import Iterator

from kb.model import LINK_TYPES, Notes, Sense, Synset
from kb.store.reader import Store, StoredLexicon
from kb.text.normalize import fold, guess_lang
from kb.text.parse import senses_under
from kb.translate.glossaries.pairs import GlossaryPair, Side

#: These match folded text, in which Persian has no spaces.
_BAN = re.compile(
    r"(?:deprecated|superseded|obsolete|forbidden|prohibited|banned|rejected|blacklisted|avoid"
    r"|not ?recommended|not allowed|(?:do not|don't|never) use|ممنوع|منسوخ|مردود|نادرست|غیرمجاز|استفادهنشود)"
    r"(?: ?terms?| ?translations?| admn sts| en| fa| english| persian|ه)*"
)
_STATUS = re.compile("status|authorization|usage|label|وضعیت")
_YES = ("yes", "y", "true", "x", "1", "بله", "اری", "✓")
_SIDES: dict[tuple[bool, bool], Side] = {(True, False): "en", (False, True): "fa", (True, True): "both"}


def loaded_glossaries(store: Store) -> dict[str, dict[str, StoredLexicon]]:
    """For `store.derived`: each glossary's lexicons by language. A general dictionary is no glossary."""
    dictionaries = {source.name for source in store.sources if source.format.startswith("wiktionary")}
    found: dict[str, dict[str, StoredLexicon]] = {}
    for lexicon in store.lexicons:
        if lexicon.glossary and lexicon.source not in dictionaries:
            found.setdefault(lexicon.source, {})[lexicon.lang] = lexicon
    return {name: sides for name, sides in found.items() if sides.keys() >= {"en", "fa"}}


def all_pairs(store: Store, name: str) -> Iterator[GlossaryPair]:
    if sides := store.derived(loaded_glossaries).get(name):
        for row in sides["en"].rows:
            yield from entry_pairs(store, sides, row)


def pairs_of(store: Store, name: str, lang: str, key: str) -> Iterator[GlossaryPair]:
    """The pairs whose term in `lang` has this folded form, in the file's order."""
    if sides := store.derived(loaded_glossaries).get(name):
        for row in entries_with(store, sides[lang], key):
            yield from (pair for pair in entry_pairs(store, sides, row) if fold(pair.term(lang)) == key)


def entries_with(store: Store, lexicon: StoredLexicon, key: str) -> list[int]:
    rows = {store.sense_synset[sense] for sense in senses_under(store, key)}
    return sorted(row for row in rows if row in lexicon.rows)


def entry_pairs(store: Store, sides: dict[str, StoredLexicon], row: int) -> Iterator[GlossaryPair]:
    links, entry, synsets = store.links, {store.lexicon_of(row).lang: store.record(row)}, []
    for edge in links.of(row):
        lexicon = store.lexicon_of(target := links.target[edge])
        if lexicon in sides.values():
            entry.setdefault(lexicon.lang, store.record(target))
        # An inferred link is a guess, and must not narrow what the file says.
        elif not lexicon.glossary and LINK_TYPES[links.type[edge]] != "inferred":
            synsets.append(store.id(target))
    if len(entry) < 2:
        return
    record = entry["en"]
    pos = None if record.pos == "u" else record.pos
    notes = (text if name.lower() == "note" else f"{name}: {text}" for name, text in record.notes)
    said = [entry["en"].definition, entry["fa"].definition, *notes]
    note, whole = "; ".join(filter(None, said)), _is_banned(record.notes)
    for english, is_bad_english in _terms(entry["en"], "en"):
        for persian, is_bad_persian in _terms(entry["fa"], "fa"):
            side = _SIDES.get((is_bad_english, is_bad_persian))
            if whole and not side:
                # The row does not say which term is at fault. One that another row approves is not.
                at_fault = (
                    not _is_approved(store, sides["en"], english),
                    not _is_approved(store, sides["fa"], persian),
                )
                side = _SIDES.get(at_fault, "both")
            for synset in synsets or [""]:
                yield GlossaryPair(english, persian, pos, synset or None, side, note)


def _terms(record: Synset, lang: str) -> Iterator[tuple[str, bool]]:
    """Each term, and whether it is forbidden. A column headed "forbidden" or the like lists more."""
    for sense in record.senses:
        yield bare_term(sense.lemma), is_forbidden(sense)
    for name, text in record.notes:
        if _BAN.fullmatch(fold(name)) and fold(text) not in (*_YES, "no", "n", "false", "0", "خیر", "نه"):
            terms = (term.strip() for term in re.split("[;؛,،|\n]", text))
            yield from ((term, True) for term in terms if fold(term) and guess_lang(term) == lang)


def bare_term(lemma: str) -> str:
    """Without a label that forbids it.

    >>> bare_term("lorry (deprecated)"), bare_term("bank (of a river)")
    ('lorry', 'bank (of a river)')
    """
    label = re.fullmatch(r"(.+?) ?\((.+)\)", lemma)
    return label[1] if label and _BAN.fullmatch(fold(label[2])) else lemma


def without_bans(notes: Notes) -> Notes:
    """The notes that forbid nothing."""
    return tuple(note for note in notes if not _is_banned((note,)) and not _BAN.fullmatch(fold(note[0])))


def is_forbidden(sense: Sense) -> bool:
    return bare_term(sense.lemma) != sense.lemma or _is_banned((*sense.notes, ("label", sense.register)))


def _is_banned(notes: Notes) -> bool:
    return any(
        (_STATUS.search(fold(name)) and _BAN.fullmatch(fold(text)))
        or (_BAN.fullmatch(fold(name)) and fold(text) in _YES)
        for name, text in notes
    )


def _is_approved(store: Store, lexicon: StoredLexicon, term: str) -> bool:
    return any(not _is_banned(store.record(row).notes) for row in entries_with(store, lexicon, fold(term)))
