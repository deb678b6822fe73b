"""Describe ranked options: their senses, and the evidence for each."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from kb.translate.draft import Option, Ranking, Setting, Step, Unit
from kb.translate.information import mutual_information
from kb.translate.results import (
    Candidate,
    CandidateEvidence,
    SenseGroup,
    SenseMember,
    TranslatedToken,
    WordPair,
)

#: The first candidates of each of a text's first words get sentences, which take long to find.
_ILLUSTRATED_CANDIDATES, _ILLUSTRATED_WORDS = 3, 50


class Reply:
    def __init__(
        self, setting: Setting, chains: Sequence[Sequence[Step]], rankings: Mapping[Unit, Ranking], top: int
    ) -> None:
        self._setting, self._rankings, self._top = setting, rankings, top
        neighbours = [(x.unit, y.unit) for chain in chains for x, y in pairwise(chain)]
        self._before = {y: rankings[x].options[0] for x, y in neighbours}
        self._after = {x: rankings[y].options[0] for x, y in neighbours}
        self._words_left = _ILLUSTRATED_WORDS

    def token(self, unit: Unit, form: str) -> TranslatedToken:
        term, store = unit.term, self._setting.store
        lemma, pos, candidates, groups = term.lemma, unit.pos, [], []
        if ranking := self._rankings.get(unit):
            options = ranking.options[: self._top]
            means = {name: sum(values) / len(values) for name, values in ranking.signals.items()}
            for at, option in enumerate(options):
                signals = {name: round(ranking.signals[name][at] - mean, 2) for name, mean in means.items()}
                evidence = self._evidence(unit, option, signals, at < _ILLUSTRATED_CANDIDATES)
                candidates.append(self._candidate(unit, option, ranking.scores[at], evidence))
            self._words_left -= 1
            groups, pos = self._groups(unit, options, candidates), options[0].pos
            if options[0].routes:
                lemma = store.sense(options[0].routes[0].sense).lemma
        stop = term.stop and not candidates
        unknown = not (candidates or stop) and any(map(str.isalpha, term.text))
        return TranslatedToken(
            term.text,
            term.start,
            term.end,
            term.parts,
            lemma,
            pos,
            stop,
            unknown,
            unit.fixed,
            form,
            candidates,
            groups,
        )

    def _candidate(self, unit: Unit, option: Option, score: float, evidence: CandidateEvidence) -> Candidate:
        store, synset, gloss, register = self._setting.store, None, "", ""
        meant = option.entry.pair.synset if option.entry else None
        if option.routes:
            sense, _, listing = option.routes[0]
            target, source = store.record(listing.row), store.record(store.sense_synset[sense])
            synset, meant, register = target.id, source.id, listing.register
            gloss = target.definition or source.definition
        elif option.entry:
            gloss = option.entry.pair.note
        glossary = option.entry.glossary if option.entry and option in unit.winners else None
        return Candidate(
            option.lemma,
            synset,
            meant,
            option.pos,
            gloss,
            register,
            option.source,
            glossary,
            round(score, 4),
            evidence,
        )

    def _evidence(
        self, unit: Unit, option: Option, signals: dict[str, float], illustrated: bool
    ) -> CandidateEvidence:
        before, after, corpus = self._before.get(unit), self._after.get(unit), self._setting.corpus
        pairs = [self._pair(x, y) for x, y in ((before, option), (option, after)) if x and y]
        note = ""
        if not option.frequency:
            note = "The corpora do not have this word."
        elif pairs and all(pair.mi is None for pair in pairs):
            note = "The corpora never have this word near its neighbours."
        sentences = []
        if illustrated and option.frequency and self._words_left > 0:
            sentences = corpus.examples(option.key, [other.key for other in (before, after) if other])
        times = option.parallel + option.own_parallel
        return CandidateEvidence(signals, round(option.frequency), times, pairs, note, sentences)

    def _pair(self, x: Option, y: Option) -> WordPair:
        corpus = self._setting.corpus
        together = corpus.together(x.key, y.key) if x.frequency and y.frequency else 0
        f_x, f_y, f_xy, n = round(x.frequency), round(y.frequency), round(together), round(corpus.tokens)
        raw = corpus.raw(x.key, y.key) if len(corpus.members) > 1 else []
        return WordPair(x.lemma, y.lemma, f_x, f_y, f_xy, n, mutual_information(f_x, f_y, f_xy, n), raw)

    def _groups(
        self, unit: Unit, options: Sequence[Option], candidates: Sequence[Candidate]
    ) -> list[SenseGroup]:
        store, groups = self._setting.store, dict[int, SenseGroup]()
        for at, option in enumerate(options):
            for sense, probability, listing in option.routes:
                if (row := store.sense_synset[sense]) not in groups:
                    record, gloss = store.record(row), store.record(listing.row).definition
                    lemmas, score = store.lemmas(row), round(probability, 4)
                    groups[row] = SenseGroup(
                        record.id, record.pos, lemmas, record.definition, gloss, score, []
                    )
                source = option.source if option.entry else listing.source
                groups[row].members.append(SenseMember(at, option.lemma, listing.register, source))
            if not option.routes:
                loose = groups.setdefault(-1, SenseGroup(None, option.pos, [unit.term.lemma], "", "", 0, []))
                loose.members.append(SenseMember(at, option.lemma, "", option.source))
        # A sense stands where its first candidate of its own does; those without one follow.
        places = {candidate.source_synset: at for at, candidate in reversed(list(enumerate(candidates)))}
        return sorted(
            groups.values(),
            key=lambda group: (
                places.get(group.synset, len(options)) if group.synset else group.members[0].candidate,
                -group.score,
            ),
        )
