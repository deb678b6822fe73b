"""What the edits of glossaries change in a look-up: the pairs saved for a word, and the senses that go."""

from __future__ import annotations

from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from kb.model import pos_code
from kb.store.reader import Store
from kb.text.normalize import fold, guess_lang
from kb.translate.glossaries.loaded import bare_term, entry_pairs, loaded_glossaries
from kb.translate.glossaries.pairs import SavedPair
from kb.translate.glossaries.saved import Saved

if TYPE_CHECKING:
    from kb.words import Word, WordSense


def apply_edits(
    store: Store,
    glossaries: dict[str, Saved],
    word: Word,
    pos: str | None,
    lang: str | None,
    lexicon: str | None,
) -> None:
    """`word` is what the generation has. The filters are those that it was looked up with."""
    keys = [fold(lemma) for lemma in {word.word: None} | {sense.lemma: None for sense in word.senses}]
    if not word.senses and (parts := word.word.split()):
        from kb.translate.glossaries.terminology import possible_lemmas

        keys += possible_lemmas(store, parts, guess_lang(word.word))
    found = {}
    for name, key, side in product(sorted(glossaries), keys, ("en", "fa")):
        for pair in glossaries[name].terms.get((side, key), ()):
            own = store.derived(loaded_glossaries).get(name, {}).get(side)
            is_chosen = {lang, lexicon} <= {None, "", side, own.name if own else None}
            if is_chosen and (not pos or pair.pos in (None, pos_code(pos))):
                found[name, pair.id] = SavedPair(**asdict(pair), glossary=name)
    word.senses, word.saved = _standing(store, glossaries, word.senses), [*found.values()]


def _standing(store: Store, glossaries: dict[str, Saved], senses: list[WordSense]) -> list[WordSense]:
    """Without the words and equivalents of a file whose pairs were all deleted or saved anew."""
    if store.derived(loaded_glossaries).keys().isdisjoint(glossaries):
        return senses
    stands = partial(still_stands, store, glossaries)
    return [
        replace(
            x,
            lemmas=[lemma for lemma in x.lemmas if stands(x.source, x.synset, {x.lang: lemma})],
            equivalents=[
                y
                for y in x.equivalents
                if stands(y.source, y.synset, {y.lang: y.lemma, x.lang: x.lemma}, x.synset)
            ],
        )
        for x in senses
        if stands(x.source, x.synset, {x.lang: x.lemma})
    ]


def still_stands(
    store: Store, glossaries: dict[str, Saved], source: str, synset: str, terms: dict[str, str], via: str = ""
) -> bool:
    """Whether a file's entry still has a pair with these terms, by language, and for the synset `via`."""
    sides = store.derived(loaded_glossaries).get(source) if source in glossaries else None
    if not sides or store.lexicon_of(row := store.require(synset)).source != source:
        return True
    pairs = list(entry_pairs(store, sides, row))
    pairs = [pair for pair in pairs if pair.synset == via] or pairs
    for lang in filter(("en", "fa").__contains__, terms):
        pairs = [pair for pair in pairs if pair.term(lang) == bare_term(terms[lang])] or pairs
    return not pairs or any(pair.id not in glossaries[source].pairs for pair in pairs)
