"""The analysis of running text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kb.facade.core import Core

if TYPE_CHECKING:
    from kb.text.report import AnalyzedText


class Text(Core):
    def analyze(self, text: str, lang: str | None = None) -> AnalyzedText:
        """Sentences and tokens with lemmas and likely parts of speech. Offsets count code points."""
        from kb.text.report import report

        self._check_text(text)
        return report(self.store, text, lang)
