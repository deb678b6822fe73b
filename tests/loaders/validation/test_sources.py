import json

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import loaders
from kb.model import SENSE_ID, Addition, Lexicon, LexiconInfo, Link, Relation, Sense, Skipped, Source, Synset
from loaders.validation.cycles import cycles
from loaders.validation.sources import validate_sources
from tests import miniature
from tests.support import shared


def both(start, end, kind="hypernym", back="hyponym"):
    return [Relation(f"t-{start}", kind, f"t-{end}"), Relation(f"t-{end}", back, f"t-{start}")]


def source(*more, **parts):
    synsets = [Synset("t-1", "n", [Sense("dog")], ili="i1"), Synset("t-2", "n", [Sense("animal")]), *more]
    return Source("t", "test", [Lexicon(LexiconInfo("t", "en"), synsets)], **parts)


def codes(checked, **options):
    [report] = validate_sources({"file": checked}, **options)
    return [finding.code for finding in report.errors + report.warnings]


@pytest.mark.parametrize(
    ("code", "broken"),
    [
        ("repeated-synset", source(Synset("t-2", "n", []))),
        ("repeated-lemma", source(Synset("t-3", "n", [Sense("cat"), Sense("cat")]))),
        ("repeated-ili", source(Synset("t-3", "n", [], ili="i1"))),
        ("repeated-relation", source(relations=both(1, 2) + both(1, 2)[:1])),
        ("repeated-relation", source(links=[Link("t-2", "i1")] * 2)),
        ("dangling-reference", source(relations=[Relation("t-1", "hypernym", "t-9")])),
        ("dangling-reference", source(relations=[Relation("t-1", "pertainym", "t-2", "dog", "beast")])),
        ("dangling-reference", source(links=[Link("t-1", "wn30-99999999-n")])),
        ("dangling-reference", source(additions=[Addition("t-9", [Sense("cat")])])),
        ("dangling-successor", source(redirects={"t-8": "t-9"})),
        ("cycle", source(relations=both(1, 2) + both(2, 1, "instance_hypernym", "instance_hyponym"))),
        (
            "cycle",
            source(relations=both(1, 2, "holo_part", "mero_part") + both(1, 2, "mero_part", "holo_part")),
        ),
        ("self-relation", source(relations=[Relation("t-1", "antonym", "t-1")])),
        ("missing-inverse", source(relations=both(1, 2)[:1])),
        ("missing-inverse", source(relations=[Relation("t-1", "antonym", "t-2", "dog", "animal")])),
        ("skipped", source(skipped=[Skipped("line 3", "it has no word")])),
    ],
)
def test_each_fault_gets_its_code_and_nothing_else(code, broken):
    assert codes(broken) == [code]


def test_a_sound_source_passes():
    assert codes(source(relations=both(1, 2) + both(1, 2, "similar", "similar"))) == []


def test_files_may_refer_to_one_another():
    extension = Source("more", "test", relations=[Relation("t-1", "also", "t-2")])
    assert codes(extension) == ["dangling-reference"] * 2
    assert [report.errors for report in validate_sources({"a": source(), "b": extension})] == [[], []]


def test_an_extension_may_relate_the_senses_that_it_adds():
    relation = Relation("t-1", "also", "t-2", "hound", "animal")
    assert codes(source(additions=[Addition("t-1", [Sense("hound")])], relations=[relation])) == []


@pytest.mark.parametrize(
    ("code", "name", "text"),
    [
        ("dangling-reference", "a.tab", "02084071-n\tfas:lemma\tسگ\n14869976-n\tfas:lemma\tآلاینده\n"),
        ("repeated-entry", "a.txt", "dog {n} :: سگ\n" * 2),
    ],
)
def test_a_fault_that_the_reader_skips_keeps_its_code(home, tmp_path, vazheh, code, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    [report] = json.loads(vazheh("validate", tmp_path / name, "--json").output)
    assert [finding["code"] for finding in report["errors"] + report["warnings"]] == [code]


def test_a_loaded_copy_does_not_vouch_for_a_lost_synset():
    relations = [Relation("t-1", "hypernym", "t-9"), Relation("t-1", "hypernym", "other-9")]
    found = codes(source(relations=relations), elsewhere=lambda name: Synset(name, "n", []))
    assert found == ["dangling-reference"]


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef")), max_size=9))
def test_cycles_are_real_and_none_is_missed(edges):
    found = list(cycles(edges))
    assert bool(found) != nx.is_directed_acyclic_graph(nx.DiGraph(edges))
    assert all(path[0] == path[-1] and nx.is_path(nx.DiGraph(edges), path) for path in found)


def test_the_command_reads_a_file_and_resolves_its_links(home, tmp_path, farsnet_file, vazheh):
    assert vazheh("validate", farsnet_file).exit_code == 0
    loop = "INSERT INTO synset_relation(type, synset, synset2) VALUES ('Hypernym', 1, 4);"
    result = vazheh("validate", miniature.write_farsnet(tmp_path / "loop.db3", loop), "--json")
    [report] = json.loads(result.output)
    assert result.exit_code == 1
    assert [error["message"] for error in report["errors"]] == ["hypernym: farsnet-1 > farsnet-4 > farsnet-1"]


def test_the_faults_of_a_wn_lmf_file_are_errors(home, tmp_path, vazheh):
    (tmp_path / "t.xml").write_text(
        """<LexicalResource><Lexicon id="t" label="t" language="en" email="" license="" version="1">
        <LexicalEntry id="e"><Lemma writtenForm="dog" partOfSpeech="n"/>
        <Sense id="a" synset="t-1"/><Sense id="b" synset="t-1"/><Sense id="c" synset="t-7"/></LexicalEntry>
        <Synset id="t-1"><SynsetRelation relType="hypernym" target="t-9"/></Synset><Synset id="t-1"/>
        </Lexicon></LexicalResource>"""
    )
    [report] = json.loads(vazheh("validate", tmp_path / "t.xml", "--json").output)
    found = [error["code"] for error in report["errors"]]
    assert found == ["repeated-synset", "repeated-lemma", "dangling-reference", "dangling-reference"]


def test_relations_between_sense_ids_are_checked_where_their_lexicon_is_known():
    relations = [Relation("t-sense-7", "also", f"t-sense-{end}", SENSE_ID, SENSE_ID) for end in (8, 9)]
    synset = Synset("t-3", "n", [Sense(x, notes=(("id", x),)) for x in "78"])
    table = Source("table", "test", relations=relations)
    assert codes(table) == ["unchecked-references"]
    assert codes(table, synsets_of=lambda _: [synset]) == ["dangling-reference"]
    assert codes(source(synset, relations=relations)) == ["dangling-reference"]


def test_an_extension_finds_the_senses_of_its_base(home, vazheh):
    base, extension = (shared(f"data/wordnets/lmf/mini-lmf-1.{minor}.xml") for minor in (0, 1))

    def dangling(*files):
        errors = json.loads(vazheh("validate", *files, "--json").output)[-1]["errors"]
        return [error for error in errors if error["code"] == "dangling-reference"]

    assert dangling(extension)
    assert dangling(base, extension) == []
    with loaders.build([base, extension]) as lexicon:
        assert [lexicon.store.skipped(x.name) for x in lexicon.store.sources[3:]] == [[]]
    assert dangling(extension) == []
