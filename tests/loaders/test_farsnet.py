import csv
import lzma
import sqlite3
from contextlib import closing

import pytest

import loaders
from kb.errors import SourceError
from kb.model import Relation
from loaders.farsnet.vocabulary import split_items
from loaders.formats import read_source
from tests.miniature import write_farsnet
from tests.support import DOG, MILK, shared

MORE = """
CREATE TABLE value(id integer primary key, word, value, search_value);
CREATE TABLE speech(id integer primary key, word, value);
CREATE TABLE lexicon(id integer primary key, title);
CREATE TABLE gloss_and_example(id integer primary key, type, content, synset, lexicon);
CREATE TABLE sense_relation(id integer primary key, type, sense, sense2);
ALTER TABLE sense ADD vtansivity;
INSERT INTO value(word, value) VALUES (3, 'جانِوَر'), (3, 'جونور');
INSERT INTO speech(word, value) VALUES (1, 'sak');
INSERT INTO lexicon VALUES (7, 'معين');
INSERT INTO gloss_and_example(type, content, synset, lexicon) VALUES ('EXAMPLE', 'توله‌ها خوابيدند', 4, 7);
INSERT INTO synset(id, pos, gloss, semanticCategory) VALUES (5, 'Verb', 'پارس کردن', 'communication');
INSERT INTO sense(id, value, synset, vpastStem, vpresentStem, vtansivity)
    VALUES (6, 'لاييدن', 5, 'لاييد', 'لاي', 'inTransitive');
INSERT INTO synset_relation(type, synset, synset2, reverse_type) VALUES
    ('Agent', 5, 1, 'Is-Agent-of'), ('Has-Salient defining feature', 1, 5, NULL),
    ('Hypernym', 1, 99, 'Hyponym');
INSERT INTO sense_relation(type, sense, sense2) VALUES ('Refer-to', 4, 1);
UPDATE wordnetsynset SET type = 'Near-equal' WHERE synset = 2;
"""
WORDS = """<?xml version="1.0" encoding="UTF-8"?><WORDS>
<WORD><WID>1</WID><POS>Noun</POS><WORDVALUE>سگ,سک</WORDVALUE><AVAINFO>sag</AVAINFO><SENSES>
  <SENSE><SID>11</SID><SyntactINFO><Countability>yes</Countability></SyntactINFO></SENSE>
  <SENSE><SID>12</SID></SENSE></SENSES></WORD>
<WORD><WID>2</WID><POS>Noun</POS><WORDVALUE>شير</WORDVALUE><SENSES><SENSE><SID>21</SID></SENSE></SENSES></WORD>
<WORD><WID>3</WID><POS>Noun</POS><WORDVALUE>شير سگ</WORDVALUE></WORD></WORDS>"""
SYNSETS = """<SYNSETS>
<SYNSET><ID>1</ID><UID>u1</UID><POS>Noun</POS><SemanticCategory>ANIMAL</SemanticCategory><GLOSS>جانوري</GLOSS>
  <MappedWNsynId><OFFSET>2084071</OFFSET><OFFSET>15388</OFFSET><Type>Equal</Type><Type>Hypernym</Type>
  </MappedWNsynId><SENSES><SENSE><WID>1</WID><SID>11</SID></SENSE></SENSES></SYNSET>
<SYNSET><ID>2</ID><POS>Noun</POS><MappedWNsynId><OFFSET>?</OFFSET></MappedWNsynId>
  <SENSES><SENSE><WID>2</WID><SID>21</SID></SENSE><SENSE><WID>3</WID><SID>31</SID></SENSE></SENSES></SYNSET>
</SYNSETS>"""
RELATIONS = """<SYNSETS_RELATIONS><SYNSET_RELATION><ID_1>2</ID_1><ID_2>1</ID_2>
<RELATION_TYPE>Holonym(part of)</RELATION_TYPE></SYNSET_RELATION></SYNSETS_RELATIONS>"""
SENSE_RELATIONS = """<SENSES_RELATIONS><SENSES_RELATION><SID_1>{}</SID_1><SID_2>{}</SID_2>
<RELATION_TYPE>{}</RELATION_TYPE></SENSES_RELATION></SENSES_RELATIONS>"""


