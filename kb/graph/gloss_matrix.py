"""Which lemmas occur in which glosses, as sparse matrices that are compiled once and mapped.

    glosses = store.derived(GlossMatrix)
    glosses.definitions[[row]]          # the synset's own lemmas and those of its definition
    glosses.examples[[row]]             # the lemmas of its examples
    glosses.lemma("geese")              # the column of "goose"; None for function words and unknown words

A row is a synset's row in the store, and a column a lemma's number in `store.forms`. An entry is the lemma's
inverse document frequency within the synset's lexicon, however often the gloss repeats it. The matrices are
read-only. A row has only what its own lexicon wrote: most Persian synsets have lemmas but no definition.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array, vstack

from kb.graph.arrays import owners
from kb.store.reader import Store
from kb.store.tables import open_column, write_column
from kb.text.analyzer import Analyzer
from kb.text.function_words import function_words
from kb.text.normalize import fold, guess_lang
from kb.text.tokens import tokenize

PART = "glosses"
#: How many of its strongest associates a lemma keeps.
ASSOCIATES = 50

Matrix: TypeAlias = "csr_array[np.float32]"


class GlossMatrix:
    """Get one with `store.derived(GlossMatrix)`."""

    def __init__(self, store: Store) -> None:
        folder, width = store.generation / PART, len(store.forms)
        self.definitions = _open(folder, "definitions", width)
        self.examples = _open(folder, "examples", width)
        #: Lemma by lemma: each row is a unit vector of the lemmas that share definitions with it.
        self.associates = _open(folder, "associates", width)
        self.lemma: Callable[[str], int | None] = lru_cache(1 << 16)(partial(lemma_column, store))


def lemma_column(store: Store, word: str) -> int | None:
    """The column of a word's most frequent lemma, unless it is a function word."""
    skipped = function_words(guess_lang(word))
    if fold(word) in skipped or not (readings := store.derived(Analyzer).readings(word)):
        return None
    best = readings[0]
    if len(readings) > 1:
        best = max(readings, key=lambda reading: sum(map(store.sense_count.__getitem__, reading.senses)))
    column: int | None = None if best.key in skipped else store.forms.get(best.key)
    return column


def write_gloss_matrix(store: Store, folder: Path) -> None:
    column = lru_cache(None)(partial(lemma_column, store))

    # Splitting at spaces first lets most of the text be tokenised and lemmatised by one cache hit.
    @lru_cache(None)
    def columns(chunk: str) -> list[int]:
        words = [chunk] if chunk.isalpha() else [token.text for token in tokenize(chunk)]
        return [number for number in map(column, words) if number is not None]

    def bag(text: str) -> list[int]:
        return list(chain.from_iterable(map(columns, text.split())))

    own, definitions, examples = _own_lemmas(store), [], []
    for lexicon in store.lexicons:
        texts = [(bag(r.definition), bag(" ".join(r.examples))) for r in map(store.record, lexicon.rows)]
        defined = _incidence([text[0] for text in texts], own.shape[1])
        defined = csr_array(defined + own[lexicon.rows.start : lexicon.rows.stop])
        shown = _incidence([text[1] for text in texts], own.shape[1])
        frequency = np.bincount(csr_array(defined + shown).indices, minlength=own.shape[1])
        rarity = np.log((lexicon.synsets + 1) / np.maximum(frequency, 1)).astype(np.float32)
        defined.data, shown.data = rarity[defined.indices], rarity[shown.indices]
        definitions.append(defined)
        examples.append(shown)
    matrix = csr_array(vstack(definitions))
    _write(folder, "definitions", matrix)
    _write(folder, "examples", csr_array(vstack(examples)))
    _write(folder, "associates", _associates(matrix))


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale each row to length 1, in place."""
    rows = owners(matrix.indptr)
    matrix.data /= np.sqrt(np.bincount(rows, np.square(matrix.data, dtype=float)))[rows]
    return matrix


def _own_lemmas(store: Store) -> Matrix:
    senses = np.asarray(store.form_senses)
    places = np.asarray(store.sense_synset)[senses], owners(store.form_start)
    return csr_array((np.ones(len(senses), np.float32), places), shape=(len(store), len(store.forms)))


def _incidence(bags: list[list[int]], width: int) -> Matrix:
    def numbers(values: Iterable[int]) -> "np.ndarray[tuple[int], np.dtype[np.int32]]":
        return np.fromiter(values, np.int32)

    columns = numbers(chain.from_iterable(bags))
    places = np.repeat(np.arange(len(bags), dtype=np.int32), numbers(map(len, bags))), columns
    return csr_array((np.ones(len(columns), np.float32), places), shape=(len(bags), width))


def _associates(definitions: Matrix) -> Matrix:
    """Each lemma's strongest associates, by the logarithm of their shared definitions times their rarity."""
    present = definitions.sign()
    frequency = np.bincount(present.indices, minlength=present.shape[1])
    # A lemma of one synset alone joins nothing, and a huge gloss would cost the square of its length.
    present.data[frequency[present.indices] < 2] = 0
    present.data[np.diff(present.indptr)[owners(present.indptr)] > 500] = 0
    present.eliminate_zeros()
    shared = csr_array(csr_array(present.T) @ present)
    rarity = np.log((present.shape[0] + 1) / np.maximum(frequency, 1)).astype(np.float32)
    shared.data = np.log1p(shared.data) * rarity[shared.indices]
    for lemma in np.flatnonzero(np.diff(shared.indptr) > ASSOCIATES).tolist():
        weights = shared.data[shared.indptr[lemma] : shared.indptr[lemma + 1]]
        weights[weights < np.partition(weights, -ASSOCIATES)[-ASSOCIATES]] = 0
    shared.eliminate_zeros()
    return unit_rows(shared)


def _write(folder: Path, name: str, matrix: Matrix) -> None:
    matrix.sort_indices()
    write_column(folder, f"{name}.start", "i", matrix.indptr)
    write_column(folder, f"{name}.lemma", "i", matrix.indices)
    write_column(folder, f"{name}.weight", "f", matrix.data)


def _open(folder: Path, name: str, width: int) -> Matrix:
    start = np.asarray(open_column(folder, f"{name}.start", "i"))
    lemma = np.asarray(open_column(folder, f"{name}.lemma", "i"))
    weight = np.asarray(open_column(folder, f"{name}.weight", "f"))
    return csr_array((weight, lemma, start), shape=(len(start) - 1, width))
