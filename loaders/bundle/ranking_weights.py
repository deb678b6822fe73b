"""Fit data/translation/weights.json: for sentences on TICO-19, and for terms on terms.tsv.

Each group of documents or terms is ranked with translation frequencies that were counted without it.
The Persian counts lack TICO-19 anyway, and the English ones are made anew without it.
"""

import json
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from copy import copy
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zlib import crc32

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from kb.corpus.mixture import Member
from kb.corpus.stored import BUNDLED
from kb.resources import data_path
from kb.text.analysis import Analysis, Sentence, analyze_words
from kb.text.normalize import fold
from kb.text.tokens import tokenize
from kb.translate import combined
from kb.translate.counts import Counts, write_tally
from kb.translate.derivation import BROADER
from kb.translate.draft import Setting, Unit, Weights
from kb.translate.parallel import HEAD, MODIFIER, TEXT, Frequencies, write_table
from kb.translate.ranking import choose_setting, make_draft
from kb.translate.units import as_units, find_units
from loaders.bundle.alignment import Side, align, align_term, read_sides, term_words
from loaders.bundle.defaults import FILE, open_bundled
from loaders.bundle.english_counts import count_english
from loaders.bundle.frequencies import all_terms, shippable, tally
from loaders.evaluation.parallel import Pair

#: What picks the neighbours and shortlists in the first of two rounds.
_START = {"sense.weighted": 1.0, "frequency.rate": 0.25, "parallel-text.share": 1.0}
#: These are set, for want of users' own text to fit on: a few uses there outweigh the lexicon's order.
_SET = {"field.keyness": 1.5, "parallel-text.own-count": 1.5, "parallel-text.own-share": 3.0}
#: A translation that has a term has its head too, so it would always seem to use the broader word.
_SET |= {"grammar.broader": -6.0}
#: Texts and terms have no word that stands alone.
_SET |= {"usage.alone": 2.0}
#: Text on one subject seldom shows a word in its rarer senses, or a term that is known.
_SET_FOR_SENTENCES = _SET | {"sense.ruled-out": 0.6, "examples.same-term": 2.5}
#: A held-out term is never among the examples, and is often a lemma, which a request would not split.
_SET_FOR_TERMS = _SET | {"examples.same-term": 3.0, "mutual-information.term": 1.0}
_PENALTY = 3.0
#: A word that occurs n times weighs n ** (1 - this) in all, so that the text's subject does not decide.
_DAMPING = 0.6
_TERM_FOLDS = 6
#: How much less a term than a sentence can bear an equivalent of several words.
_LONGER = 0.6
#: More sentences make the fit slower and no better.
_STRIDE = 2


class Sample(NamedTuple):
    """A text, with the setting that has not seen it."""

    setting: Setting
    units: list[Unit]
    #: The folded lemmas of its translation.
    held: Container[str]


class Example(NamedTuple):
    lemma: str
    features: dict[str, NDArray[np.float32]]
    #: Which of the options the translator used.
    used: list[bool]


def examples(setting: Setting, units: list[Unit], held: Container[str]) -> Iterator[Example]:
    for chain in make_draft(setting, units).chains:
        for (unit, *_), (_, _, measured) in zip(chain, combined.measure(setting, chain), strict=True):
            # A translator may turn a verb into a noun, which tells nothing about the choice of a verb.
            used = [
                o.key in held
                and o.derivation != BROADER
                and (unit.in_term or (o.pos == "v") == (unit.pos == "v"))
                for o in unit.options
            ]
            if any(used) and not all(used):
                features = {
                    f"{signal}.{name}": np.array(values, np.float32)
                    for signal, features in measured.items()
                    for name, values in features.items()
                }
                yield Example(fold(unit.term.lemma), features, used)


def fit(found: Sequence[Example], given: Weights, near: Weights) -> dict[str, float]:
    """Conditional logistic regression: the weights under which the options used are likeliest.

    Those `given` stay as they are, and the others are drawn towards `near`.
    """
    names = sorted({name for example in found for name in example.features} - given.keys())
    sizes = np.array([len(example.used) for example in found])
    used, starts = np.concatenate([example.used for example in found]), np.cumsum(sizes) - sizes
    times = Counter(example.lemma for example in found)
    importance = np.array([times[example.lemma] ** -_DAMPING for example in found])

    def column(name: str) -> NDArray[np.float32]:
        return np.concatenate([x.features.get(name, np.zeros(len(x.used), np.float32)) for x in found])

    matrix = np.column_stack(list(map(column, names))).astype(float)
    fixed = sum(weight * column(name) for name, weight in given.items())
    start = np.array([near.get(name, 0) for name in names])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ weights + fixed
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        whole, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * used, starts) + 1e-300
        slopes = odds * ((importance / whole).repeat(sizes) - used * (importance / right).repeat(sizes))
        away = weights - start
        return importance @ np.log(
            whole / right
        ) + _PENALTY * away @ away / 2, slopes @ matrix + _PENALTY * away

    best = minimize(loss, start, jac=True, method="L-BFGS-B").x
    return {**near, **dict(zip(names, best.round(2).tolist(), strict=True)), **given}


