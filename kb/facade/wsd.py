"""Sense tagging."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kb.facade.core import Core

if TYPE_CHECKING:
    from collections.abc import Sequence

    from kb.wsd.results import SourceTag, Tagging, Target, TransferTagging


class Wsd(Core):
    def disambiguate(
        self,
        text: str,
        lang: str | None = None,
        lexicon: str | None = None,
        method: str | None = None,
        targets: Sequence[Target] | None = None,
        *,
        top: int | None = None,
        evidence: bool = True,
    ) -> Tagging:
        """The ranked senses of every word of a text, or of each target, with the reasons."""
        from kb.wsd.tagger import disambiguate

        self._check_text(text)
        self.limits.check("max_batch_size", len(targets or ()), "The number of targets")
        for target in targets or ():
            length = max(min(target.end, len(text)) - target.start, len(target.lemma or ""))
            self.limits.check("max_word_length", length, "A target's length")
        return disambiguate(self.store, text, lang, lexicon, method, targets, top, evidence)

    def transfer_senses(
        self,
        source_text: str,
        target_text: str,
        mode: str | None = None,
        lang: str | None = None,
        lexicon: str | None = None,
        source_lexicon: str | None = None,
        method: str | None = None,
        source_tags: Sequence[SourceTag | str] | None = None,
        *,
        top: int | None = None,
        evidence: bool = True,
    ) -> TransferTagging:
        """Tag the target text through the senses of its translation, or of a text on the same topic."""
        from kb.wsd.transfer import transfer_senses

        self._check_text(source_text, "The source text's length")
        self._check_text(target_text, "The target text's length")
        self.limits.check("max_batch_size", len(source_tags or ()), "The number of source tags")
        options = mode, lang, lexicon, source_lexicon, method, source_tags, top, evidence
        return transfer_senses(self.store, source_text, target_text, *options)
