import gzip
import json
import shutil

import pytest

import loaders
from kb import KnowledgeBase, SourceError


@pytest.fixture
def glossaries(tmp_path):
    """Two clients' files of one name."""
    for client, row in ("a", "zither,قانون"), ("b", "oud,بربط\nalone,"):
        (tmp_path / client).mkdir()
        (tmp_path / client / "glossary.csv").write_text(f"en,fa\n{row}\n")
    return tmp_path / "a" / "glossary.csv", tmp_path / "b" / "glossary.csv"


def sources_of(home, *words):
    with KnowledgeBase.open(home) as lexicon:
        return [[sense.source for sense in lexicon.lookup(word).senses] for word in words]


def test_the_same_content_changes_nothing_however_it_is_named_or_packed(home, glossaries, tmp_path, vazheh):
    assert "Added glossary.csv as glossary." in vazheh("build", glossaries[0]).stdout
    catalog = (home / "vazheh.json").read_bytes()
    (packed := tmp_path / "other.csv.gz").write_bytes(gzip.compress(glossaries[0].read_bytes()))
    for arguments in [glossaries[0]], [packed], [packed, "--append"], [glossaries[0], "--replace"]:
        assert "loaded already, as glossary" in vazheh("build", *arguments).stdout
    assert (home / "vazheh.json").read_bytes() == catalog


@pytest.mark.parametrize(
    ("options", "status", "sources"),
    [
        ([], 1, [["glossary"], []]),
        (["--name", "Client B"], 0, [["glossary"], ["client-b"]]),
        (["--replace"], 0, [[], ["glossary"]]),
        (["--append"], 0, [["glossary"], ["glossary"]]),
    ],
)
def test_a_taken_name_is_refused_until_renamed_replaced_or_appended(
    home, glossaries, vazheh, options, status, sources
):
    vazheh("build", glossaries[0])
    result = vazheh("build", glossaries[1], *options)
    assert result.exit_code == status
    assert ("--name" if status else "line 3: it has a term only in en") in result.output
    for glossary in glossaries:
        shutil.rmtree(glossary.parent)
    shutil.rmtree(home / "generations")
    loaders.build([], home).close()
    assert sources_of(home, "zither", "oud") == sources
    assert len(list((home / "kept").iterdir())) == sum(map(len, sources))


def test_replacing_with_one_of_the_appended_files_drops_the_others(home, glossaries):
    loaders.build(glossaries, home, name="all").close()
    assert sources_of(home, "zither", "oud") == [["all"], ["all"]]
    loaders.build(glossaries[1], home, if_taken="replace").close()
    assert sources_of(home, "zither", "oud") == [[], ["all"]]


def test_a_renamed_wordnet_gets_new_ids_and_keeps_its_edges(home, farsnet_file):
    with loaders.build(farsnet_file, home, name="old") as lexicon:
        assert lexicon.describe("old-4").relations["hypernym"][0].id == "old-1"


def test_a_folder_is_kept_whole(home, glossaries):
    loaders.build(glossaries[0].parent, home).close()
    shutil.rmtree(glossaries[0].parent)
    shutil.rmtree(home / "generations")
    loaders.build([], home).close()
    assert sources_of(home, "zither") == [["glossary"]]


def test_remove_takes_out_the_senses_the_triples_and_the_kept_file(home, glossaries, vazheh):
    vazheh("build", glossaries[0])
    assert vazheh("remove", "glossary").exit_code == 0
    assert (sources_of(home, "zither"), list((home / "kept").iterdir())) == ([[]], [])
    with KnowledgeBase.open(home) as lexicon:
        assert not lexicon.sparql('ASK { ?s ?p "zither"@en }').json()["boolean"]
    assert "No source is named" in vazheh("remove", "glossary").stderr
    assert "bundled" in vazheh("remove", "wn30").stderr


@pytest.mark.parametrize("name", ["wn30", "FA", "borrowed", "en"])
def test_a_reserved_name_does_not_clash(home, tmp_path, name):
    (path := tmp_path / f"{name}.tab").write_text("02084071-n\tfas:lemma\tهاپو‌کومار\n")
    with loaders.build(path, home) as lexicon:
        (sense,) = lexicon.lookup("هاپوکومار").senses
        assert (sense.source, sense.synset) == (f"user-{name.lower()}", f"user-{name.lower()}-02084071-n")


def test_a_name_never_leads_out_of_the_folder(home, glossaries):
    with loaders.build(glossaries[0], home, name="../../x>") as lexicon:
        assert lexicon.info().sources[-1].name == "x"


def test_two_sources_cannot_share_a_lexicon(home, glossaries, tmp_path):
    (path := tmp_path / "glossary-fa.tab").write_text("02084071-n\tfas:lemma\tهاپو\n")
    with pytest.raises(SourceError, match="both have a lexicon named 'glossary-fa'"):
        loaders.build([glossaries[0], path], home)


def test_a_long_report_is_cut_and_info_gives_all_of_it(home, tmp_path, vazheh):
    (path := tmp_path / "gaps.csv").write_text("en,fa\noud,بربط\n" + "alone,\n" * 40)
    assert "and 15 more" in vazheh("build", path).stdout
    assert vazheh("info", "gaps").stdout.count("skipped line") == 40
    assert len(json.loads(vazheh("build", path, "--json").stdout)["reports"][0]["skipped"]) == 40
