import csv
import io
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import loaders
from kb.errors import SourceError
from loaders.formats import read_source
from loaders.tables import read_tables
from tests.support import DOG

ROWS = [
    ["English", "Persian", "Domain", "Notes"],
    ["load balancer", "متعادل‌کننده بار", "IT", 'not "LB", please'],
    ["dog", "سگ", "pets", ""],
    ["bank", "کرانه یکم؛ کرانه دوم", "", "two"],
]


def as_text(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def write(tmp_path, text, encoding="utf-8", name="terms.csv"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


def entries(path):
    english, persian = (lexicon.synsets for lexicon in read_source(path).lexicons)
    return [
        ([x.lemma for x in first.senses], [x.lemma for x in second.senses], dict(first.notes))
        for first, second in zip(english, persian, strict=True)
    ]


EXPECTED = [
    (["load balancer"], ["متعادل‌کننده بار"], {"Domain": "IT", "Notes": 'not "LB", please'}),
    (["dog"], ["سگ"], {"Domain": "pets"}),
    (["bank"], ["کرانه یکم", "کرانه دوم"], {"Notes": "two"}),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_any_separator_and_encoding(tmp_path, delimiter, encoding):
    assert entries(write(tmp_path, as_text(ROWS, delimiter).replace("ی", "ي"), encoding)) == EXPECTED


@pytest.mark.parametrize(
    "rows",
    [
        [["Glossary, second draft"], ["Client:", "Acme"], [], *ROWS],
        [["Glossary", "واژه‌نامه"], *ROWS],
        [row[::-1] for row in ROWS],
        [ROWS[0], ["", "", "", ""], ROWS[1], [], ROWS[0], *ROWS[2:]],
        [["", *row, ""] for row in ROWS],
        [["انگلیسی", "معادل فارسی", *ROWS[0][2:]], *ROWS[1:]],
        [["Term (en-US)", "FA_IR", *ROWS[0][2:]], *ROWS[1:]],
        [["Source", "Target", *ROWS[0][2:]], *ROWS[1:]],
        [["Term", "معادل", *ROWS[0][2:]], *ROWS[1:]],
        [["Word", "Meaning", *ROWS[0][2:]], *ROWS[1:]],
        [["Ours", "Theirs", *ROWS[0][2:]], *ROWS[1:]],
    ],
)
def test_any_title_header_and_column_order(tmp_path, rows):
    assert entries(write(tmp_path, as_text(rows))) == EXPECTED


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_semicolons_in_cells_of_many_lines_are_not_the_separator(tmp_path, quoting):
    rows = [["English", "Persian", "Example"], *([word, "سگ", "a; b\nc; d\ne; f"] for word in ("dog", "cur"))]
    csv.writer(text := io.StringIO(), quoting=quoting).writerows(rows)
    assert entries(write(tmp_path, text.getvalue())) == [(["dog"], ["سگ"], {}), (["cur"], ["سگ"], {})]


def test_a_name_and_its_translation_keep_their_commas(tmp_path):
    path = write(tmp_path, "en\tfa\nBonn, Germany\tبن، آلمان\ncar, auto\tخودرو، ماشین\n")
    assert entries(path) == [
        (["Bonn, Germany"], ["بن، آلمان"], {}),
        (["car", "auto"], ["خودرو", "ماشین"], {}),
    ]
    assert "line 2 'Bonn, Germany'" in dict(read_source(path).notes)["read as one name"]


def test_with_no_header_the_first_row_is_an_entry(tmp_path):
    found = entries(write(tmp_path, "واژه,word\nانگلیسی,English\n"))
    assert found == [(["word"], ["واژه"], {}), (["English"], ["انگلیسی"], {})]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dog,سگ,pets\ncat,گربه,pets\n", "unclear which column in Latin script"),
        ("a,b\n1,2\n", "no columns that Vazheh knows"),
        ("English,Persian\n", "no entry"),
        ("English,Persian\ndog,???\n", "lost in saving"),
        ('English,Persian\ndog,"سگ\ncat,گربه\n', "line 2 is never closed"),
        ("English,Persian,Notes\ndog,سگ,x\ncat,گر", "truncated"),
        ("", "is empty"),
    ],
)
def test_an_unclear_or_broken_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(SourceError, match=cause):
        read_source(write(tmp_path, text))


def test_bad_rows_are_reported_by_line(tmp_path):
    path = write(tmp_path, 'en,fa\n"a\nb",یک\ncat,\ndog,سگ,x\nlion,شیر\nlion,شير\nlion,شیر\n')
    assert [part.where for part in read_source(path).skipped] == ["line 4", "line 5", "line 7", "line 8"]


def test_a_first_entry_that_lacks_a_term_is_reported_too(tmp_path):
    source = read_source(write(tmp_path, "Draft\nSource,Target,Notes\ncat,,todo\ndog,سگ,done\n"))
    assert [part.where for part in source.skipped] == ["line 3"]
    assert ("taken as a title", "Draft") in source.notes


@given(st.lists(st.lists(st.text('ab,;"\t\nسگ', min_size=1).map("x{}x".format), min_size=2, max_size=2)))
def test_cells_come_back_as_they_were_written(tmp_path_factory, rows):
    rows = [["en", "fa"], *rows]
    (table,) = read_tables(write(tmp_path_factory.getbasetemp(), as_text(rows)))
    assert [row.cells for row in table.rows] == rows


def test_a_workbook_gives_what_its_csv_gives(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Read me first"])
    for title, rows in ("IT", [["Title"], [], *ROWS[:2]]), ("Rest", [ROWS[0], *ROWS[2:]]):
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    sheet.append(["'-ism", "گرایی", datetime(2024, 2, 1), 3.0])
    workbook.save(path := tmp_path / "terms.xlsx")
    assert entries(path) == [*EXPECTED, (["-ism"], ["گرایی"], {"Domain": "2024-02-01", "Notes": "3"})]
    assert [part.where for part in read_source(path).skipped] == ["sheet Sheet"]
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(SourceError, match="truncated"):
        read_source(path)


def test_a_pair_with_no_synset_is_looked_up_and_translated(home, tmp_path, vazheh):
    with loaders.build(write(tmp_path, as_text(ROWS)), home) as lexicon:
        (sense,) = lexicon.lookup("Load Balancers").senses
        assert [(x.lemma, x.source, x.link) for x in sense.equivalents] == [
            ("متعادل‌کننده بار", "terms", "exact")
        ]
        assert dict(sense.notes)["Domain"] == "IT"
        assert lexicon.translate("load balancer").phrase == "متعادل‌کننده بار"
        assert lexicon.translate("متعادل کننده بار").phrase == "load balancer"
    assert "Domain: IT" in vazheh("lookup", "load balancer").stdout


def test_a_term_is_offered_even_for_a_word_with_many_senses(home, tmp_path):
    with loaders.build(write(tmp_path, as_text(ROWS)), home) as lexicon:
        offered = [candidate.lemma for candidate in lexicon.translate("bank").tokens[0].candidates]
        assert len(lexicon.synsets("bank")) > 15
        assert {"کرانه یکم", "کرانه دوم"} <= set(offered)


def test_only_evidence_links_an_entry_and_the_link_lends_nothing(home, tmp_path):
    path = write(tmp_path, as_text([*ROWS, ["car; automobile", "ارابه آتشین"]]))
    with loaders.build(path, home) as lexicon:

        def in_wordnet(word):
            entry = lexicon.describe(lexicon.synsets(word, lexicon="terms-fa")[0])
            assert entry.relations == {}
            return [(x.id, x.link) for x in entry.equivalents if x.lexicon == "wn30"]

        assert in_wordnet("سگ") == [(DOG, "inferred")]
        assert in_wordnet("ارابه آتشین") == [("wn30-02958343-n", "inferred")]
        assert in_wordnet("کرانه یکم") == []


def test_ids_survive_edits_to_other_rows(tmp_path):
    before, after = (read_source(write(tmp_path, as_text(rows))) for rows in (ROWS, [ROWS[0], *ROWS[2:]]))
    assert before.links[1:] == after.links


TBX_2 = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd"><martif type="TBX">
<martifHeader><fileDesc><titleStmt><title>Acme</title></titleStmt></fileDesc></martifHeader><text><body>
<termEntry id="c1"><descrip type="subjectField">IT</descrip>
<langSet xml:lang="en-US"><descripGrp><descrip type="definition">a <hi>copy</hi></descrip></descripGrp>
<ntig><termGrp><term>backup</term><termNote type="partOfSpeech">Noun</termNote></termGrp></ntig></langSet>
<langSet xml:lang="fa-IR">
<tig><term>بکاپ</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
<tig><term>پشتيبان</term></tig></langSet></termEntry>
<termEntry><langSet xml:lang="en"><tig><term>alone</term></tig></langSet></termEntry>
</body></text></martif>"""
TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="urn:m" xmlns:basic="urn:b" style="dct">
<tbxHeader><fileDesc><titleStmt><title>Acme</title></titleStmt></fileDesc></tbxHeader><text><body>
<conceptEntry id="c1"><min:subjectField>IT</min:subjectField>
<langSec xml:lang="en"><basic:definition>a copy</basic:definition>
<termSec><term>backup</term><min:partOfSpeech>noun</min:partOfSpeech></termSec></langSec>
<langSec xml:lang="fa">
<termSec><term>بکاپ</term><min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus></termSec>
<termSec><term>پشتیبان</term></termSec></langSec></conceptEntry>
<conceptEntry/></body></text></tbx>"""


@pytest.mark.parametrize("text", [TBX_2, TBX_3])
def test_tbx_puts_deprecated_terms_last_and_keeps_its_facts(tmp_path, text):
    source = read_source(write(tmp_path, text, name="terms.tbx"))
    (english,), (persian,) = (lexicon.synsets for lexicon in source.lexicons)
    assert (source.lexicons[0].info.label, english.pos, english.definition) == ("Acme", "n", "a copy")
    assert [text for _, text in english.notes] == ["c1", "IT"]
    assert [sense.lemma for sense in persian.senses] == ["پشتیبان", "بکاپ"]
    assert persian.senses[1].notes[0][1] == "deprecatedTerm-admn-sts"
    assert [part.where for part in source.skipped] == ["line 9"]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "tbx"])
