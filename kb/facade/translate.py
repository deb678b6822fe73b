"""Translation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kb.facade.core import Core

if TYPE_CHECKING:
    from kb.translate.ranking import Translation


class Translate(Core):
    def translate(
        self, text: str, source: str | None = None, target: str | None = None, method: str | None = None
    ) -> Translation:
        """Ranked equivalents for each word of a text, and the best of them as a phrase."""
        from kb.translate.ranking import translate

        self.limits.check("max_text_length", len(text), "The text's length")
        return translate(self.store, text, source, target, method)
