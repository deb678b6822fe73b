"""Compile the index from folded forms to their senses, best first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from kb.model import POS_CODES, Lexicon, Sense
from kb.store.borrow import Edge
from kb.store.tables import write_blobs, write_column, write_starts, write_trie
from kb.text.normalize import fold

UNRANKED = 1 << 30


class _Posting(NamedTuple):
    """A sense under a form. Postings sort by the source's order, and then by an estimate."""

    rank: int
    unlikelihood: float
    number: int
    row: int
    lexicon: int
    pos: str
    sense: Sense


def write_forms(
    folder: Path, lexicons: Sequence[Lexicon], counts: Sequence[int], links: Iterable[Edge]
) -> None:
    """Write the index, and set the `rank` of every sense to its number within its word."""
    postings: defaultdict[str, list[_Posting]] = defaultdict(list)
    irregular: defaultdict[str, list[str]] = defaultdict(list)
    number = row = 0
    for code, lexicon in enumerate(lexicons):
        for synset in lexicon.synsets:
            for place, sense in enumerate(synset.senses, 1):
                # A word more likely means a frequent concept, and one for which it is the first word.
                likelihood = (1 + counts[row]) / place**2 / (4 if sense.register else 1)
                posting = _Posting(sense.rank or UNRANKED, -likelihood, number, row, code, synset.pos, sense)
                for key in {fold(sense.lemma), *map(fold, sense.variants)}:
                    postings[key].append(posting)
                number += 1
            row += 1
        for inflection in lexicon.inflections:
            irregular[fold(inflection.form)].append(inflection.pos + fold(inflection.lemma))

    # Links run from later rows to earlier ones, so linked senses share the earliest as their concept.
    concept = {later: earlier for later, kind, earlier, _, _ in links if earlier < later and kind == "exact"}
    keys = write_trie(folder, "form", (postings.keys() | irregular.keys()) - {""})
    places = [0] * number
    ordered = [_order(key, postings.get(key, []), concept, places) for key in keys]
    write_column(folder, "sense.place", "i", places)
    write_starts(folder, "form", map(len, ordered))
    write_column(folder, "form.senses", "i", [posting.number for posting in chain.from_iterable(ordered)])
    write_column(folder, "form.mixed", "B", [len(found) > 1 and _is_mixed(found) for found in ordered])
    write_column(folder, "sense.count", "i", _sense_counts(lexicons, ordered))
    write_blobs(folder, "form.irregular", ["\n".join(irregular.get(key, ())).encode() for key in keys])


def _sense_counts(lexicons: Sequence[Lexicon], words: Iterable[list[_Posting]]) -> list[int]:
    """How often each sense is tagged. No corpus tags a glossary, so a word's entries share a tenth more.

    Without that, the user's own term would not be among the translations of a word with many senses.
    """
    counts = [sense.count for lexicon in lexicons for synset in lexicon.synsets for sense in synset.senses]
    glossaries = {code for code, lexicon in enumerate(lexicons) if lexicon.info.glossary}
    for postings in words if glossaries else ():
        entries = [posting.number for posting in postings if posting.lexicon in glossaries]
        if 0 < len(entries) < len(postings):
            share = (1 + sum(posting.sense.count for posting in postings) // 10) // len(entries)
            for number in entries:
                counts[number] = max(counts[number], share)
    return counts


def _order(key: str, postings: list[_Posting], concept: dict[int, int], places: list[int]) -> list[_Posting]:
    """Lexicon by lexicon, the commonest part of speech first, and linked senses side by side.

    `places` gets each sense's place before the linked ones are brought together.
    """
    if len(postings) == 1:
        postings[0].sense.rank = postings[0].sense.rank or 1
        return postings
    words: defaultdict[tuple[int, str], list[_Posting]] = defaultdict(list)
    for posting in sorted(postings):
        words[posting.lexicon, posting.pos].append(posting)

    def precedence(word: list[_Posting]) -> tuple[float, ...]:
        best = word[0]
        estimate = best.unlikelihood if best.rank == UNRANKED else 0
        return best.lexicon, -sum(p.sense.count for p in word), best.rank, estimate, POS_CODES.index(best.pos)

    together: defaultdict[int, list[_Posting]] = defaultdict(list)
    place = count()
    for word in sorted(words.values(), key=precedence):
        numbered: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for posting in word:
            if not posting.sense.variants or fold(posting.sense.lemma) == key:
                ranks = numbered[posting.sense.lemma.lower()]
                posting.sense.rank = ranks.setdefault(posting.row, len(ranks) + 1)
                places[posting.number] = next(place)
            together[concept.get(posting.row, posting.row)].append(posting)
    return list(chain.from_iterable(together.values()))


def _is_mixed(postings: list[_Posting]) -> bool:
    return len({(posting.sense.lemma.lower(), posting.sense.pronunciation) for posting in postings}) > 1