def test_an_exported_glossary_reads_back_the_same(home, tmp_path, vazheh, suffix):
    path = write(
        tmp_path, TBX_2.replace("</descrip>\n", f'</descrip><ref type="synset">{DOG}</ref>'), name="t.tbx"
    )
    vazheh("build", path)
    exported = tmp_path / "out" / f"t.{suffix}"
    exported.parent.mkdir()
    assert vazheh("export", exported, "--lexicon", "t-en", "--lexicon", "t-fa").exit_code == 0
    before, after = read_source(path), read_source(exported)
    assert after.links == before.links
    assert before.links[-1].target == DOG
    for old, new in zip(before.lexicons, after.lexicons, strict=True):
        new.synsets[0].notes = tuple(x for x in new.synsets[0].notes if x[0] != "exported from")
        assert [x.lemma for x in new.synsets[0].senses] == [x.lemma for x in old.synsets[0].senses]
        assert [x.notes for x in new.synsets[0].senses] == [x.notes for x in old.synsets[0].senses]
        assert (new.synsets[0].definition, new.synsets[0].notes) == (
            old.synsets[0].definition,
            old.synsets[0].notes,
        )


def test_tbx_entities_reach_no_other_file(tmp_path):
    secret = write(tmp_path, "secret", name="secret.txt")
    declaration = f'[<!ENTITY x SYSTEM "{secret.as_uri()}">]'
    text = TBX_2.replace('SYSTEM "TBXcoreStructV02.dtd"', declaration).replace("backup", "&x;")
    with pytest.raises(SourceError, match="entity"):
        read_source(write(tmp_path, text, name="terms.tbx"))
