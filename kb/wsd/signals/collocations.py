"""Word statistics from SemCor: which neighbours go with a sense, its synset, its hypernym and its category.

The statistics are the weights of a log-linear model in a hash table, which `loaders.bundle.collocations`
fits. Any change to the cues or the hashing here needs that command again.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from zlib import crc32

import numpy as np

from kb.graph.arrays import Ints
from kb.model import POS_CODES
from kb.wsd.packed import BITS, STEP
from kb.wsd.passage import Passage
from kb.wsd.signal import NO_REASON, Measure, Reason, Scene, quoted

# Not the analyser's tokens: these keep punctuation, and stay as they are when the analyser improves.
_TOKEN = re.compile(r"\w+|[.,;:!?$%()]")
_EDGE = ["."] * 3
_ENDINGS = {"s": 1, "d": 2, "g": 3}
#: How far, in tokens, a content word may be from the target and still be a cue.
_FARTHEST = 7

#: The tokens that the cues are about, as columns of `Cues.tokens`.
SELF, BEFORE, AFTER, BEFORE_2, AFTER_2, LEFT, RIGHT, LEFT_2, RIGHT_2, NOUN = range(10)
_WORD, _CLASS, _SHAPE = 0, 10, 20
#: Each cue joins one or two columns. Cues with the same number share their weights.
_CUES = (
    (0, _SHAPE + 1, _SHAPE + 1),
    (1, _SHAPE, _SHAPE),
    (2, _SHAPE, _CLASS + AFTER),
    *((3 + at, _WORD + at, _WORD + at) for at in (SELF, BEFORE, AFTER, BEFORE_2, AFTER_2)),
    *((8, _WORD + at, _WORD + at) for at in (LEFT, RIGHT, LEFT_2, RIGHT_2, NOUN)),
    *((9 + at, _CLASS + at, _CLASS + at) for at in (BEFORE, AFTER, LEFT, RIGHT, NOUN)),
    *(
        (20 + kind + first, kind + first, kind + second)
        for kind in (_WORD, _CLASS)
        for first, second in ((BEFORE_2, BEFORE), (AFTER, AFTER_2), (BEFORE, AFTER))
    ),
)
_NUMBER, _FIRST, _SECOND = np.array(_CUES).T


def measure(scene: Scene) -> Measure | None:
    passage = scene.passage
    if passage.document.lexicon.lang != "en":
        return None
    cues = Cues(passage)
    table = passage.index.collocations
    by_cue = np.zeros((len(passage.sense), len(_CUES)), np.int16)
    hashes = cues.hashes[passage.owner]
    for unit in units(passage).T:
        by_cue += table.take(hashes ^ unit[:, None])

    def explain(candidates: Ints) -> Iterator[Reason]:
        targets = passage.owner[candidates]
        weights = by_cue[candidates] * cues.telling[targets]
        reason = cache(cues.reason)
        best = zip(
            targets.tolist(), weights.argmax(axis=1).tolist(), weights.max(axis=1).tolist(), strict=True
        )
        return (reason(target, cue) if weight > 0 else NO_REASON for target, cue, weight in best)

    return Measure({"odds": by_cue.sum(axis=1) * STEP}, explain)


def units(passage: Passage) -> Ints:
    """By candidate, the hashes of its sense, synset, hypernym and category."""
    synset, parent, category = passage.index.classes[passage.row].T
    place = passage.sense - np.asarray(passage.store.first_sense)[passage.row]
    return _hash(np.column_stack([synset, synset, parent, category]), np.outer(place + 1, [1, 0, 0, 0]), 99)


class Cues:
    """What stands around each target: tokens, content lemmas, and the categories of their first senses."""

    def __init__(self, passage: Passage) -> None:
        index, words, text = passage.index, passage.words, passage.document.text
        end = np.array([word.end for word in words])
        found = list(_TOKEN.finditer(text, max(0, words[0].start - 60), int(end.max()) + 60))
        self._texts = [*_EDGE, *(match[0] for match in found), *_EDGE]
        starts = np.array([match.start() for match in found], int)
        plain = np.array(list(map(_token_hash, self._texts)))
        first, last = np.searchsorted(starts, passage.start) + 3, np.searchsorted(starts, end) + 2

        sense = np.array([word.readings[0].senses[0] for word in words])
        lemmas, classes = np.zeros_like(plain), plain.copy()
        lemmas[first] = np.array([crc32(key.encode()) for key in passage.keys])[passage.type]
        classes[last] = classes[first] = index.classes[index.synset_of[sense], 2]

        begin, stop = first[passage.target], last[passage.target]
        content = np.r_[0, 0, first, 0, 0]
        left, right = np.searchsorted(first, begin) + 1, np.searchsorted(first, stop, "right") + 2
        nouns = np.r_[first[index.pos_of[sense] == POS_CODES.index("n")], 0]
        far = np.column_stack(
            [
                *(content[at] for at in (left, right, left - 1, right + 1)),
                nouns[np.searchsorted(nouns[:-1], stop, "right")],
            ]
        )
        stops = np.cumsum(plain == plain[0])
        far[(abs(far - begin[:, None]) > _FARTHEST) | (stops[far] != stops[begin, None])] = 0
        near = np.column_stack([begin, begin - 1, stop + 1, begin - 2, stop + 2])
        #: By target, the place of each token that a cue is about; 0 where there is none.
        self.tokens = np.hstack([near, far])

        self._targets = [words[at].text for at in passage.target.tolist()]
        shape = np.array([_ENDINGS.get(word[-1], 0) + 4 * word[0].isupper() for word in self._targets])
        shape[plain[begin - 1] == plain[0]] %= 4
        columns = np.column_stack([plain[near], lemmas[far], classes[self.tokens], shape, shape * 0])
        #: By target and cue.
        self.hashes = _hash(columns[:, _FIRST], columns[:, _SECOND], _NUMBER)
        #: Which cues a person could be shown: those whose tokens are there.
        self.telling = np.hstack([self.tokens, self.tokens, shape[:, None], shape[:, None] * 0]) > 0
        self.telling = self.telling[:, _FIRST] & self.telling[:, _SECOND]
        self._is_content = classes != plain

    def reason(self, target: int, cue: int) -> Reason:
        columns = [column for column in dict.fromkeys(_CUES[cue][1:]) if _WORD < column < _SHAPE]
        if not columns:
            return f"In SemCor, a form like “{self._targets[target]}” goes with such a sense", ()
        places = self.tokens[target, [column % _CLASS for column in columns]].tolist()
        words = tuple(self._texts[place] for place in places)
        like = "words like " if columns[0] >= _CLASS and self._is_content[places].any() else ""
        return f"In SemCor, such a sense goes with {like}{quoted(words)}", words


@lru_cache(1 << 16)
def _token_hash(token: str) -> int:
    return crc32(b"0" if token.isdigit() else token.lower().encode())


def _hash(first: Ints, second: Ints, salt: Ints | int) -> Ints:
    """Places in the table. The exclusive or of two such places is another."""
    mixed = np.asarray(salt).astype(np.uint64)
    for part in first, second:
        mixed = (mixed + part.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return (mixed >> np.uint64(64 - BITS)).astype(np.intp)
