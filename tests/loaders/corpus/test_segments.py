import gzip
import json
import textwrap
import zipfile

import pytest
from openpyxl import Workbook

from kb.corpus.shards import Segment
from kb.errors import SourceError
from loaders.corpus.adding import add_corpus
from loaders.corpus.segments import read_segments
from tests.corpus_support import ENGLISH, PERSIAN, add_lines, counts_of, made_up, without_places, write

LINES = made_up(PERSIAN, 30)
PAIRS = [Segment(*pair) for pair in zip(made_up(ENGLISH, 30), LINES, strict=True)]
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(path):
    return list(read_segments(path, []))


def docx(path, body, notes=""):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", f"<w:document {WORD}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/footnotes.xml", f"<w:footnotes {WORD}>{notes}</w:footnotes>")
    return path


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def tmx(pairs):
    units = (
        f'<tu><tuv xml:lang="fa-IR"><seg>{fa}</seg></tuv>'
        f'<tuv xml:lang="EN-US"><seg><bpt i="1">&lt;b&gt;</bpt>{en}<ept>&lt;/b></ept></seg></tuv></tu>'
        for en, fa in pairs
    )
    return ['<?xml version="1.0"?>', '<tmx version="1.4"><body>', *units, "</body></tmx>"]


@pytest.mark.parametrize(
    "lines",
    [
        LINES,
        ["\x1b".join(LINES)],
        [json.dumps([{"body": line} for line in LINES], indent=1)],
        [json.dumps({"id": "x1", "Title": LINES[0], "text": "\n".join(LINES[1:])})],
        [f".DID\t1S{at}\n.Date\t75\\04\\02\n.Cat\tadabh\n{line}" for at, line in enumerate(LINES)],
        [
            '<?xml version="1.0"?><!DOCTYPE HAMSHAHRI2 SYSTEM "hamshahri.dtd"><HAMSHAHRI2>',
            *(f"<DOC><CAT>ورزش</CAT><TEXT><IMAGE>/a.jpg</IMAGE><![CDATA[{x}]]></TEXT></DOC>" for x in LINES),
            "</HAMSHAHRI2>",
        ],
    ],
)
def test_text_formats_give_the_same_sentences(tmp_path, lines):
    assert read(write(tmp_path / "corpus", lines)) == [Segment("", line) for line in LINES]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("a.tsv", ["doc\ten\tfa", *(f"d1\t{en}\t{fa}" for en, fa in PAIRS)]),
        ("a.txt", [f"{fa}\t{en}" for en, fa in PAIRS]),
        ("a.csv", ["My memory", "Persian;English", "", *(f"{fa};{en}" for en, fa in PAIRS)]),
        ("a.jsonl", [json.dumps({"translation": pair._asdict()}) for pair in PAIRS]),
        ("a.xml", tmx(PAIRS)),
    ],
)
def test_parallel_formats_give_the_same_pairs(tmp_path, name, lines):
    assert read(write(tmp_path / name, lines, "utf-16")) == PAIRS


def test_workbook(tmp_path):
    book, skipped = Workbook(), []
    for row in ["My memory"], ["#", "فارسی", "English"], *((at, fa, en) for at, (en, fa) in enumerate(PAIRS)):
        book.active.append(row)
    book.create_sheet("Notes").append(["checked in May"])
    book.save(tmp_path / "a.xlsx")
    assert list(read_segments(tmp_path / "a.xlsx", skipped)) == PAIRS
    assert [x.where for x in skipped] == ["a.xlsx, sheet Notes"]


def test_docx_has_tables_and_footnotes_and_accepts_changes(tmp_path):
    body = (
        f"<w:p>{run('The d')}{run('og ')}<w:del><w:r><w:delText>old </w:delText><w:br/></w:r></w:del>"
        f"<w:ins>{run('runs')}</w:ins><w:moveFrom>{run(' moved')}</w:moveFrom>"
        "<w:r><w:instrText>PAGE</w:instrText></w:r></w:p>"
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Two ')}</w:p><w:p>{run('joined')}</w:p>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('A')}<w:r><w:tab/></w:r>{run('cell')}</w:p></w:tc></w:tr></w:tbl>"
    )
    file = docx(tmp_path / "a.docx", body, f"<w:footnote><w:p>{run('A note')}</w:p></w:footnote>")
    assert [x.en for x in read(file)] == ["The dog runs", "Two joined", "A cell", "A note"]


def test_wrapped_text_is_joined_but_a_list_of_lines_is_not(tmp_path):
    lines = made_up(PERSIAN, 200)
    wrapped = textwrap.wrap(" ".join(lines), 70)
    assert [x.fa for x in read(write(tmp_path / "a.txt", wrapped))] == lines
    unpunctuated = [line.replace(".", "") for line in wrapped]
    assert [x.fa for x in read(write(tmp_path / "b.txt", unpunctuated))] == unpunctuated


def test_encodings_and_tmx_give_the_counts_of_plain_text(home, tmp_path):
    add_lines(tmp_path, "plain", LINES)
    arabic = [line.replace("ی", "ي") for line in LINES]
    for encoding, lines in ("cp1256", arabic), ("utf-16", LINES):
        add_corpus(write(tmp_path / f"{encoding}.txt", lines, encoding))
        assert counts_of(encoding) == counts_of("plain")
    assert add_corpus(tmp_path / "cp1256.txt", name="plain").new == 0
    add_lines(tmp_path, "memory", tmx([("Some text.", " ".join(LINES))]), ".tmx")
    assert without_places(counts_of("memory"))["fa"] == without_places(counts_of("plain"))["fa"]


def test_a_folder_names_what_it_skips_and_what_is_damaged(tmp_path):
    folder, skipped = tmp_path / "texts", []
    folder.mkdir()
    (folder / "a.txt.gz").write_bytes(gzip.compress(b"A dog."))
    (folder / "b.pdf").write_bytes(b"%PDF-1.4 words")
    assert list(read_segments(folder, skipped)) == [Segment("A dog.", "")]
    assert [x.where for x in skipped] == ["texts/b.pdf"]
    with pytest.raises(SourceError, match=r"b\.pdf: it is a PDF"):
        read(folder / "b.pdf")
    write(folder / "c.jsonl", ['{"text": "A cat."}', '{"text": "A c'])
    with pytest.raises(SourceError, match=r"texts/c\.jsonl: line 2"):
        read(folder)
