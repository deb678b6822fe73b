"""Sense tagging."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kb.facade.core import Core

if TYPE_CHECKING:
    pass


class Wsd(Core):
    pass
