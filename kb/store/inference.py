"""Link glossary entries to WordNet where the evidence points to exactly one synset."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from kb.model import WORDNET, Synset
from kb.store.borrow import Edge
from kb.store.joining import Graph
from kb.text.normalize import fold

_COMPOUND_VERB = re.compile(r" (کردن|شدن|دادن|زدن|داشتن|گرفتن|بودن|ساختن|کشیدن|آوردن|آمدن)$")


def infer_links(graph: Graph) -> None:
    """Add the inferred links, each with a note of its evidence."""
    glossaries = [lexicon for lexicon in graph.lexicons if lexicon.glossary]
    wordnet = next((lexicon.rows for lexicon in graph.lexicons if lexicon.name == WORDNET), range(0))
    if not glossaries:
        return
    synsets = graph.synsets
    by_term = _synsets_by_term(
        graph, wordnet, {x for g in glossaries for row in g.rows for x in _terms(synsets[row])}
    )
    in_glossary = {row for lexicon in glossaries for row in lexicon.rows}
    linked: defaultdict[int, list[int]] = defaultdict(list)
    for row, kind, other, _, _ in graph.links:
        if kind != "inferred":
            linked[row].append(other)

    def attested(row: int) -> set[str]:
        return {
            term
            for other in linked.get(row, ())
            if other not in in_glossary
            for term in _terms(synsets[other])
        }

    numbers = {source.name: number for number, source in enumerate(graph.sources)}
    for lexicon in glossaries:
        if lexicon.lang != "en":
            continue
        number, inferred = numbers[lexicon.source], 0
        for row in lexicon.rows:
            others = linked.get(row, [])
            if not in_glossary.issuperset(others):
                continue
            shared = Counter(
                candidate
                for term in _terms(synsets[row])
                for candidate in by_term.get(term, ())
                if synsets[row].pos in ("u", synsets[candidate].pos)
            )
            translations = {term for other in others for term in _terms(synsets[other])}
            agreeing = [candidate for candidate in shared if translations & attested(candidate)]
            synonyms = [candidate for candidate in agreeing or shared if shared[candidate] > 1]
            if len(agreeing) == 1:
                target, evidence = agreeing[0], "a wordnet gives the same translation for this sense only"
            elif len(synonyms) == 1:
                target, evidence = synonyms[0], "the entry's English terms are synonyms in this sense only"
            else:
                continue
            inferred += 1
            for own in row, *others:
                graph.link(own, "inferred", target, number, (("evidence", evidence),))
        note = f"{inferred:,} of {lexicon.synsets:,} entries are linked to WordNet"
        graph.sources[number].notes += (("inferred", note),)


def _terms(synset: Synset) -> set[str]:
    return {fold(sense.lemma) for sense in synset.senses}


def _synsets_by_term(graph: Graph, rows: range, terms: set[str]) -> Mapping[str, list[int]]:
    found: defaultdict[str, list[int]] = defaultdict(list)
    for row in rows:
        for term in _terms(graph.synsets[row]) & terms:
            found[term].append(row)
    return found


def likely_parts_of_speech(graph: Graph, links: Iterable[Edge]) -> list[str]:
    """Each synset's part of speech, for matching inflected words.

    A glossary entry that states none takes that of its link to a wordnet. Failing that, it is a verb if it
    has a Persian compound verb, and otherwise a noun, as most terms are.
    """
    parts = [synset.pos for synset in graph.synsets]
    unknown = {row for x in graph.lexicons if x.glossary for row in x.rows if parts[row] == "u"}
    for row, _, other, _, _ in links if unknown else ():
        if row in unknown:
            if other not in unknown:
                parts[row] = parts[other]
            elif parts[row] == "u" and any(
                _COMPOUND_VERB.search(sense.lemma)
                for end in (row, other)
                for sense in graph.synsets[end].senses
            ):
                parts[row] = "v"
    for row in unknown:
        parts[row] = "n" if parts[row] == "u" else parts[row]
    return parts
