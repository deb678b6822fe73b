import random
from urllib.parse import unquote

import pyoxigraph as ox
import pytest
import rdflib
from rdflib.graph import ModificationException

import loaders
from kb import BadInput, NotFound
from kb.model import Lexicon, LexiconInfo, Link, Relation, Sense, Source, Synset
from kb.rdf.database import open_database
from kb.rdf.functions import FUNCTIONS
from kb.rdf.vocabulary import ID, PREFIXES, VZ, iri
from kb.text.normalize import fold
from tests.rdf_support import column, publish_sources
from tests.support import DOG

ODD = ['a"b\\', "x> <y", "km/h", "100%", "a#b?c", "نیم‌فاصله", "line\nbreak\x01", "{|}^`", "a,b", "😀", "'"]


def parsed(result):
    """Strictly, so that a bad IRI or tag fails."""
    return {quad.triple for quad in ox.parse(result.body, ox.RdfFormat.from_media_type(result.media_type))}


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    def synset(text):
        notes = ((text, text), ("Client name", "Acme"))
        sense = Sense(text, 0, "", 1, text, text, text, (text + "s",), notes)
        return Synset(f"x/y-{text}", "u", [sense], text, (text,), text, text, text, ((text, text),), notes)

    synsets = list(map(synset, ODD))
    source = Source(
        "borrowed",
        "test",
        [Lexicon(LexiconInfo("x/y", "en", *ODD[:4], glossary=True), synsets)],
        [Relation(item.id, text, synsets[0].id) for text, item in zip(ODD, synsets, strict=True)],
        [Link(synsets[0].id, synsets[1].id, "inferred")],
    )
    with publish_sources(tmp_path_factory.mktemp("odd"), [source]) as opened:
        yield opened


def test_any_text_stays_text(odd):
    assert len(parsed(odd.sparql("CONSTRUCT WHERE { ?s ?p ?o }"))) == len(odd.to_rdflib())
    for path in "rdfs:label", "wn:example/rdf:value", "dc:subject", "vz:paraphrase":
        query = f"SELECT ?text {{ ?s a ontolex:LexicalConcept; {path} ?text }}"
        assert sorted(column(odd.sparql(query))) == sorted(ODD)


def test_notes_are_properties(odd):
    assert column(odd.sparql("SELECT ?o { ?s vz:note_Client%20name ?o }")) == ["Acme"] * 2 * len(ODD)


def test_xml_is_well_formed_or_refused(odd):
    query = 'CONSTRUCT { ?s ?p ?o } { ?s ?p ?o FILTER(STRSTARTS(STR(?p), STR(vz:note_)) && ?o = "Acme") }'
    assert parsed(odd.sparql(query, accept="xml")) == parsed(odd.sparql(query))
    for query in "SELECT ?text { ?s rdf:value ?text }", "CONSTRUCT WHERE { ?s vz:note_100%25 ?o }":
        with pytest.raises(BadInput, match="XML cannot hold"):
            odd.sparql(query, accept="xml")


def test_a_source_named_borrowed_is_not_taken_for_the_borrowed_relations(odd):
    assert column(odd.sparql("SELECT ?g { GRAPH ?g {} }", borrowed=False)) == ["source/borrowed"]


@pytest.mark.parametrize("fixture", ["odd", "small"])
def test_every_resource_and_term_resolves(request, fixture):
    lexicon = request.getfixturevalue(fixture)
    nodes = {node for quad in open_database(lexicon.store.generation) for node in quad}
    names = {node.value for node in nodes if isinstance(node, ox.NamedNode)} | {
        VZ + name for name in FUNCTIONS
    }
    own = sorted(name for name in names if name.startswith((ID, VZ)))
    assert len(own) > 50
    for name in own:
        found = parsed(lexicon.resolve(unquote(name.replace(ID, "").replace(VZ, "vz:")), accept=["ntriples"]))
        assert name in {triple.subject.value for triple in found}


def test_a_synset_resolves_by_any_name_with_its_texts(small):
    dog = small.synset(DOG)
    for name in DOG, dog.ili, dog.senses[0].key:
        assert ox.Literal(dog.definition, language="en") in {t.object for t in parsed(small.resolve(name))}
    assert parsed(small.resolve("fa-02084071-n", borrowed=False)) < parsed(small.resolve("fa-02084071-n"))
    for name in "nothing", "vz:nothing", "vz:note_nothing", "sense/a/b", "part/fa", "entry" + "/a" * 2000:
        with pytest.raises(NotFound):
            small.resolve(name)


def test_there_are_no_blank_nodes(small):
    assert not small.sparql("ASK { ?s ?p ?o FILTER(ISBLANK(?s) || ISBLANK(?o)) }").json()["boolean"]


def test_the_search_key_finds_what_a_look_up_finds(small):
    for word in "bank", "شير", "Dairy Product":
        query = (
            f'SELECT ?s {{ [] vz:searchKey "{fold(word)}"; ontolex:sense/ontolex:isLexicalizedSenseOf ?s }}'
        )
        assert set(column(small.sparql(query))) == {synset.id for synset in small.synsets(word)} != set()


@pytest.mark.parametrize("borrowed", [True, False])
def test_a_walk_and_the_property_path_give_the_same_synsets(home, farsnet_file, borrowed):
    with loaders.build([farsnet_file], home) as lexicon:
        synsets = random.Random(5).sample(lexicon.all_synsets(), 40) + lexicon.all_synsets("farsnet")
        for relations in ("hypernym", "instance_hypernym"), ("hyponym",), ("mero_part", "similar"):
            path = "|".join(f"wn:{name}" for name in relations)
            for synset in synsets:
                query = f"SELECT ?o {{ id:{synset.id} ({path})+ ?o FILTER(?o != id:{synset.id}) }}"
                walked = [item.id for item in lexicon.closure(synset, *relations, borrowed=borrowed)]
                assert sorted(column(lexicon.sparql(query, borrowed=borrowed))) == sorted(walked)
        alone = lexicon.sparql("SELECT ?s FROM id:farsnet { ?s a ontolex:LexicalConcept }")
        assert sorted(column(alone)) == sorted(item.id for item in lexicon.all_synsets("farsnet"))


def test_the_rdflib_view(small):
    view, dog = small.to_rdflib(), rdflib.URIRef("https://w3id.org/vazheh/id/fa-02084071-n")
    hypernym = rdflib.URIRef(PREFIXES["wn"] + "hypernym")
    walked = {iri(synset.id) for synset in small.closure("fa-02084071-n", "hypernym")}
    assert set(map(str, view.objects(dog, hypernym * "+"))) == walked != set()
    rows = view.query("SELECT ?s ?o { ?s wn:hypernym+ ?o }", initBindings={"s": dog})
    assert {str(row.o) for row in rows} == walked
    assert not list(small.to_rdflib(borrowed=False).objects(dog, hypernym))
    assert [str(row[0]) for row in view.query('SELECT (vz:lemma("geese") AS ?x) {}')] == ["goose"]
    assert view.query("ASK { id:wn30 dc:license ?x }").askAnswer
    assert {str(graph.identifier) for graph in view.store.contexts()} == set(
        map(iri, ["wn30", "fa", "borrowed", "built-in-classifiers"])
    )
    with pytest.raises(BadInput, match="part of speech"):
        view.query('SELECT (vz:lemma("geese", "noon") AS ?x) {}')
    for change in view.add, view.remove:
        with pytest.raises(ModificationException):
            change((dog, hypernym, dog))