def test_sqlite_keeps_everything(home, tmp_path):
    with loaders.build(write_farsnet(tmp_path / "farsnet2.5.db3", MORE), home) as lexicon:
        dog, milk, _, puppy, bark = (lexicon.describe(f"farsnet-{n}") for n in range(1, 6))
        assert dog.definition == "جانوری که پارس می‌کند؛ نگهبان گله"
        assert ("gloss from وب", "نگهبان گله") in dog.notes
        assert (dog.senses[0].pronunciation, dog.senses[0].notes[-1]) == ("sag", ("pronunciation", "sak"))
        assert (dog.equivalents[0].id, dog.equivalents[0].link) == (DOG, "exact")
        assert {"involved_agent", "has_salient_defining_feature", "hyponym"} <= dog.relations.keys()
        assert dog.senses[0].relations["is_referred_by"][0].lemma == "توله"
        assert milk.definition == "نوشیدنی سفید: از گاو"
        assert (milk.equivalents[0].id, milk.equivalents[0].link) == (MILK, "close")
        assert lexicon.lookup("شیر", lexicon="farsnet").senses[0].equivalents[0].notes == (
            ("type", "Near-equal"),
        )
        assert puppy.notes == (("example from معین", "توله‌ها خوابیدند"),)
        assert bark.category == "communication"
        grammar = {"id": "6", "past stem": "لایید", "present stem": "لای", "vtansivity": "inTransitive"}
        assert dict(bark.senses[0].notes) == grammar
        assert [synset.id for synset in lexicon.synsets("جونور", lexicon="farsnet")] == ["farsnet-3"]
        report = lexicon.report("farsnet")
        assert report.lexicons[0].version == "2.5"
        assert [part.where for part in report.skipped] == ["sense 5", "synset_relation 4"]


def write_tables(database, folder, **options):
    folder.mkdir()
    with closing(sqlite3.connect(database)) as connection:
        for (table,) in connection.execute("SELECT name FROM sqlite_master").fetchall():
            cursor = connection.execute(f"SELECT * FROM {table}")
            with (folder / f"{table}.csv").open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file, **options).writerows([[x[0] for x in cursor.description], *cursor])
    return folder


@pytest.mark.parametrize("delimiter", ",;\t")
def test_the_csv_tables_give_what_sqlite_gives(tmp_path, delimiter):
    database = write_farsnet(tmp_path / "farsnet.db3", MORE)
    ours, theirs = (
        read_source(write_tables(database, tmp_path / "csv", delimiter=delimiter)),
        read_source(database),
    )
    assert (ours.lexicons, ours.relations, ours.links) == (theirs.lexicons, theirs.relations, theirs.links)


def test_tables_that_are_named_one_by_one_are_one_source(home, farsnet_file, tmp_path):
    folder = write_tables(farsnet_file, tmp_path / "csv")
    with loaders.build(
        [folder / f"{x}.csv" for x in ("synset", "sense", "synset_relation")], home
    ) as lexicon:
        assert [source.name for source in lexicon.info().sources] == ["wn30", "fa", "farsnet"]
        assert lexicon.describe("farsnet-4").relations["hypernym"][0].id == "farsnet-1"


@pytest.fixture(params=[("", "2.0", "utf-8"), ("0", "1.0", "utf-8-sig")])
def xml_folder(request, tmp_path):
    suffix, version, encoding = request.param
    (folder := tmp_path / "xml").mkdir()
    (folder / f"words{suffix}.xml").write_text(WORDS, encoding)
    (folder / f"synsets{suffix}.xml").write_text(SYNSETS, encoding)
    (folder / "synsetsRelation.xml").write_text(RELATIONS, encoding)
    (folder / "sensesRelations.xml").write_text(SENSE_RELATIONS.format(11, 31, "جزء غير فعلي فعل مرکب "))
    return folder, version


