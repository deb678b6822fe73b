"""Export, then import: the same knowledge base, and the same answers in other tools."""

import shutil

import msgspec
import networkx as nx
import pytest
import rdflib
import wn
from lxml import etree

import loaders
from kb import KnowledgeBase
from kb.rdf.vocabulary import ID, PREFIXES
from loaders.export import export
from loaders.formats import read_source
from tests.support import DOG, shared
from tests.wordnets import contents, random_wordnet, write, zoo

WHOLE = ["xml", "ttl", "nt", "nq", "jsonld", "graphml"]


@pytest.fixture(scope="module")
def build(miniature_template, tmp_path_factory):
    """Builds a fresh miniature with some files."""

    def build(*files):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("VAZHEH_DATA", str(miniature_template / "data"))
            folder = shutil.copytree(miniature_template / "kb", tmp_path_factory.mktemp("kb") / "kb")
            return loaders.build(files, folder)

    return build


@pytest.fixture(scope="module")
def rich(build, miniature_template, tmp_path_factory):
    with KnowledgeBase.open(miniature_template / "kb") as plain:
        return build(write(tmp_path_factory.mktemp("zoo") / "zoo.xml", zoo(plain)))


@pytest.fixture(scope="module")
def awkward(build, tmp_path_factory):
    return build(write(tmp_path_factory.mktemp("zoo") / "zoo.xml", random_wordnet(1)))


@pytest.mark.parametrize("extension", WHOLE)
@pytest.mark.parametrize("original", ["rich", "awkward"])
def test_a_lexicon_comes_back_whole(original, extension, request, build, tmp_path):
    original = request.getfixturevalue(original)
    export(original, tmp_path / f"out.{extension}", lexicons="zoo")
    with build(tmp_path / f"out.{extension}") as again:
        assert again.store.skipped("zoo") == []
        assert contents(again, "zoo") == contents(original, "zoo")


@pytest.mark.parametrize("extension", WHOLE)
def test_the_bundled_lexicons_are_read_back_record_for_record(extension, rich, tmp_path):
    export(rich, tmp_path / f"all.{extension}")
    source, store = read_source(tmp_path / f"all.{extension}"), rich.store
    assert source.skipped == []
    for read, stored in zip(source.lexicons, store.lexicons, strict=True):
        assert msgspec.structs.asdict(read.info).items() <= msgspec.structs.asdict(stored).items()
        for synset, row in zip(read.synsets, stored.rows, strict=True):
            synset.ili = synset.ili if store.record(row).ili else ""
            assert synset == store.record(row)
    stated = len(store.relations.type) - sum(store.relations.borrowed) + len(store.sense_relations.type)
    assert len(source.relations) == stated
    if extension != "graphml":
        assert ("geese", "n", "goose") in map(msgspec.structs.astuple, source.lexicons[0].inflections)


@pytest.mark.parametrize("original", ["rich", "awkward"])
def test_lmf_is_valid_against_the_dtd(original, request, tmp_path):
    dtd = etree.DTD(shared("data/wordnets/lmf/WN-LMF-1.4.dtd"))
    export(request.getfixturevalue(original), tmp_path / "all.xml")
    assert dtd.validate(etree.parse(tmp_path / "all.xml")), dtd.error_log


def test_wn_gives_the_same_answers(rich, tmp_path, monkeypatch):
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    export(rich, tmp_path / "all.xml")
    wn.add(tmp_path / "all.xml", progress_handler=None)
    store = rich.store
    for stored in store.lexicons:
        peer = wn.Wordnet(stored.name)
        for row in stored.rows:
            ours, theirs = store.record(row), peer.synset(store.id(row))
            assert theirs.lemmas() == store.lemmas(row)
            assert (theirs.definition() or "", tuple(theirs.examples())) == (ours.definition, ours.examples)
            edges = store.relations
            parents = [
                edges.target[at] for at in edges.of(row) if store.relation_names[edges.type[at]] == "hypernym"
            ]
            assert {x.id for x in theirs.get_related("hypernym")} == {
                store.id(x) for x in parents if x in stored.rows
            }
    for name, word in ("wn30", "bank"), ("fa", "شیر"):
        ours = [synset.id for synset in rich.synsets(word, pos="n", lexicon=name)]
        assert len(ours) > 1
        assert [synset.id for synset in wn.Wordnet(name).synsets(word, "n")] == ours
    assert [synset.id for synset in wn.Wordnet("zoo").synsets("سگ")] == ["zoo-brute", "zoo-dog"]
    assert "سگ" in wn.Wordnet("wn30").synset(DOG).translate(lexicon="fa")[0].lemmas()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_rdflib_reads_the_same_triples_in_every_syntax(rich, tmp_path):
    graphs = {}
    for extension in "ttl", "nt", "jsonld", "nq":
        export(rich, tmp_path / f"zoo.{extension}", lexicons="zoo")
        graphs[extension] = {
            quad[:3] for quad in rdflib.Dataset().parse(tmp_path / f"zoo.{extension}").quads()
        }
    assert graphs["ttl"] == graphs["nt"] == graphs["jsonld"]
    assert {triple[1] for triple in graphs["nq"] ^ graphs["nt"]} == {
        rdflib.URIRef(PREFIXES["vz"] + "borrowedRelationTo")
    }
    live = set(rich.to_rdflib().triples((rdflib.URIRef(f"{ID}zoo-dog"), None, None)))
    assert len(live) > 8
    assert {tuple(map(str, x)) for x in live} <= {tuple(map(str, x)) for x in graphs["ttl"]}


