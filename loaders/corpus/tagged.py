"""Write tagged text as JSON Lines, CoNLL-U, or unified WSD XML (Raganato et al. 2017) with its keys."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

import msgspec

from kb.wsd.results import TaggedToken, Tagging
from loaders.corpus.pieces import Piece
from loaders.export.markup import DECLARATION, escape

Tagged = Iterable[tuple[Piece, Tagging]]
#: Gives text for the output, each with what goes into the key file.
Writer = Callable[[Tagged], Iterator[tuple[str, str]]]

_UNIVERSAL_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV", "p": "ADP"}
_MARK = re.compile(r"\.\.\.|\S")


class _Word(NamedTuple):
    """A token, a further part of one, or punctuation."""

    start: int
    end: int
    token: TaggedToken | None = None

    def fields(self, text: str) -> tuple[str, str, str]:
        """The form, the lemma and the universal part of speech."""
        form = " ".join(text[self.start : self.end].split())
        if self.token is None:
            return form, form, "PUNCT"
        pos = "NUM" if form.isdigit() else _UNIVERSAL_POS.get(self.token.pos, "X")
        return form, " ".join(self.token.lemma.split()) or form, pos

    @property
    def is_tagged(self) -> bool:
        return bool(self.token and self.token.senses and self.token.start == self.start)


def json_lines(tagged: Tagged) -> Iterator[tuple[str, str]]:
    for piece, tagging in tagged:
        place = {"document": piece.document, "line": piece.line, "text": piece.text}
        source = {} if piece.source is None else {"source_text": piece.source}
        line = msgspec.json.encode(place | source | msgspec.structs.asdict(tagging)).decode()
        # JSON allows these as they are, but many readers end a line at them.
        yield re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line) + "\n", ""


def conllu(tagged: Tagged) -> Iterator[tuple[str, str]]:
    for number, (name, sentences) in enumerate(_documents(tagged)):
        yield f"# newdoc id = {' '.join(name.split())}\n", ""
        for place, (text, words) in enumerate(sentences):
            plain = " ".join(text[words[0].start : words[-1].end].split())
            lines = [f"# sent_id = d{number:03}.s{place:03}", f"# text = {plain}"]
            ids = {word.start: at for at, word in enumerate(words, 1)}
            for at, word in enumerate(words, 1):
                notes = []
                if word.token and word.is_tagged:
                    sense = word.token.senses[0]
                    notes = [f"Method={word.token.method}", f"Score={sense.score:.3f}"]
                    notes += [f"SenseKey={sense.key}"] * bool(sense.key) + [f"Synset={sense.synset}"]
                elif word.token and word.token.start != word.start:
                    notes = [f"PartOf={ids[word.token.start]}"]
                if at < len(words) and words[at].start == word.end:
                    notes.append("SpaceAfter=No")
                lines.append("\t".join([str(at), *word.fields(text), *"_____", "|".join(notes) or "_"]))
            yield "\n".join(lines) + "\n\n", ""


def wsd_xml(tagged: Tagged) -> Iterator[tuple[str, str]]:
    rest = iter(tagged)
    first = next(rest, None)
    lang = f' lang="{escape(first[1].lang)}"' if first else ""
    yield f'{DECLARATION}<corpus{lang} source="vazheh">\n', ""
    for number, (name, sentences) in enumerate(_documents(chain([first] if first else [], rest))):
        yield f'<text id="d{number:03}" source="{escape(name)}">\n', ""
        for place, (text, words) in enumerate(sentences):
            sentence = f"d{number:03}.s{place:03}"
            lines, keys = [f'<sentence id="{sentence}">\n'], list[str]()
            for word in words:
                form, lemma, pos = map(escape, word.fields(text))
                rest_of_tag = (
                    f'lemma="{lemma.replace(" ", "_")}" pos="{"." if pos == "PUNCT" else pos}">{form}'
                )
                if word.token and word.is_tagged:
                    instance, sense = f"{sentence}.t{len(keys):03}", word.token.senses[0]
                    keys.append(f"{instance} {sense.key or sense.synset}\n")
                    lines.append(f'<instance id="{instance}" {rest_of_tag}</instance>\n')
                else:
                    lines.append(f"<wf {rest_of_tag}</wf>\n")
            yield "".join(lines) + "</sentence>\n", "".join(keys)
        yield "</text>\n", ""
    yield "</corpus>\n", ""


WRITERS: dict[str, Writer] = {"jsonl": json_lines, "conllu": conllu, "xml": wsd_xml}


def _documents(tagged: Tagged) -> Iterator[tuple[str, Iterator[tuple[str, list[_Word]]]]]:
    """Each document's name and its sentences, which are their piece's text and their words."""
    with_words = (item for item in tagged if item[1].tokens)
    for name, pieces in groupby(with_words, lambda item: item[0].document):
        yield name, ((p.text, words) for p, tagging in pieces for words in _sentences(p.text, tagging))


def _sentences(text: str, tagging: Tagging) -> Iterator[list[_Word]]:
    """What stands between two sentences goes with the second, so that no mark is lost."""
    at = 0
    for number, tokens in groupby(tagging.tokens, lambda token: token.sentence):
        parts = [
            _Word(*part, token) for token in tokens for part in token.parts or [(token.start, token.end)]
        ]
        end = len(text) if number == tagging.tokens[-1].sentence else tagging.sentences[number][1]
        words: list[_Word] = []
        for part in sorted(parts, key=lambda word: word.start):
            words += [*(_Word(*mark.span()) for mark in _MARK.finditer(text, at, part.start)), part]
            at = part.end
        yield words + [_Word(*mark.span()) for mark in _MARK.finditer(text, at, end)]
        at = max(at, end)
