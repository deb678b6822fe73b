"""Look up a word: its senses, each with its equivalents in the other languages."""

import msgspec

from kb.classify.records import ClassifierSummary
from kb.classify.registry import Registry, of_word
from kb.errors import BadInput
from kb.graph.transfer import linked
from kb.headwords import Headwords
from kb.model import BUNDLED, PERSIAN_WORDNET, POS_CODES, LinkType, Notes, pos_code
from kb.store.reader import Store, canonical_name
from kb.text.normalize import guess_lang, normalize
from kb.translate.glossaries.pairs import SavedPair
from kb.translate.glossaries.saved import saved_glossaries


class Equivalent(msgspec.Struct, omit_defaults=True, gc=False):
    lemma: str
    synset: str
    lang: str
    #: The source of the lemma.
    source: str
    link: LinkType
    register: str = ""
    #: The lemma is a paraphrase: the language has no word for this.
    gap: bool = False
    #: A glossary's extra columns, a mapping's type, or the evidence for an inferred link.
    notes: Notes = ()


class WordSense(msgspec.Struct, gc=False):
    synset: str
    lexicon: str
    source: str
    model_written: bool
    lang: str
    pos: str
    lemma: str
    lemmas: list[str]
    definition: str
    examples: tuple[str, ...]
    sense_key: str | None
    count: int
    register: str | None
    pronunciation: str | None
    equivalents: list[Equivalent]
    #: A glossary's extra columns.
    notes: Notes = ()


class Word(msgspec.Struct):
    word: str
    lang: str
    senses: list[WordSense]
    #: Filled only when there are no senses and no saved pairs.
    suggestions: list[str]
    classifiers: list[ClassifierSummary] = []
    #: The pairs saved in glossaries for the word or its lemmas.
    saved: list[SavedPair] = []


def find_senses(
    store: Store, word: str, pos: str | None = None, lang: str | None = None, lexicon: str | None = None
) -> list[int]:
    """The senses of a word in any inflection, or the one that a sense key names; best first."""
    try:
        senses = store.derived(Headwords).senses(word) or _named_senses(store, word)
    except UnicodeEncodeError:
        raise BadInput(f"{word!a} is not valid Unicode") from None
    if pos:
        code, sense_pos = POS_CODES.index(pos_code(pos)), store.sense_pos
        senses = [sense for sense in senses if sense_pos[sense] == code]
    if lang or lexicon:
        chosen = _lexicons(store, lang, lexicon)
        senses = [sense for sense in senses if store.synset_lexicon[store.sense_synset[sense]] in chosen]
    if lexicon and lexicon not in BUNDLED:
        return store.in_own_order(senses, normalize(word))
    return senses


def _named_senses(store: Store, name: str) -> list[int]:
    row = store.row(name)
    if row is None:
        return []
    senses = range(store.first_sense[row], store.first_sense[row + 1])
    if "%" in name:
        return [sense for sense in senses if canonical_name(store.sense(sense).key) == canonical_name(name)][
            :1
        ]
    return list(senses[:1])


def _lexicons(store: Store, lang: str | None, lexicon: str | None) -> set[int]:
    chosen = store.select_lexicons(lang) if lang else set(range(len(store.lexicons)))
    if not lexicon:
        return chosen
    number = store.lexicon_named(lexicon)
    return chosen & {number, store.lexicon_named(store.lexicons[number].copy_of or lexicon)}


def look_up(
    store: Store,
    word: str,
    pos: str | None = None,
    lang: str | None = None,
    lexicon: str | None = None,
    *,
    suggesting: bool = True,
) -> Word:
    by_synset: dict[int, int] = {}
    for sense in find_senses(store, word, pos, lang, lexicon):
        by_synset.setdefault(store.sense_synset[sense], sense)
    senses = [_word_sense(store, row, sense) for row, sense in by_synset.items()]
    found = Word(word, senses[0].lang if senses else lang or guess_lang(word), senses, [])
    listing = (registry := store.derived(Registry)).listing()
    found.classifiers = of_word(store, listing, word, [*by_synset.values()])
    if listing.revision and (glossaries := saved_glossaries(store, registry.edits, listing.revision)):
        from kb.translate.glossaries.lookups import apply_edits

        apply_edits(store, glossaries, found, pos, lang, lexicon)
    if suggesting and not found.senses and not found.saved:
        from kb.text.suggest import suggest

        found.suggestions = suggest(store, word, _lexicons(store, lang, lexicon))
    return found


def _word_sense(store: Store, row: int, number: int) -> WordSense:
    record, lexicon = store.read(row), store.lexicon_of(row)
    sense = record.senses[number - store.first_sense[row]]
    return WordSense(
        record.id,
        lexicon.name,
        sense.source or lexicon.source,
        lexicon.model_written and not sense.source,
        lexicon.lang,
        record.pos,
        sense.lemma,
        [other.lemma for other in record.senses],
        record.definition,
        record.examples,
        sense.key or None,
        sense.count,
        sense.register or None,
        sense.pronunciation or None,
        equivalents(store, row),
        record.notes + sense.notes if lexicon.glossary else (),
    )


def equivalents(store: Store, row: int) -> list[Equivalent]:
    """The lemmas of a synset's equivalents in other languages, best first."""
    own, found = store.lexicon_of(row), []
    for link in linked(store, row):
        lexicon = store.lexicon_of(link.row)
        if lexicon.lang != own.lang:
            record = store.read(link.row)
            about_link = store.link_notes(row, link.row) if link.source >= len(BUNDLED) else ()
            for sense in record.senses:
                source = sense.source or lexicon.source
                notes = record.notes + sense.notes + about_link if lexicon.glossary else about_link
                found.append(
                    Equivalent(
                        sense.lemma, record.id, lexicon.lang, source, link.type, sense.register, False, notes
                    )
                )
            if record.paraphrase:
                found.append(
                    Equivalent(
                        record.paraphrase, record.id, lexicon.lang, lexicon.source, link.type, gap=True
                    )
                )
    if not found and own.name == PERSIAN_WORDNET and (name := english_name(store, row)):
        found.append(Equivalent(name, store.id(row), "en", own.source, "close", gap=True))
    return found


def english_name(store: Store, row: int) -> str:
    """What the Persian wordnet calls a concept that WordNet lacks."""
    is_own = store.lexicon_of(row).name == PERSIAN_WORDNET
    return dict(store.record(row).notes).get("english", "") if is_own else ""