def test_networkx_reads_the_graph_that_the_library_gives(rich, tmp_path):
    export(rich, tmp_path / "all.graphml")
    read, live = nx.read_graphml(tmp_path / "all.graphml"), rich.to_networkx()

    def edges(graph):
        between_synsets = (edge for edge in graph.edges(data=True) if "source_lemma" not in edge[2])
        return {(a, b, data["relation"], data["source"], data["borrowed"]) for a, b, data in between_synsets}

    assert set(read) == set(live)
    assert edges(read) == edges(live)
    assert read.nodes[DOG]["lemmas"] == "dog, domestic dog, Canis familiaris"


def test_omw_tab_keeps_words_glosses_and_exact_links(rich, tmp_path):
    result = export(rich, tmp_path / "zoo.tab", lexicons="zoo")
    source = read_source(tmp_path / "zoo.tab")
    dog = source.lexicons[0].synsets[0]
    assert ([x.lemma for x in dog.senses], dog.definition, dog.examples) == (
        ["کلب", "سگ"],
        "جانور نگهبان",
        ("سگ پارس کرد",),
    )
    assert (source.links[0].target, source.lexicons[0].info.license, source.skipped) == (DOG, "CC0", [])
    assert result.left_out == {"synsets with no exact equivalent in WordNet": 3}


GLOSSARY = """English,Persian,POS,Definition,Example,Domain,Status,Synset
dog; hound,سگ,noun,a pet,the dog ran,farm,approved,wn30-02084071-n
"Bonn, Germany;",بن,,,,geography,,
=SUM(A1),جمع؛ مجموع,idiom,,,@office,<draft> & more,
milk,شیر,noun,نوشیدنی سفید,,,,
"""


@pytest.fixture(scope="module")
def with_glossary(build, tmp_path_factory):
    return build(write(tmp_path_factory.mktemp("client") / "client.csv", GLOSSARY))


@pytest.mark.parametrize("extension", ["csv", "xlsx", "tbx", "xml", "ttl", "graphml"])
def test_a_glossary_comes_back_with_its_columns(extension, with_glossary, build, tmp_path):
    export(with_glossary, tmp_path / f"client.{extension}", lexicons="client")
    with build(tmp_path / f"client.{extension}") as again:
        for name in "client-en", "client-fa":
            before, after = contents(with_glossary, name), contents(again, name)
            assert len(before) == len(after) == 5
            assert again.store.lexicons[again.store.lexicon_named(name)].glossary
            for key, (synset, links) in list(before.items())[1:]:
                # The export's own fields, such as its provenance, come back as further notes.
                assert set(synset.notes) <= set(after[key][0].notes)
                assert msgspec.structs.replace(after[key][0], notes=synset.notes) == synset
                assert after[key][1] == links


@pytest.mark.parametrize("extension", ["csv", "xlsx", "tbx"])
def test_a_wordnet_is_read_back_as_a_glossary(extension, rich, tmp_path):
    export(rich, tmp_path / f"out.{extension}", lexicons="zoo")
    english, persian = read_source(tmp_path / f"out.{extension}").lexicons
    assert [x.lemma for x in english.synsets[0].senses] == rich.synset(DOG).lemmas
    assert [x.lemma for x in persian.synsets[0].senses] == ["کلب", "سگ"]
    assert (persian.synsets[0].definition, persian.synsets[0].pos) == ("جانور نگهبان", "n")


def test_the_type_of_a_mapping_that_an_ili_id_implies_is_kept(rich, build, tmp_path):
    export(rich, tmp_path / "zoo.xml", lexicons="zoo")
    types = write(tmp_path / "types.csv", f"synset,wordnet,type\nzoo-dog,{DOG},equal\n")
    with build(tmp_path / "zoo.xml", types) as typed:
        export(typed, tmp_path / "out.xml", lexicons="zoo")
        export(typed, tmp_path / "out.csv", lexicons="zoo")
    for name in "out.xml", "out.csv":
        assert (DOG, (("type", "equal"),)) in [
            (x.target, x.notes) for x in read_source(tmp_path / name).links
        ]


def test_what_a_private_table_notes_on_a_bundled_link_stays_private(build, tmp_path):
    with build(write(tmp_path / "t.csv", f"synset,wordnet,type\nfa-02084071-n,{DOG},secret\n")) as typed:
        for chosen in ["fa"], []:
            export(typed, tmp_path / "out.ttl", lexicons=chosen, overwrite=True)
            assert ("secret" in (tmp_path / "out.ttl").read_text("utf-8")) == (not chosen)


def test_a_whole_export_loads_without_doubling_the_bundled_lexicons(rich, build, tmp_path):
    export(rich, tmp_path / "all.xml")
    with build(tmp_path / "all.xml") as again:
        for name in "wn30", "fa", "zoo":
            assert contents(again, name) == contents(rich, name)
        assert len(again.store) == len(rich.store)
