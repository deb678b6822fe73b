"""Every limit on input and work. `VAZHEH_<NAME>` in the environment overrides a default."""

import os
from typing import Self

import msgspec

from kb.errors import BadInput, LimitExceeded

#: Timers and buffers cannot be made for much more.
_HIGHEST = 1_000_000_000


class Limits(msgspec.Struct, frozen=True):
    max_word_length: int = 500
    max_text_length: int = 100_000
    max_walk_page: int = 100_000
    max_body_bytes: int = 10_000_000
    max_batch_size: int = 10_000
    max_similarity_pairs: int = 1_000_000
    max_paths: int = 10_000
    max_source_mb: int = 4096
    max_expansion_ratio: int = 200
    max_archive_members: int = 100_000
    max_borrowed_relations: int = 1_000_000
    max_upload_mb: int = 1024
    max_examples: int = 200_000
    max_cache_mb: int = 32
    max_query_length: int = 100_000
    max_query_seconds: float = 30
    max_query_memory_mb: int = 1024
    max_result_mb: int = 64
    max_query_workers: int = 2
    max_query_queue: int = 8

    @classmethod
    def from_environment(cls) -> Self:
        values = {}
        for name in cls.__struct_fields__:
            variable = f"VAZHEH_{name.upper()}"
            if text := os.environ.get(variable):
                try:
                    values[name] = cls.__annotations__[name](text)
                except ValueError:
                    values[name] = 0
                if not 0 < values[name] <= _HIGHEST:
                    raise BadInput(f"{variable} must be a positive number up to {_HIGHEST}, not {text!r}")
        return cls(**values)

    def check(self, setting: str, amount: float, what: str) -> None:
        """Refuse an `amount` above the limit named `setting`; `what` names the amount."""
        if amount > (limit := getattr(self, setting)):
            raise LimitExceeded(f"{what} is {amount:,}, above {limit:,}", setting)