def test_an_xml_folder(xml_folder):
    source = read_source(xml_folder[0])
    (lexicon,) = source.lexicons
    dog, milk = lexicon.synsets
    assert (lexicon.info.version, dog.category, dog.definition) == (xml_folder[1], "ANIMAL", "جانوری")
    assert (dog.senses[0].variants, dog.senses[0].pronunciation) == (("سک",), "sag")
    assert ("countability", "yes") in dog.senses[0].notes
    assert [sense.lemma for sense in milk.senses] == ["شیر", "شیر سگ"]
    assert [(link.target, link.type) for link in source.links] == [
        (DOG, "exact"),
        ("wn30-00015388-n", "close"),
    ]
    assert Relation("farsnet-2", "holo_part", "farsnet-1") in source.relations
    assert Relation("farsnet-2", "non_verbal_part", "farsnet-1", "شیر سگ", "سگ") in source.relations
    assert [part.reason for part in source.skipped] == ["its word 'سگ' has no synset"]


def test_one_truncated_xml_file_refuses_the_folder(xml_folder):
    (xml_folder[0] / "synsetsRelation.xml").write_text(RELATIONS[:-30])
    with pytest.raises(SourceError, match=r"synsetsRelation\.xml"):
        read_source(xml_folder[0])


def test_a_file_of_sense_relations_joins_a_loaded_farsnet(home, farsnet_file, tmp_path):
    (path := tmp_path / "sensesRelations.xml").write_text(SENSE_RELATIONS.format(4, 1, "Derivational Form"))
    with loaders.build([path, farsnet_file], home) as lexicon:
        assert lexicon.describe("farsnet-4").senses[0].relations["derivation"][0].synset == "farsnet-1"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("DROP TABLE sense;", "no table 'sense'"),
        ("ALTER TABLE sense RENAME TO x; CREATE VIEW sense AS SELECT * FROM x;", "no table 'sense'"),
        ("ALTER TABLE wordnetsynset DROP wnOffset;", "lacks the column 'wnoffset'"),
    ],
)
def test_another_database_is_refused_with_the_cause(tmp_path, changes, cause):
    with pytest.raises(SourceError, match=cause):
        read_source(write_farsnet(tmp_path / "other.db", changes))


def test_a_database_that_lacks_its_last_bytes_is_refused(farsnet_file):
    farsnet_file.write_bytes(farsnet_file.read_bytes()[:-10])
    with pytest.raises(SourceError, match=r"truncated|not a whole"):
        read_source(farsnet_file)


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("مثل: آب", [("", "مثل: آب")]),
        ("يک * دو", [("", "یک"), ("", "دو")]),
        ("سخن:يک * فرهنگ تازه:دو\nسه *", [("سخن", "یک"), ("فرهنگ تازه", "دو سه")]),
    ],
)
def test_a_colon_marks_a_source_only_in_a_list(text, items):
    assert split_items(text) == items


def offsets_by_ili(version):
    path = shared(f"data/wordnets/ili-map-pwn{version}.tab.xz")
    rows = (line.split()[:2] for line in lzma.decompress(path.read_bytes()).decode().splitlines())
    return {ili: offset.replace("s", "a") for ili, offset in rows}


def test_the_real_sample_links_to_the_synsets_that_the_ili_maps_name():
    path = shared("data/farsnet/farsnet3-sample.db3")
    source, old = read_source(path), offsets_by_ili(30)
    right = {offset: f"wn30-{old.get(ili)}" for ili, offset in offsets_by_ili(31).items()}
    links = {(link.source, link.target) for link in source.links}
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as database:
        rows = database.execute("SELECT synset, wnOffset, lower(wnPos) FROM wordnetsynset").fetchall()
    found = sum(
        (f"farsnet-{synset}", right.get(f"{offset:0>8}-{'r' if pos == 'adverb' else pos[0]}")) in links
        for synset, offset, pos in rows
    )
    reported = sum(part.where.startswith("wordnetsynset") for part in source.skipped)
    assert len(rows) == 1521
    assert found >= 0.98 * len(rows)
    assert len(links) + reported >= len(rows)
    assert sum(any(x.lemma == "شیر" for x in synset.senses) for synset in source.lexicons[0].synsets) == 13


def test_the_real_file_of_sense_relations_parses_whole():
    source = read_source(shared("data/farsnet/sensesRelations.xml"))
    assert (len(source.relations), source.skipped) == (7048, [])
    kinds = {"antonym", "derivation", "synonym", "verbal_part", "non_verbal_part"}
    assert {relation.type for relation in source.relations} == kinds
