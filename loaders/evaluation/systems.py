"""The ways to translate that every figure is given for: baselines, methods, and each signal left out."""

from collections.abc import Sequence
from typing import NamedTuple

from kb import KnowledgeBase
from kb.corpus.stored import BUNDLED
from kb.translate.draft import Ranking, Setting, Unit
from kb.translate.parallel import Frequencies, shipped_renderings
from kb.translate.ranking import METHODS, Draft, Method, choose_setting, make_draft, rank_draft
from kb.translate.signals import NAMES

DEFAULT = "default"


class System(NamedTuple):
    name: str
    setting: Setting
    method: Method


class Output(NamedTuple):
    draft: Draft
    rankings: dict[Unit, Ranking]

    def lemmas_at(self, offset: int) -> list[str]:
        """The candidates of the unit that covers an offset, best first."""
        for unit, ranking in self.rankings.items():
            if any(
                start <= offset < end for start, end in unit.term.parts or [(unit.term.start, unit.term.end)]
            ):
                return [option.lemma for option in ranking.options]
        return []


def systems(
    lexicon: KnowledgeBase, source: str, target: str, signals: bool = True, neural: bool = False
) -> list[System]:
    """All use the bundled lexicons and counts, and no glossary. The last add the user's corpora."""
    store, edits = lexicon.store, lexicon.edits
    bundled = store.lexicons[min(store.select_lexicons(target))].name
    full = choose_setting(store, edits, source, bundled, None, ())
    shipped = choose_setting(store, edits, source, bundled, [BUNDLED], ())
    found = [System(name, shipped, METHODS[name]) for name in ("first-sense", "frequency", "mi", DEFAULT)]
    found += [_without(signal, shipped) for signal in NAMES if signals and signal != "field"]
    found += [System("neural", shipped, METHODS["neural"])] * neural
    if added := [name for name in full.corpus.weights if name not in shipped.corpus.weights]:
        found += [System(f"{name} with {', '.join(added)}", full, METHODS[name]) for name in ("mi", DEFAULT)]
    return found


def _without(signal: str, setting: Setting) -> System:
    """The other weights stay as they are. Without the tagger, senses are in the lexicon's order."""
    name, method = f"{DEFAULT} without {signal}", METHODS[DEFAULT]
    if signal == "sense":
        return System(name, setting, method._replace(tagger="first-sense"))
    if signal == "parallel-text":
        terms = Frequencies(row for row in shipped_renderings() if row.pos in ("head", "modifier"))
        return System(name, setting._replace(frequencies=terms), method)
    weights = {key: value for key, value in setting.weights.items() if not key.startswith(f"{signal}.")}
    return System(name, setting._replace(weights=weights), method)


def run_all(chosen: Sequence[System], text: str) -> list[Output]:
    """Systems that differ only in how they rank share one draft."""
    drafts: dict[tuple[object, ...], Draft] = {}
    outputs = []
    for _, setting, method in chosen:
        if (key := (method.tagger, setting.corpus, setting.frequencies)) not in drafts:
            drafts[key] = make_draft(setting, text, method.tagger)
        outputs.append(Output(drafts[key], rank_draft(setting, drafts[key], method)))
    return outputs
