import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import SourceError
from loaders.corpus import lines
from loaders.corpus.pieces import cut, find_files, read_pairs, read_pieces
from tests.support import shared

PAIRS = [('"Milk," he said.', "گفت: «شير»."), ("The lion, too.", "شير هم.")]
(EN_1, FA_1), (EN_2, FA_2) = PAIRS
QUOTED_1 = '"""Milk,"" he said."'


def pairs(tmp_path, content, name="corpus.tsv", encoding="utf-8"):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return [pair[:2] for pair in read_pairs(tmp_path / name)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize(
    "content",
    [
        f"en\tfa\n{EN_1}\t{FA_1}\n{EN_2}\t{FA_2}\n",
        f"{FA_1}\t{EN_1}\r\n\r\n{FA_2}\t{EN_2}",
        f"My corpus\n\nSource\tTarget\n{EN_1}\t{FA_1}\n\t\n{EN_2}\t{FA_2}\t\n",
        f"فارسي\tانگليسي\n{FA_1}\t{QUOTED_1}\n{FA_2}\t{EN_2}\n",
        f'id,Persian,English\n1,{FA_1},{QUOTED_1}\n2,{FA_2},"{EN_2}"\n',
        f"sep=;\nde;EN;FA\nMilch, sagte er;{QUOTED_1};{FA_1}\nDer Lowe auch;{EN_2};{FA_2}\n",
        f"a1\t{EN_1}\t{FA_1}\nb2\t{EN_2}\t{FA_2}\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, content, encoding):
    assert pairs(tmp_path, content, encoding=encoding) == PAIRS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no column of Persian"),
        (f"doc\ten\tfa\nd1\t\t{FA_2}\n", "no column of English"),
        ("one two\tthree four\n" * 3, "no column of"),
        (f"Der Lowe\t{EN_2}\t{FA_2}\n", "several of its columns"),
        (f"en\tfa\n{EN_2}\t{FA_2}\n{EN_2}\t{FA_2}\tmore\n", "line 3: it has more than 2"),
        (f"en\tfa\n{EN_2}\t{FA_2}\n{FA_2}\n", "line 3: it has one column"),
        (f'en,fa\nlion,{FA_2}\n"lion,{FA_2}\n', "line 3"),
    ],
)
def test_unclear_tables_are_refused(tmp_path, content, message):
    with pytest.raises(SourceError, match=f"corpus.tsv: .*{message}"):
        pairs(tmp_path, content)


@pytest.mark.parametrize(("name", "count"), [("flores200", 1012), ("tico19", 3071), ("tatoeba", 3757)])
def test_published_corpora_are_read_whole(name, count):
    path = shared(f"data/parallel/{name}.tsv")
    rows = [
        [" ".join(cell.split()) for cell in line.split("\t")] for line in path.read_text().split("\n")[1:-1]
    ]
    assert len(rows) == count
    assert [[pair.en, pair.fa] for pair in read_pairs(path)] == [row[-2:] for row in rows]


TMX = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en-US"><note>no text</note></header><body>
<tu><tuv xml:lang="de"><seg>Milch</seg></tuv>
  <tuv xml:lang="FA-ir"><prop type="x">no text</prop><seg>{FA_1}</seg></tuv>
  <tuv xml:lang="en-US"><seg>"<bpt i="1">&lt;a x="<sub>tip</sub>"&gt;</bpt>Mi<ept i="1">&lt;/a&gt;</ept>lk,"
    <hi>he</hi><ph>&lt;br/&gt;</ph>said.</seg></tuv></tu>
<tu><tuv lang="eng"><seg>{EN_2}</seg></tuv><tuv lang="fas"><seg><![CDATA[{FA_2}]]></seg></tuv></tu>
<tu><tuv xml:lang="de"><seg>Nichts</seg></tuv></tu>
</body></tmx>
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1256"])
def test_tmx_goes_by_language_code_and_drops_inline_codes(tmp_path, encoding):
    assert pairs(tmp_path, TMX, "memory.TMX", encoding) == PAIRS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TMX[:-12], "cut short"),
        (TMX.replace("FA-ir", "ar").replace('"fas"', '"ar"'), "its languages are: ar, de, en"),
        (TMX.replace("too", "&nbsp;"), "undefined entity"),
        ('<!DOCTYPE tmx [<!ENTITY x SYSTEM "other.txt">]><tmx>&x;</tmx>', "refers to a file"),
    ],
)
def test_bad_tmx_is_refused(tmp_path, content, message):
    with pytest.raises(SourceError, match=message):
        pairs(tmp_path, content, "memory.tmx")


@given(st.text("ab .\n", max_size=200), st.integers(1, 40))
def test_pieces_are_small_and_add_up_to_the_text(text, size):
    pieces, at = list(cut("x", text.splitlines(keepends=True), size)), 0
    assert "".join(piece.text for piece in pieces) == text
    for piece in pieces:
        assert 0 < len(piece.text) <= size
        assert piece.line == text.count("\n", 0, at) + 1
        at += len(piece.text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
def test_a_large_file_is_streamed(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 1 << 14)
    path, text = tmp_path / "large.txt", f"{FA_2 * 30}\r\n" * 4000
    path.write_bytes(text.encode(encoding))
    assert "".join(piece.text for piece in read_pieces("x", path, "fa", 5000)) == text.replace("\r", "")
    tracemalloc.start()
    count = sum(1 for _ in read_pieces("x", path, "fa", 5000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count > 100
    assert peak < len(text)


def test_damage_in_a_large_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 100)
    (tmp_path / "cut.txt").write_bytes(("شیر\n" * 100).encode()[:-2])
    with pytest.raises(SourceError, match="truncated"):
        list(read_pieces("x", tmp_path / "cut.txt", "fa", 5000))


def test_a_folder_gives_its_texts_in_order(tmp_path):
    for name in "b.TXT", "a/c.tsv", ".git/d.txt", "e.png":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list(find_files(tmp_path)) == ["a/c.tsv", "b.TXT"]
