"""Opening and closing a knowledge base, and what every group of methods needs."""

from __future__ import annotations

import weakref
from typing import Self

from kb.edits import Edits
from kb.errors import BadInput, StoreError
from kb.info import Info, info
from kb.limits import Limits
from kb.store.generation import Generation
from kb.store.home import Home, PathLike
from kb.store.reader import PART, WORDS, Store
from kb.synset import StoredSynset
from kb.version import __version__

#: A synset, or its id, one of its sense keys, or its ILI id.
SynsetLike = StoredSynset | str
_LOOKED_UP = PART, WORDS


class Core:
    def __init__(self, home: Home, generation: Generation, limits: Limits) -> None:
        self.home = home
        self.limits = limits
        self.edits = Edits(home.path)
        self.store = Store(generation.path)
        self._close = weakref.finalize(self, _release, self.store, generation)

    @classmethod
    def open(cls, path: PathLike | None = None, limits: Limits | None = None) -> Self:
        """Open the knowledge base at `path`, `VAZHEH_KB` or the user's data folder. It never builds."""
        home, limits = Home(path), limits or Limits.from_environment()
        generation = home.open_generation()
        fault = None
        if generation.release != __version__:
            fault = f"were made by Vazheh {generation.release}, and this is {__version__}"
        # A copied folder has new file times, and reading all of it would make every command slow.
        elif not all(generation.is_whole(part, by_content=part in _LOOKED_UP) for part in generation.parts):
            fault = "are damaged"
        if fault:
            generation.close()
            remedy = "Run `vazheh build`, or call loaders.build(), to remake them."
            raise StoreError(f"The compiled files in {home.path} {fault}. {remedy}")
        return cls(home, generation, limits)

    def close(self) -> None:
        """Stop the query workers and let builds clear this generation away."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def info(self) -> Info:
        return info(self.store)

    def _check_text(self, text: str, what: str = "The text's length") -> None:
        if not isinstance(text, str):
            raise BadInput(f"Give the text as one string, not as a {type(text).__name__}")
        self.limits.check("max_text_length", len(text), what)

    def _row(self, synset: SynsetLike) -> int:
        if type(synset) is StoredSynset and synset.store is self.store:
            return synset.row
        return self.store.require(synset if isinstance(synset, str) else synset.id)


def _release(store: Store, generation: Generation) -> None:
    store.release()
    generation.close()
