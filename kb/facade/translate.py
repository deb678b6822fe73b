"""Translation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kb.facade.core import Core

if TYPE_CHECKING:
    from collections.abc import Sequence

    from kb.corpus.mixture import CorpusChoice
    from kb.translate.results import Choice, Translation


class Translate(Core):
    def translate(
        self,
        text: str,
        source: str | None = None,
        target: str | None = None,
        method: str | None = None,
        *,
        choices: Sequence[Choice] = (),
        corpora: CorpusChoice = None,
        glossaries: Sequence[str] | None = None,
        top: int | None = None,
    ) -> Translation:
        """Ranked equivalents for each word of a text, and the best of them as a phrase.

        `choices` fixes some tokens' words. `corpora` and `glossaries` default to all, and the first glossary
        is obeyed first. `top` keeps each token's best candidates.
        """
        from kb.translate.ranking import choose_setting, languages, translate

        self._check_text(text)
        self.limits.check("max_batch_size", len(choices), "The number of choices")
        for choice in choices:
            self.limits.check("max_word_length", len(choice.lemma), "A choice's length")
        source, target = languages(self.store, text, source, target)
        setting = choose_setting(self.store, self.edits, source, target, corpora, glossaries)
        return translate(setting, text, method, choices, top)
