"""Write collocations, concordances and corpora as CSV or XLSX, and aligned pairs as TMX."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import msgspec

from kb import KnowledgeBase, __version__
from kb.corpus.collocations import Collocate, Collocations
from kb.corpus.concordance import Concordance
from kb.corpus.shards import LANGUAGES, Segment
from kb.corpus.stored import Corpus, added_corpora, known_name
from kb.errors import BadInput
from loaders.archives import plain_name
from loaders.export.markup import DECLARATION, escape, write_text
from loaders.export.tables import Rows, write_csv, write_xlsx

MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "tmx": "application/x-tmx+xml",
}

Exportable = Collocations | Concordance | Corpus


def format_of(path: Path) -> str:
    format = Path(plain_name(path.name)).suffix.lower().lstrip(".")
    if format not in MEDIA_TYPES:
        raise BadInput(f"{path.name} must end in one of: {', '.join(f'.{x}' for x in MEDIA_TYPES)}")
    return format


def corpus_named(lexicon: KnowledgeBase, name: str) -> Corpus:
    corpus = lexicon.store.derived(added_corpora).get(known_name(lexicon.store, name))
    if not corpus:
        raise BadInput("The bundled counts come without their text, so there is nothing to export")
    return corpus


def export(content: Exportable, format: str, file: BinaryIO) -> None:
    if format == "tmx":
        write_text(file, _tmx(_pairs(content)))
    elif format in MEDIA_TYPES:
        (write_csv if format == "csv" else write_xlsx)(file, *_table(content))
    else:
        raise BadInput(f"Unknown format {format!r}. Choose from: {', '.join(MEDIA_TYPES)}")


def _table(content: Exportable) -> tuple[list[str], Rows]:
    if isinstance(content, Corpus):
        return list(LANGUAGES), content.segments()
    if isinstance(content, Collocations):
        header = ["word", "collocate", *Collocate.__struct_fields__[1:]]
        return header, [(content.lemma, *msgspec.structs.astuple(x)) for x in content.collocates]
    return ["corpus", "before", "match", "after", "translation"], [
        (x.corpus, x.text[: x.start], x.text[x.start : x.end], x.text[x.end :], x.translation or "")
        for x in content.lines
    ]


def _pairs(content: Exportable) -> Iterable[Segment]:
    if isinstance(content, Corpus) and content.pairs:
        return filter(all, content.segments())
    if isinstance(content, Concordance):
        pairs = [(x.text, x.translation) for x in content.lines if x.translation]
        if pairs or not content.lines:
            return [Segment(*(pair if content.lang == "en" else pair[::-1])) for pair in pairs]
    raise BadInput("TMX holds aligned pairs, and there are none here. Use CSV or XLSX")


def _tmx(pairs: Iterable[Segment]) -> Iterator[str]:
    yield (
        f'{DECLARATION}<tmx version="1.4">\n'
        f'<header creationtool="Vazheh" creationtoolversion="{__version__}" '
        'segtype="sentence" o-tmf="Vazheh" adminlang="en" srclang="*all*" datatype="plaintext"/>\n<body>\n'
    )
    for pair in pairs:
        variants = (f'<tuv xml:lang="{x}"><seg>{escape(pair.side(x))}</seg></tuv>' for x in LANGUAGES)
        yield f"<tu>{''.join(variants)}</tu>\n"
    yield "</body>\n</tmx>\n"
