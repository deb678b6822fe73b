from collections.abc import Iterable, Iterator

import click

from kb.translate.glossaries.pairs import SavedPair
from kb.translate.glossaries.synsets import SynsetWithPairs
from kb.words import Equivalent, Word
from server.cli.common import (
    borrowed_option,
    json_option,
    kb_option,
    open_lexicon,
    related_lines,
    show,
    synset_line,
)


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--pos", help="n, v, a or r.")
@click.option("--lang", help="en or fa.")
@click.option("--lexicon", "name", help="Only this lexicon's senses.")
@borrowed_option
@kb_option
@json_option
def lookup(
    words: tuple[str, ...],
    pos: str | None,
    lang: str | None,
    name: str | None,
    borrowed: bool,
    path: str | None,
    as_json: bool,
) -> None:
    """Look up a word or phrase, or a synset by id, sense key or ILI id."""
    lexicon, word = open_lexicon(path), " ".join(words)
    has_id_prefix = word.startswith(tuple(f"{known.name}-" for known in lexicon.info().lexicons))
    if lexicon.store.row(word) is not None or (has_id_prefix and not lexicon.synsets(word)):
        show(lexicon.describe(word, borrowed=borrowed), as_json, _synset_lines)
    else:
        show(lexicon.lookup(word, pos, lang, name), as_json, _word_lines)


def _word_lines(word: Word) -> Iterator[str]:
    yield from _saved_lines(word.saved)
    if not word.senses and not word.saved:
        yield f"No senses of {word.word!r}." + (
            f" Try: {', '.join(word.suggestions)}" if word.suggestions else ""
        )
    for sense in word.senses:
        yield f"{sense.synset}  {', '.join(sense.lemmas)}" + (
            f": {sense.definition}" if sense.definition else ""
        )
        if sense.equivalents:
            lemmas: dict[str, str] = {}
            for other in sense.equivalents:
                lemmas.setdefault(other.lemma, _equivalent(other))
            yield f"    = {', '.join(lemmas.values())}"
        yield from _note_lines(sense.notes)
        for other in sense.equivalents:
            if sense.source == other.source:
                yield from _note_lines([note for note in other.notes if note not in sense.notes], other.lemma)


def _saved_lines(pairs: Iterable[SavedPair]) -> Iterator[str]:
    for pair in pairs:
        marks = (
            f"saved in {pair.glossary}",
            pair.synset or pair.pos,
            pair.forbidden and f"forbidden: {pair.forbidden}",
        )
        yield f"{pair.en} = {pair.fa} " + "".join(f" [{mark}]" for mark in marks if mark)
        yield from _note_lines([("note", pair.note)] if pair.note else [])


def _equivalent(other: Equivalent) -> str:
    return f"({other.lemma})" if other.gap else other.lemma + " [inferred]" * (other.link == "inferred")


def _note_lines(notes: Iterable[tuple[str, str]], lemma: str = "") -> Iterator[str]:
    return (f"    {name}{f' of {lemma}' if lemma else ''}: {text}" for name, text in notes)


def _synset_lines(synset: SynsetWithPairs) -> Iterator[str]:
    yield synset_line(synset, "model-written" if synset.model_written else "")
    yield from (f'    "{example}"' for example in synset.examples)
    yield from _note_lines(synset.notes)
    for sense in synset.senses:
        spoken = [("pronunciation", sense.pronunciation)] if sense.pronunciation else []
        spellings = [("other spelling", variant) for variant in sense.variants]
        yield from _note_lines([*spoken, *spellings, *sense.notes], sense.lemma)
    yield from (f"  = {synset_line(other, other.link)}" for other in synset.equivalents)
    yield from _saved_lines(synset.saved)
    for relation, others in synset.relations.items():
        yield from related_lines(relation, others)
    for sense in synset.senses:
        for relation, senses in sense.relations.items():
            yield f"  {relation} of {sense.lemma}: {', '.join(f'{s.lemma} ({s.synset})' for s in senses)}"
