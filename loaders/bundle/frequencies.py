"""Compute data/translation/frequencies.tsv from parallel text that may be shipped: TICO-19 and Tatoeba."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from kb import KnowledgeBase
from kb.model import POS_CODES
from kb.resources import data_path
from kb.store.reader import Store
from kb.text.analysis import Term, analyze, analyze_words
from kb.text.analyzer import Analyzer
from kb.text.function_words import word_class
from kb.text.normalize import fold, guess_lang
from kb.text.tokens import tokenize
from kb.translate.equivalents import Equivalents
from kb.translate.options import MIN_UNLISTED
from kb.translate.parallel import TABLE, Rendering
from loaders.evaluation.parallel import Pair, read_parallel

#: Two words that no lexicon links are taken for a translation if their Dice coefficient reaches this.
_MIN_DICE = 0.4
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OTHER = {"en": "fa", "fa": "en"}


class Side(NamedTuple):
    """One sentence of a pair."""

    terms: list[Term]
    #: The folded lemmas that it may hold, each with the number of its term.
    held: dict[str, int]


class Link(NamedTuple):
    lang: str
    key: str
    pos: str
    #: Empty for a word that was left unaligned.
    lemma: str
    listed: bool


def read_side(store: Store, text: str, lang: str) -> Side:
    terms = [
        term
        for term in analyze(store, text, lang).tokens
        if not term.stop and term.pos != "x" and guess_lang(term.text) == lang
    ]
    held: dict[str, int] = {}
    for at, term in enumerate(terms):
        # The parts of a compound verb say nothing by themselves.
        is_split = " " in term.text and term.pos != "v"
        words = analyze_words(store, term.text, tokenize(term.text)) if is_split else []
        for word in term, *words:
            if not word.stop:
                held |= dict.fromkeys([fold(word.lemma), *(r.key for r in word.readings[:2])], at)
    return Side(terms, held)


def align(store: Store, pairs: Sequence[dict[str, Side]], lang: str) -> Iterator[list[Link]]:
    """For each pair, a link for each term in `lang`: one to one, the lexicon's pairs first, then by Dice."""
    sides = [(pair[lang], pair[OTHER[lang]]) for pair in pairs]
    keys = [{fold(term.lemma) for term in source.terms} for source, _ in sides]
    sources = Counter(key for sentence in keys for key in sentence)
    targets = Counter(key for _, target in sides for key in target.held)
    both = Counter(
        (x, y) for own, (_, other) in zip(keys, sides, strict=True) for x in own for y in other.held
    )
    equivalents, lexicons = store.derived(Equivalents), frozenset(store.select_lexicons(OTHER[lang]))

    for source, target in sides:
        offers = []
        for at, term in enumerate(source.terms):
            pos = POS_CODES.index(term.pos)
            senses = (x for reading in term.readings for x in reading.senses if store.sense_pos[x] == pos)
            listed = {x.key: x.lemma for sense in senses for x in equivalents.of(sense, lexicons)}
            key = fold(term.lemma)
            # A name or a phrase often meets only a part of its translation, or its bearer's title.
            is_plain = term.text == term.text.lower() and (lang == "fa" or " " not in term.text)
            for other, place in target.held.items():
                dice = 2 * both[key, other] / (sources[key] + targets[other])
                is_whole = other == fold(target.terms[place].lemma)
                kinds = {term.pos, target.terms[place].pos}
                is_alike = len(kinds) == 1 or ("v" not in kinds and not kinds.isdisjoint("ur"))
                if other in listed:
                    offers.append((True, dice + is_whole, at, place, listed[other]))
                elif (
                    is_plain
                    and is_whole
                    and is_alike
                    and dice >= _MIN_DICE
                    and both[key, other] >= MIN_UNLISTED
                ):
                    offers.append((False, dice, at, place, target.terms[place].lemma))
        links = [Link(lang, fold(term.lemma), term.pos, "", False) for term in source.terms]
        taken = set()
        for is_listed, _, at, place, lemma in sorted(offers, reverse=True):
            # The lexicon may link several words to the parts of one term, and a word may be repeated.
            if not links[at].lemma and (is_listed or place not in taken):
                links[at] = links[at]._replace(lemma=lemma, listed=is_listed)
                taken.add(place)
        yield links


def tally(links: Iterable[Link]) -> list[Rendering]:
    """A pair that no lexicon lists is kept only if it is usual for its word."""
    counts = Counter(links)
    totals: Counter[tuple[str, str, str]] = Counter()
    for link, times in counts.items():
        totals[link[:3]] += times
    return sorted(
        Rendering(*link[:4], times)
        for link, times in counts.items()
        if link.lemma and (link.listed or times >= max(MIN_UNLISTED, totals[link[:3]] / 4))
    )


def compounds(store: Store) -> list[Rendering]:
    """How the multiword nouns of the bundled lexicons render their heads and their modifiers."""
    equivalents, analyzer = store.derived(Equivalents), store.derived(Analyzer)
    lexicons = {lang: frozenset(store.select_lexicons(lang)) for lang in OTHER}
    found: Counter[tuple[str, str, str, str]] = Counter()
    for row in range(len(store)):
        lang, record = store.lexicon_of(row).lang, store.record(row)
        terms = [sense.lemma.split() for sense in record.senses if " " in sense.lemma and record.pos == "n"]
        listings = equivalents.of(store.first_sense[row], lexicons[OTHER[lang]]) if terms else []
        words = [word for listing in listings for word in listing.lemma.split() if " " in listing.lemma]
        held = {reading.key for word in words for reading in analyzer.readings(word)}
        links = set()
        for term in terms if held else ():
            head = 0 if lang == "fa" else term.index("of") - 1 if "of" in term else len(term) - 1
            for at, word in enumerate(term):
                senses = [] if word_class(fold(word)) else analyzer.senses(word)
                listed = {x.key: x.lemma for s in senses for x in equivalents.of(s, lexicons[OTHER[lang]])}
                key, role = fold(analyzer.lemma(word)), "head" if at == head else "modifier"
                links |= {(lang, key, role, listed[other]) for other in held & listed.keys()}
        found.update(links)
    return sorted(Rendering(*link, times) for link, times in found.items())


def read_sides(store: Store, pairs: Iterable[Pair]) -> list[dict[str, Side]]:
    return [{"en": read_side(store, pair.en, "en"), "fa": read_side(store, pair.fa, "fa")} for pair in pairs]


def open_bundled() -> KnowledgeBase:
    lexicon = KnowledgeBase.open()
    if len(lexicon.info().sources) > 2:
        raise click.UsageError("What ships must not depend on added sources. Point VAZHEH_KB elsewhere.")
    return lexicon


def shippable(files: Iterable[Path]) -> list[Pair]:
    if evaluation := [file.name for file in files if "flores" in file.name.lower()]:
        raise click.UsageError(f"{evaluation[0]} is for evaluation; nothing shipped is computed from it.")
    return list(dict.fromkeys(pair for file in sorted(files) for pair in read_parallel(file)))


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=FILE)
def main(files: tuple[Path, ...]) -> None:
    with open_bundled() as lexicon:
        sides = read_sides(lexicon.store, shippable(files))
        rows = tally(link for lang in OTHER for links in align(lexicon.store, sides, lang) for link in links)
        rows += compounds(lexicon.store)
    lines = ("\t".join(map(str, row)) + "\n" for row in (Rendering._fields, *rows))
    data_path(TABLE).write_text("".join(lines), "utf-8")
    click.echo(f"{len(sides):,} sentence pairs, {len(rows):,} pairs of lemmas")


if __name__ == "__main__":
    main()
