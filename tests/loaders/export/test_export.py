import csv
import gzip
import io
import json
import zipfile

import openpyxl
import pytest

import loaders
from kb import KnowledgeBase
from kb.errors import BadInput
from loaders.export import FORMATS, export, lmf, tables
from tests import wordnets
from tests.support import DOG

PRIVATE = f"""<Extends ref="wn30" version="3.0"/>
<ExternalLexicalEntry id="wn30-dog-n">
  <ExternalSense id="wn30-dog-02084071-n"><Example>secret use</Example></ExternalSense></ExternalLexicalEntry>
{wordnets.entry("secretword", DOG, "secret1")}
<ExternalSynset id="{DOG}"><Definition>secret gloss</Definition><Example>secret example</Example>
  <SynsetRelation relType="other" dc:type="secret_link" target="wn30-00001740-n"/></ExternalSynset>
<Synset id="secret1" ili=""><SynsetRelation relType="hypernym" target="{DOG}"/></Synset>"""


@pytest.fixture
def small(home):
    with KnowledgeBase.open(home) as lexicon:
        yield lexicon


def text_of(lexicon, name, **options):
    export(lexicon, file := io.BytesIO(), name, **options)
    if name == "xlsx":
        with zipfile.ZipFile(file) as archive:
            return "".join(archive.read(member).decode() for member in archive.namelist())
    return file.getvalue().decode()


@pytest.mark.parametrize("name", FORMATS)
def test_every_export_has_the_licence_and_the_notice(name, small):
    text = text_of(small, name, lexicons="fa")
    assert "creativecommons.org/licenses/by/4.0" in text
    assert "model-written, no human review" in text


def test_chosen_lexicons_hold_nothing_from_other_sources(home, farsnet_file, tmp_path):
    extension = wordnets.lmf(PRIVATE, 'id="secret" language="en"', "LexiconExtension")
    with KnowledgeBase.open(home) as before:
        expected = {
            name: text_of(before, name, lexicons=["wn30", "fa"]) for name in FORMATS if name != "xlsx"
        }
    with loaders.build([farsnet_file, wordnets.write(tmp_path / "x.xml", extension)], home) as lexicon:
        assert all(f"secret {part}" in text_of(lexicon, "lmf") for part in ("use", "gloss", "example"))
        for name, text in expected.items():
            assert sorted(text_of(lexicon, name, lexicons=["wn30", "fa"]).split("\n")) == sorted(
                text.split("\n")
            ), name


@pytest.mark.parametrize("name", ["lmf", "turtle", "nquads", "graphml"])
def test_borrowed_relations_can_be_left_out(name, small):
    lent, own = (text_of(small, name, lexicons="fa", borrowed=choice) for choice in (True, False))
    assert lent.count("hypernym") > 2 * own.count("hypernym") > 0


def test_a_failed_export_leaves_the_old_file_and_no_other(small, tmp_path, monkeypatch):
    def fail(_, file):
        file.write(b"half")
        raise OSError("No space left on device")

    monkeypatch.setattr(lmf, "write", fail)
    (folder := tmp_path / "out").mkdir()
    (folder / "old.xml").write_text("old")
    for name in "old.xml", "new.xml":
        with pytest.raises(OSError, match="No space"):
            export(small, folder / name, overwrite=True)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"old.xml": "old"}


def test_the_command(home, vazheh, tmp_path):
    target = tmp_path / "fa.tab.gz"
    report = json.loads(vazheh("export", target, "--lexicon", "fa", "--json").stdout)
    assert (report["format"], list(report["lexicons"])) == ("omw", ["fa"])
    printed = vazheh("export", "--format", "omw", "--lexicon", "fa").stdout
    assert gzip.decompress(target.read_bytes()).decode() == printed
    assert "02084071-n\tfas:lemma\tسگ\n" in printed

    assert "--force" in vazheh("export", "-o", target).stderr
    assert "wn30" in vazheh("export", "-o", target, "--force").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Choose --format"),
        (["a.doc"], "Unknown format 'doc'"),
        (["a.xml", "--lexicon", "nope"], "Choose from: wn30, fa"),
        (["missing/a.xml"], "does not exist"),
        ([".", "--format", "lmf"], "is a folder"),
    ],
)
def test_mistakes_are_named(arguments, cause, home, vazheh, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = vazheh("export", *arguments)
    assert (result.exit_code, cause in result.stderr) == (1, True)


FORMULAS = ["=1+1", "+1", "-ism", "@SUM(A1)", " =1", "\t=1", "#N/A"]


def test_csv_cells_cannot_be_formulas():
    tables.write_csv(file := io.BytesIO(), ["=h"], [*([text] for text in FORMULAS), ["a;=1"], [-1]])
    cells = [row[0] for row in csv.reader(io.StringIO(file.getvalue().decode("utf-8-sig"), newline=""))]
    assert cells == ["'=h", *(f"'{text}" for text in FORMULAS[:-1]), "#N/A", "a;=1", "-1"]


def test_xlsx_cells_stay_text_and_long_tables_go_on_to_more_sheets(monkeypatch):
    monkeypatch.setattr(tables, "MAX_SHEET_ROWS", 5)
    tables.write_xlsx(file := io.BytesIO(), ["=h"], [[text] for text in [*FORMULAS, "a\0b"]])
    sheets = [[row[0] for row in sheet] for sheet in openpyxl.load_workbook(file)]
    assert [[cell.value for cell in sheet] for sheet in sheets] == [
        ["=h", *FORMULAS[:4]],
        ["=h", *FORMULAS[4:], "a b"],
    ]
    assert {cell.data_type for sheet in sheets for cell in sheet} == {"s"}


def test_xlsx_refuses_to_cut_a_long_text():
    with pytest.raises(BadInput, match="Use CSV"):
        tables.write_xlsx(io.BytesIO(), ["h"], [["x" * 40_000]])
