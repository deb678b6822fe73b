"""The Open Multilingual Wordnet's tab format: lemmas, definitions and examples by WordNet 3.0 offset."""

from collections import Counter
from collections.abc import Iterator
from typing import BinaryIO

from langcodes import Language

from kb.model import WORDNET
from kb.store.reader import StoredLexicon
from kb.translate.glossaries.loaded import is_forbidden
from loaders.export.markup import write_text
from loaders.export.selection import GENERATOR, Selection, credit


def write(selection: Selection, file: BinaryIO) -> None:
    write_text(file, _lines(selection))


def _lines(selection: Selection) -> Iterator[str]:
    for lexicon in selection.lexicons:
        yield "# " + _line(
            lexicon.label or lexicon.name, _code(lexicon), lexicon.url, lexicon.license or "not stated"
        )
        yield "# " + _line(f"{credit(lexicon)} (exported by {GENERATOR})")
    numbers: Counter[tuple[str, str]] = Counter()
    written: set[tuple[str, str, str]] = set()
    for lexicon in selection.lexicons:
        code = _code(lexicon)
        for row in selection.rows(lexicon):
            synset = selection.record(row)
            targets = (
                [row] if lexicon.name == WORDNET else selection.in_wordnet(selection.links(row), "exact")
            )
            selection.left_out["synsets with no exact equivalent in WordNet"] += not targets
            lemmas = [x.lemma for x in synset.senses if not (lexicon.glossary and is_forbidden(x))]
            selection.left_out["forbidden terms"] += len(synset.senses) - len(lemmas)
            facts = [("lemma", lemma) for lemma in (lemmas if synset.senses else ["GAP!"])]
            facts += [("def", synset.definition), *(("exe", example) for example in synset.examples)]
            for target in targets:
                offset = selection.store.id(target).removeprefix(f"{WORDNET}-")
                for kind, text in facts:
                    label = f"{code}:{kind}"
                    if not text or (offset, label, text) in written:
                        continue
                    if kind == "lemma":
                        yield _line(offset, label, text)
                    else:
                        yield _line(offset, label, str(numbers[offset, label]), text)
                        numbers[offset, label] += 1
                    written.add((offset, label, text))


def _code(lexicon: StoredLexicon) -> str:
    try:
        return Language.get(lexicon.lang).to_alpha3()
    except LookupError:
        return lexicon.lang


def _line(*cells: str) -> str:
    return "\t".join([" ".join(cell.split()) for cell in cells]) + "\n"
