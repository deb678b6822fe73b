"""Read SemCor 3.0 from a tar archive of its XML files."""

import tarfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from loaders.evaluation.gold_senses import GoldDocument, GoldToken, join_tokens

_POS = dict(zip("12345", "nvara", strict=True))


def read_semcor(path: Path) -> Iterator[GoldDocument]:
    """Names, which SemCor tags as `person`, `group` or `location`, are no targets."""
    with tarfile.open(path) as archive:
        for member in archive:
            if member.name.endswith(".xml") and (file := archive.extractfile(member)):
                root = etree.fromstring(file.read(), etree.XMLParser(recover=True))
                yield join_tokens(member.name, [list(map(_token, s)) for s in root.iter("s")])


def _token(element: etree._Element) -> GoldToken:
    text, lemma, senses = (element.text or "").replace("_", " "), element.get("lemma"), element.get("lexsn")
    if not lemma or not senses or element.get("pn"):
        return GoldToken(text)
    return GoldToken(text, lemma, _POS.get(senses[0]), [f"{lemma}%{sense}" for sense in senses.split(";")])
