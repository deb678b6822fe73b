"""The statistics in data/senses, as they are shipped: coarsely rounded, so that they compress well."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kb.graph.arrays import Floats
from kb.store.reader import Store

FOLDER = "senses"
#: The collocation weights are a hash table of 2 ** BITS multiples of STEP.
BITS, STEP = 24, 0.02
#: A component of a unit vector is rounded to this many parts of 1.
_VECTOR_LEVELS = 24


def pack_vectors(folder: Path, lang: str, words: Sequence[str], vectors: Floats) -> None:
    np.savez_compressed(
        folder / f"vectors.{lang}.npz",
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        vectors=np.rint(vectors * _VECTOR_LEVELS).astype(np.int8),
    )


def unpack_vectors(folder: Path, lang: str, store: Store) -> Floats:
    """A row for each of the store's forms."""
    with np.load(folder / f"vectors.{lang}.npz") as arrays:
        words, packed = arrays["words"].tobytes().decode().split("\n"), arrays["vectors"]
    forms = np.array([store.forms.get(word, -1) for word in words])
    vectors = np.zeros((len(store.forms), packed.shape[1]), np.float32)
    vectors[forms[forms >= 0]] = packed[forms >= 0] / _VECTOR_LEVELS
    return vectors


def pack_collocations(folder: Path, weights: Floats) -> None:
    steps = np.rint(weights / STEP).clip(-127, 127).astype(np.int8)
    # Most weights are of one step, and would double the file for next to no accuracy.
    steps[abs(steps) < 2] = 0
    np.savez_compressed(folder / "collocations.npz", used=np.packbits(steps != 0), steps=steps[steps != 0])


def unpack_collocations(folder: Path) -> NDArray[np.int8]:
    steps = np.zeros(1 << BITS, np.int8)
    with np.load(folder / "collocations.npz") as arrays:
        steps[np.unpackbits(arrays["used"]).view(bool)] = arrays["steps"]
    return steps