def sentence_examples(
    setting: Setting, pairs: Sequence[Pair], sides: Sequence[dict[str, Side]]
) -> Iterator[Sample]:
    groups = [pair.doc.partition("_")[0] for pair in pairs]
    links = list(align(setting.store, sides, setting.source, TEXT))
    kept = [row for row in setting.frequencies if row.lang == setting.source and row.origin != TEXT]
    for group in sorted(set(groups) - {""}):
        others = (link for name, own in zip(groups, links, strict=True) if name != group for link in own)
        held_out = setting._replace(frequencies=Frequencies(write_table(kept + tally(others))))
        for at in [at for at, name in enumerate(groups) if name == group][::_STRIDE]:
            units = find_units(setting, getattr(pairs[at], setting.source))
            yield Sample(held_out, units, sides[at][setting.target].held)


def term_examples(setting: Setting) -> Iterator[Sample]:
    store, source, terms = setting.store, setting.source, all_terms(setting.store)
    links = {pair: list(align_term(store, pair, source, literal)) for pair, literal in terms.items()}
    kept = [row for row in setting.frequencies if row.lang == source and row.origin not in (HEAD, MODIFIER)]
    folds = {pair: crc32(fold(getattr(pair, source)).encode()) % _TERM_FOLDS for pair in terms}
    for number in range(_TERM_FOLDS):
        others = (link for pair, own in links.items() if folds[pair] != number for link in own)
        held_out = setting._replace(frequencies=Frequencies(write_table(kept + tally(others))))
        for pair in (pair for pair in terms if terms[pair] and folds[pair] == number):
            text, translation = getattr(pair, source), getattr(pair, setting.target)
            words = Sentence(0, len(text), analyze_words(store, text, tokenize(text)))
            found = term_words(store, translation, setting.target)
            held = {fold(x) for word in found for x in (word.lemma, word.text)}
            held |= {
                fold(" ".join(two)) for two in pairwise(translation.split()) if len(found) > len(words.tokens)
            }
            yield Sample(held_out, as_units(setting, text, Analysis(source, [words]), None, {}), held)


def fit_in_rounds(texts: Sequence[Sample], given: Weights, near: Weights) -> dict[str, float]:
    """A first fit, on a sample, picks the neighbours and shortlists for the second."""
    weights = dict(near or _START)
    for stride in 6, 1:
        # A draft fills in its units, so each round takes copies.
        found = [
            example
            for setting, units, held in texts[::stride]
            for example in examples(
                setting._replace(weights=weights, term_weights=weights), list(map(copy, units)), held
            )
        ]
        weights = fit(found, given, near)
    return weights


def fit_direction(
    setting: Setting, pairs: Sequence[Pair], sides: Sequence[dict[str, Side]]
) -> dict[str, dict[str, float]]:
    sentences = fit_in_rounds(list(sentence_examples(setting, pairs, sides)), _SET_FOR_SENTENCES, {})
    # The terms were chosen for being word for word, so they cannot say what a longer equivalent is worth.
    given = _SET_FOR_TERMS | {"lexicon-order.words": sentences["lexicon-order.words"] - _LONGER}
    terms = fit_in_rounds(list(term_examples(setting)), given, sentences)
    click.echo(f"Fitted {len(sentences)} weights twice for {setting.source} to {setting.target}")
    return {"sentences": sentences, "terms": terms}


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--semcor", type=FILE, help="SemCor's archive. Without it, only English to Persian is fitted.")
def main(files: tuple[Path, ...], semcor: Path | None) -> None:
    pairs, path = shippable(files), data_path(combined.WEIGHTS)
    fitted = json.loads(path.read_bytes())
    with open_bundled() as lexicon, TemporaryDirectory() as folder:
        store, edits = lexicon.store, lexicon.edits
        sides = read_sides(store, pairs)
        fitted["fa"] = fit_direction(choose_setting(store, edits, "en", "fa", [BUNDLED], ()), pairs, sides)
        if semcor:
            write_tally(count_english(store, semcor, [x for x in pairs if not x.doc]), Path(folder, "en"))
            setting = choose_setting(store, edits, "fa", "en", [BUNDLED], ())
            counts = Counts(Path(folder, "en"))
            setting.corpus.members, setting.corpus.tokens = [Member(BUNDLED, 1, counts, None)], counts.tokens
            fitted["en"] = fit_direction(setting, pairs, sides)
    path.write_text(json.dumps(fitted, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
