"""Saved and deleted pairs in SPARQL, in the RDF export and in look-ups."""

import io
import random

import pyoxigraph as ox
import pytest

import loaders
from kb import NotFound
from kb.classify.records import NewExample
from kb.model import Lexicon, LexiconInfo, Link, Sense, Source, Synset
from kb.rdf import live
from kb.rdf.cookbook import recipe
from kb.rdf.live import LiveTriples
from kb.rdf.vocabulary import ID, VZ
from kb.search import complete
from kb.translate.glossaries.pairs import NewPair
from loaders.export import export
from server.app import create_app
from server.settings import Settings
from tests.rdf_support import column, publish_sources
from tests.support import DOG, MILK

GLOSSARY = f"""English,Persian,German,domain,synset
car; auto,خودرو; ماشین,Auto,transport,
car,واگن,,rail,
faucet,شیرآلات,,plumbing,
hound,تازی; کلب,,pets,{DOG} {MILK}
"""
PAIRS = """SELECT DISTINCT ?en ?fa FROM id:%s {
    ?a rdfs:label ?en; skos:exactMatch/rdfs:label ?fa. FILTER(LANG(?en) = "en" && LANG(?fa) = "fa") }"""
HOSTILE = 'a "b"> . \\ <c> #'


@pytest.fixture
def kb(home, tmp_path):
    (tmp_path / "client.csv").write_text(GLOSSARY, "utf-8")
    with loaders.build([tmp_path / "client.csv"], home) as lexicon:
        yield lexicon


def stored(kb):
    """The quads of both glossaries' graphs. The default graph must say the same of their resources."""
    database = kb.store.derived(LiveTriples).current().database
    graphs = [ox.NamedNode(ID + name) for name in ("client", "mine")]
    named = {quad for graph in graphs for quad in database.quads_for_pattern(None, None, None, graph)}
    union = database.query(
        'CONSTRUCT {?s ?p ?o} {?s ?p ?o FILTER REGEX(CONCAT(STR(?s), STR(?o)), "/(client|mine)-")}'
    )
    assert set(union) == {quad.triple for quad in named}
    return named


def exported(kb, **options):
    export(kb, file := io.BytesIO(), "nquads", **options)
    return set(ox.parse(file.getvalue(), ox.RdfFormat.N_QUADS))


def edit(kb, draw):
    name, action = draw.choice(["client", "client", "mine"]), draw.random()
    pair = NewPair(
        draw.choice(["car", "hound", "dog", HOSTILE]),
        draw.choice(["خودرو", "تازی", "هاپو"]),
        synset=draw.choice([None, None, DOG]),
        forbidden=draw.choice([None, None, "fa"]),
        note=draw.choice(["", HOSTILE + "\n."]),
    )
    if action < 0.4 or name not in [x.name for x in kb.glossaries().glossaries]:
        kb.save_pair(name, pair)
    elif action < 0.47 or not (pairs := kb.glossary(name).pairs):
        kb.clear_glossary(name)
    elif action < 0.8:
        kb.delete_pair(name, draw.choice(pairs).id)
    else:
        kb.correct_pair(name, draw.choice(pairs).id, pair)


@pytest.mark.parametrize("difference", [25, 1000])
def test_any_run_of_edits_shows_alike_everywhere(kb, monkeypatch, difference):
    monkeypatch.setattr(live, "_MAX_DIFFERENCE", difference)
    draw, view, before = random.Random(difference), kb.to_rdflib(), stored(kb)
    only_exported = exported(kb, lexicons="client") - before
    for _ in range(14):
        edit(kb, draw)
        names = [x.name for x in kb.glossaries().glossaries]
        wanted = {(name, x.en, x.fa) for name in names for x in kb.glossary(name).pairs}
        assert {(x, *map(str, row)) for x in ("client", "mine") for row in view.query(PAIRS % x)} == wanted

        triples, file = stored(kb), exported(kb, lexicons=names)
        assert file <= triples | only_exported
        assert all(quad.subject.value.startswith(ID + "wn30-") for quad in triples - file)

        words = [kb.lookup(word) for word in ("car", "auto", "faucet", "hound", "dog", HOSTILE)]
        found = {(x.glossary, x.en, x.fa) for word in words for x in word.saved}
        senses = [sense for word in words for sense in word.senses if sense.lexicon == "client-en"]
        found |= {
            ("client", x.lemma, y.lemma)
            for x in senses
            for y in x.equivalents
            if y.synset.startswith("client-fa")
        }
        assert found == wanted
    for glossary in kb.glossaries().glossaries:
        kb.clear_glossary(glossary.name)
    assert stored(kb) == before


def test_a_pair_has_lasting_iris_and_its_text_stays_text(kb, home, tmp_path):
    pair = kb.save_pair("client", NewPair(HOSTILE, "هاپو", synset=DOG, forbidden="en", note=HOSTILE))
    row = {
        "glossary": ID + "client",
        "english": HOSTILE,
        "persian": "هاپو",
        "note": HOSTILE,
        "forbidden": "en",
    }
    assert kb.sparql(recipe("saved-pairs").query).rows() == [row]
    query = f'SELECT ?x {{ id:{DOG} skos:exactMatch ?x. ?x rdfs:label "هاپو"@fa }}'
    name = f"client-fa-{pair.id}"
    assert column(kb.sparql(query)) == [name]
    assert "هاپو" in kb.resolve(name).body.decode()
    assert all(kb.resolve(term).body for term in ("vz:saved", "vz:forbidden"))
    assert not any(isinstance(term, ox.BlankNode) for quad in stored(kb) for term in quad)

    (tmp_path / "client.csv").write_text("en,fa\nlion,اسد\n", "utf-8")
    with loaders.build([tmp_path / "client.csv"], home, if_taken="replace") as later:
        assert column(later.sparql(query)) == [name]
        later.delete_pair("client", pair.id)
        assert column(later.sparql(query)) == []
        with pytest.raises(NotFound):
            later.resolve(name)


