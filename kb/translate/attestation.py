"""What the corpora of a request attest in the target language."""

from collections.abc import Mapping, Sequence

from kb.errors import BadInput
from kb.store.reader import Store
from kb.translate.counts import shipped_counts
from kb.translate.results import CorpusSentence

#: Names, or names with weights.
CorpusChoice = Sequence[str] | Mapping[str, float] | None


class Attestation:
    def __init__(self, store: Store, source: str, target: str, chosen: CorpusChoice = None) -> None:
        if chosen:
            raise BadInput(f"Unknown corpus {next(iter(chosen))[:50]!r}")
        self._counts = store.derived(shipped_counts).get(target)
        self.tokens = self._counts.tokens if self._counts else 0
        self.weights: dict[str, float] = {}

    def frequency(self, key: str) -> float:
        return self._counts.frequency(key) if self._counts else 0

    def together(self, x: str, y: str) -> float:
        return self._counts.together(x, y) if self._counts else 0

    def forms(self, key: str) -> list[tuple[str, int]]:
        return []

    def sentences(self, key: str, beside: Sequence[str]) -> list[CorpusSentence]:
        return []

    def equivalents(self, key: str) -> list[tuple[str, int, str]]:
        return []
