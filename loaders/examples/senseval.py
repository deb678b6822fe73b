"""Examples as Senseval lexical-sample XML, plain or with a `wf` element around each token."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element

from kb.classify.records import Example
from kb.errors import SourceError
from kb.text.normalize import guess_lang
from loaders.examples.fields import Fields
from loaders.export.markup import DECLARATION, escape, write_text
from loaders.xml_elements import read_elements

#: An item is a lemma and its part of speech: line-n, art.n.
_POS = re.compile(r"[.-][nvarju]$")
#: XML cannot hold this, so it can mark the head.
_MARK = "\0"


def read(path: Path) -> list[tuple[str, Fields]]:
    found: list[tuple[str, Fields]] = []

    def receive(line: str, item: Element) -> None:
        lemma = _POS.sub("", item.get("item", ""))
        for number, instance in enumerate(item.iter("instance"), 1):
            where = f"instance {instance.get('id') or f'{number} after {line}'}"
            found.append((where, {name: x for name, x in _fields(where, lemma, instance).items() if x}))

    read_elements(path, {"lexelt"}, receive)
    return found


def _fields(where: str, lemma: str, instance: Element) -> Fields:
    """Of several answers or heads, the first counts."""
    context, answer = instance.find("context"), instance.find("answer")
    if context is None or (head := context.find(".//head")) is None:
        raise SourceError(f"{where} has no <context> with a <head>")
    if answer is None:
        raise SourceError(f'{where} has no <answer senseid="…"/>')
    head.text, head.tail = _MARK + (head.text or ""), _MARK + (head.tail or "")
    text = "".join(context.itertext())
    before, word, after = text.split(_MARK)
    before += word[: len(word) - len(word.lstrip())]
    after, word = word[len(word.rstrip()) :] + after, word.strip()
    if context.find(".//wf") is not None:
        before, after = (re.sub(r"\s+", " ", part) for part in (before, after))
    before, after = before.lstrip(), after.rstrip()
    return {
        "text": before + word + after,
        "start": str(len(before)),
        "end": str(len(before + word)),
        "lemma": lemma,
        "label": answer.get("senseid", ""),
        "origin": instance.get("origin", ""),
    }


def write(examples: Sequence[Example], file: BinaryIO) -> None:
    write_text(file, _pieces(examples))


def _pieces(examples: Sequence[Example]) -> Iterator[str]:
    items = defaultdict(list)
    for example in examples:
        # Only a lemma that seems to end in a part of speech needs one after it.
        items[example.lemma + ".u" * bool(_POS.search(example.lemma))].append(example)
    yield f'{DECLARATION}<corpus lang="{guess_lang(" ".join(items))}">\n'
    for item, members in items.items():
        yield f'<lexelt item="{escape(item)}">\n'
        for x in members:
            before, word, after = map(escape, (x.text[: x.start], x.text[x.start : x.end], x.text[x.end :]))
            yield (
                f'<instance id="{x.id}" origin="{escape(x.origin)}">\n'
                f'<answer instance="{x.id}" senseid="{escape(x.label)}"/>\n'
                f"<context>\n{before}<head>{word}</head>{after}\n</context>\n</instance>\n"
            )
        yield "</lexelt>\n"
    yield "</corpus>\n"
