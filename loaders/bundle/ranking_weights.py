"""Fit data/translation/weights.json on TICO-19, which is held out from all that is counted.

Each group of documents is ranked with translation frequencies from the other groups and from Tatoeba.
The Persian counts lack TICO-19 anyway, and the English ones are made anew without it.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from kb.corpus.mixture import Member
from kb.corpus.stored import BUNDLED
from kb.resources import data_path
from kb.text.normalize import fold
from kb.translate import combined
from kb.translate.counts import Counts, write_tally
from kb.translate.draft import Setting
from kb.translate.parallel import Frequencies
from kb.translate.ranking import choose_setting, make_draft
from loaders.bundle.english_counts import count_english
from loaders.bundle.frequencies import (
    FILE,
    Side,
    align,
    compounds,
    open_bundled,
    read_sides,
    shippable,
    tally,
)
from loaders.evaluation.parallel import Pair

#: What picks the neighbours and shortlists in the first of two rounds.
_START = {"sense.weighted": 1.0, "frequency.rate": 0.25, "parallel-text.share": 1.0}
#: These are set, for want of users' own text to fit on: a few uses there outweigh the lexicon's order.
_SET = {"field.keyness": 0.8, "parallel-text.own-count": 1.5, "parallel-text.own-share": 3.0}
#: This is set too: text on one subject seldom shows a word in its rarer senses.
_SET |= {"sense.ruled-out": 1.2}
_PENALTY = 3.0
#: A word that occurs n times weighs n ** (1 - this) in all, so that the text's subject does not decide.
_DAMPING = 0.6


class Example(NamedTuple):
    lemma: str
    features: dict[str, NDArray[np.float32]]
    #: Which of the options the translator used.
    used: list[bool]


def examples(setting: Setting, text: str, translation: Side) -> Iterator[Example]:
    for chain in make_draft(setting, text, "default").chains:
        for (unit, *_), (_, _, measured) in zip(chain, combined.measure(setting, chain), strict=True):
            # A translator may turn a verb into a noun, which tells nothing about the choice of a verb.
            used = [o.key in translation.held and o.pos == unit.pos for o in unit.options]
            if any(used) and not all(used):
                features = {
                    f"{signal}.{name}": np.array(values, np.float32)
                    for signal, features in measured.items()
                    for name, values in features.items()
                }
                yield Example(fold(unit.term.lemma), features, used)


def fit(found: Sequence[Example]) -> dict[str, float]:
    """Conditional logistic regression: the weights under which the options used are likeliest."""
    names = sorted({name for example in found for name in example.features} - _SET.keys())
    sizes = np.array([len(example.used) for example in found])
    matrix = np.column_stack(
        [np.concatenate([x.features.get(name, np.zeros(len(x.used))) for x in found]) for name in names]
    )
    used, starts = np.concatenate([example.used for example in found]), np.cumsum(sizes) - sizes
    times = Counter(example.lemma for example in found)
    importance = np.array([times[example.lemma] ** -_DAMPING for example in found])

    fixed = sum(
        weight * np.concatenate([x.features.get(name, np.zeros(len(x.used))) for x in found])
        for name, weight in _SET.items()
    )

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ weights + fixed
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        whole, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * used, starts) + 1e-300
        slopes = odds * ((importance / whole).repeat(sizes) - used * (importance / right).repeat(sizes))
        penalty = _PENALTY * weights
        return importance @ np.log(whole / right) + penalty @ weights / 2, slopes @ matrix + penalty

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(3).tolist(), strict=True)) | _SET


def fit_direction(
    setting: Setting, pairs: Sequence[Pair], sides: Sequence[dict[str, Side]]
) -> dict[str, float]:
    source, target, groups = setting.source, setting.target, [pair.doc.partition("_")[0] for pair in pairs]
    links, weights = list(align(setting.store, sides, source)), _START
    terms = compounds(setting.store)
    for stride in 12, 1:
        found: list[Example] = []
        for group in sorted(set(groups) - {""}):
            others = (link for name, own in zip(groups, links, strict=True) if name != group for link in own)
            held_out = setting._replace(frequencies=Frequencies(tally(others) + terms), weights=weights)
            for at in [at for at, name in enumerate(groups) if name == group][::stride]:
                found += examples(held_out, getattr(pairs[at], source), sides[at][target])
        weights = fit(found)
    click.echo(f"{source} to {target}: {len(found):,} words")
    return weights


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
