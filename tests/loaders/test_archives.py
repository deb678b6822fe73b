import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from kb.errors import LimitExceeded, SourceError
from loaders.archives import unpacked
from loaders.formats import read_source

TERMS = "en,fa\nzither,قانون\n".encode()


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(data, str):
                member.type, member.linkname, data = tarfile.SYMTYPE, data, b""
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


PACKED = {
    "terms.csv.gz": gzip.compress(TERMS),
    "terms.csv.xz": lzma.compress(TERMS),
    "terms.csv.bz2": bz2.compress(TERMS),
    "a.zip": zipped({"x/terms.csv": TERMS, "__MACOSX/x/._terms.csv": b"\0", "README.md": b"en,fa"}),
    "a.tgz": gzip.compress(tarred({"./terms.csv.xz": lzma.compress(TERMS)})),
}


def write(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    return tmp_path / name


@pytest.mark.parametrize("name", PACKED)
def test_a_packed_file_reads_as_the_plain_one_and_is_refused_if_truncated(tmp_path, name):
    assert read_source(write(tmp_path, name, PACKED[name])) == read_source(
        write(tmp_path, "terms.csv", TERMS)
    )
    with pytest.raises(SourceError, match="truncated"):
        read_source(write(tmp_path, name, PACKED[name][:-9]))


def test_a_tar_that_is_cut_between_members_is_refused(tmp_path):
    with pytest.raises(SourceError, match="truncated"):
        read_source(write(tmp_path, "a.tar", tarred({"a.csv": TERMS, "b.csv": TERMS})[:1024]))


def test_a_folder_of_sources_is_one_source_and_reports_what_it_cannot_read(tmp_path):
    (folder := tmp_path / "Client A").mkdir()
    write(folder, "it.csv", TERMS + b"alone,\n")
    write(folder, "law.csv.gz", gzip.compress(TERMS))
    write(folder, "logo.png", b"\x89PNG\0\0")
    source = read_source(folder)
    assert (source.name, [x.info.name for x in source.lexicons]) == (
        "client-a",
        ["it-en", "it-fa", "law-en", "law-fa"],
    )
    assert [part.where for part in source.skipped] == ["it.csv line 3", "logo.png"]
    assert sorted(file.name for file in folder.iterdir()) == ["it.csv", "law.csv.gz", "logo.png"]


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("name", ["../out.csv", "a/../../out.csv", "..\\out.csv", "{}/out.csv"])
def test_member_names_never_lead_outside(tmp_path, pack, name):
    with pytest.raises(SourceError, match="leads outside"):
        read_source(write(tmp_path, "a", pack({name.format(tmp_path): TERMS})))
    assert not (tmp_path / "out.csv").exists()


def test_links_in_a_tar_are_not_followed(tmp_path):
    private = write(tmp_path, "private.csv", TERMS)
    with unpacked(write(tmp_path, "a.tar", tarred({"link.csv": str(private), "b.csv": TERMS}))) as folder:
        assert [file.name for file in folder.iterdir()] == ["b.csv"]


@pytest.mark.parametrize(
    "pack", [gzip.compress, lambda x: zipped({"a.csv": x}), lambda x: zipped({"[Content_Types].xml": x})]
)
def test_expansion_is_limited(tmp_path, pack):
    with pytest.raises(LimitExceeded, match="max_expansion_ratio"):
        read_source(write(tmp_path, "bomb", pack(b" " * 12_000_000)))


def test_size_members_and_layers_are_limited(tmp_path, monkeypatch):
    monkeypatch.setenv("VAZHEH_MAX_SOURCE_MB", "1")
    monkeypatch.setenv("VAZHEH_MAX_ARCHIVE_MEMBERS", "2")
    for content in b" " * 1_000_001, gzip.compress(b" " * 1_000_001):
        with pytest.raises(LimitExceeded, match="max_source_mb"):
            read_source(write(tmp_path, "big", content))
    with pytest.raises(LimitExceeded, match="max_archive_members"):
        read_source(write(tmp_path, "many.zip", zipped(dict.fromkeys("abc", TERMS))))
    content = TERMS
    for _ in range(6):
        content = gzip.compress(content)
    with pytest.raises(SourceError, match="times over"):
        read_source(write(tmp_path, "deep.gz", content))