def test_an_export_holds_only_the_chosen_glossary_and_reads_back(kb, home, tmp_path):
    kb.save_pair("mine", NewPair("puppy", "توله", synset=DOG))
    kb.save_pair("mine", NewPair("dog", "سگ", forbidden="fa"))
    assert not [
        x for x in exported(kb, lexicons=["client", "fa", "wn30"]) if x.predicate.value == VZ + "saved"
    ]
    assert export(kb, tmp_path / "back.ttl", lexicons="mine").edits == 2
    with loaders.build([tmp_path / "back.ttl"], home) as after:
        back, mine = (
            {(x.id, x.forbidden) for x in after.glossary(name).pairs} for name in ("mine-en", "mine")
        )
        assert back == mine
        assert len(after.sparql(PAIRS % "mine").rows()) == 2


def test_a_deleted_term_is_no_equivalent_of_its_synset(kb):
    def persian(word):
        return {y.lemma for x in kb.lookup(word).senses if x.synset == DOG for y in x.equivalents}

    assert {"تازی", "کلب"} <= persian("dog")
    kb.delete_pair("client", next(x.id for x in kb.glossary("client", "کلب").pairs if x.synset == DOG))
    assert {"تازی", "کلب"} & persian("dog") == {"تازی"}
    kb.delete_pair("client", kb.glossary("client", "faucet").pairs[0].id)
    assert kb.lookup("شیرآلات").senses == []


def test_look_ups_find_saved_pairs_in_any_form(kb, home, vazheh):
    kb.save_pair("it", NewPair("load balancer", "متعادل‌کننده بار", "noun", note="<b>"))
    kb.save_pair("it", NewPair("dog", "هاپو"))
    for word in "Load Balancers", "متعادل‌كننده‌هاي بار":
        found = kb.lookup(word)
        assert ([(x.glossary, x.en) for x in found.saved], found.suggestions) == (
            [("it", "load balancer")],
            [],
        )
    assert kb.lookup("dogs", "v", "en").saved and kb.lookup("load balancer", "n").saved
    assert not any(x.saved for x in (kb.lookup("load balancer", "v"), kb.lookup("dog", lexicon="wn30")))

    client = create_app(Settings(kb=str(home), token="secret")).test_client()
    assert client.get("/api/words/dogs").json["saved"][0]["fa"] == "هاپو"
    assert client.post("/api/words", json={"words": ["هاپو"]}).json["results"][0]["saved"][0]["en"] == "dog"
    page = client.get("/?q=load+balancers").text
    assert "/data/glossaries/it?" in page and "&lt;b&gt;" in page
    lines = vazheh("lookup", "load balancer").output.splitlines()
    assert lines == ["load balancer = متعادل‌کننده بار  [saved in it] [n]", "    note: <b>"]


def test_a_glossary_that_shares_a_triple_with_a_source_shows_its_edits_beside_it(tmp_path):
    def side(name, lang, lemma):
        return Lexicon(LexiconInfo(name, lang, glossary=True), [Synset(f"{name}-1", "n", [Sense(lemma)])])

    links = [Link("g-en-1", "g-fa-1")]
    words = [Synset(f"x-{number}", "n", [Sense(f"w{number}")]) for number in range(9)]
    sources = [
        Source("x", "test", [Lexicon(LexiconInfo("x", "en"), words)], links=links),
        Source("g", "test", [side("g-en", "en", "hound"), side("g-fa", "fa", "تازی")], links=links),
    ]
    with publish_sources(tmp_path, sources) as kb:
        kb.correct_pair("g", kb.glossary("g").pairs[0].id, NewPair("hound", "هاپو"))
        for graphs in "g", "g FROM id:x":
            assert kb.sparql(PAIRS % graphs).rows() == [{"en": "hound", "fa": "هاپو"}]
            assert len(kb.sparql(f"SELECT * FROM id:{graphs} {{ ?a skos:exactMatch ?b }}").rows()) == 2


def test_examples_classifiers_and_pairs_of_one_refresh_all_reach_the_graph(kb):
    kb.save_pair("a", NewPair("dog", "هاپو"))
    kb.add_examples([NewExample(f"qux {x} {n}", 0, 3, label=x) for x in ("hot", "cold") for n in range(5)])
    kb.train("qux", "knn")
    query = "SELECT (COUNT(*) AS ?n) FROM id:classifiers FROM id:a { %s }"
    patterns = "?x a oa:Annotation", "?x a vz:Classifier", "?x vz:saved true"
    assert [kb.sparql(query % x).rows()[0]["n"] for x in patterns] == ["10", "1", "2"]


def test_a_deleted_pair_is_not_completed(kb):
    def completed(typed):
        return [(x.lemma, x.equivalent) for x in complete(kb, typed).completions]

    assert completed("شیرآل") == [("شیرآلات", "faucet")]
    kb.correct_pair("client", kb.glossary("client", "faucet").pairs[0].id, NewPair("taps", "شیرآلات"))
    assert completed("شیرآل") == [("شیرآلات", "taps")]
    kb.delete_pair("client", kb.glossary("client", "taps").pairs[0].id)
    assert completed("شیرآل") == []


def test_the_command_shows_a_synsets_saved_pairs(kb, vazheh):
    kb.save_pair("it", NewPair("dog", "هاپو", synset=DOG))
    assert f"dog = هاپو  [saved in it] [{DOG}]" in vazheh("lookup", DOG).output
