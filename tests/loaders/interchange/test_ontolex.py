import json

import pytest
import rdflib

import loaders
from kb import KnowledgeBase
from kb.errors import SourceError
from kb.model import Link, Relation
from kb.rdf.vocabulary import PREFIXES
from loaders.export import export
from loaders.formats import read_source
from tests.support import DOG, shared
from tests.wordnets import write

HEADER = "".join(f"@prefix {name}: <{iri}>.\n" for name, iri in PREFIXES.items())
PLAIN = """@prefix : <http://example.org/>.
:zoo a lime:Lexicon; lime:language "fa"; lime:entry :e1, :e2.
:e1 ontolex:canonicalForm [ontolex:writtenRep "توله"@fa]; wn:partOfSpeech wn:noun; ontolex:sense :s1.
:e2 ontolex:canonicalForm [ontolex:writtenRep "سگ"@fa]; wn:partOfSpeech wn:noun; ontolex:sense :s2.
:s1 ontolex:isLexicalizedSenseOf :puppy. :s2 ontolex:isLexicalizedSenseOf :dog.
:dog a ontolex:LexicalConcept; wn:ili ili:i46360; wn:definition [rdf:value "يك جانور"@fa].
:puppy a ontolex:LexicalConcept; skos:closeMatch id:wn30-02084071-n.
:puppy wn:hypernym :dog.
"""
RDF_XML = f'<rdf:RDF xmlns:rdf="{PREFIXES["rdf"]}" xmlns:x="urn:x:">{{}}</rdf:RDF>'


def read(tmp_path, text):
    return read_source(write(tmp_path / "file", text))


def check(source):
    synsets = {x.id: (x.pos, x.senses[0].lemma, x.ili, x.definition) for x in source.lexicons[0].synsets}
    assert synsets == {"zoo-dog": ("n", "سگ", "i46360", "یک جانور"), "zoo-puppy": ("n", "توله", "", "")}
    assert source.relations == [Relation("zoo-puppy", "hypernym", "zoo-dog")]
    assert (source.links, source.skipped) == ([Link("zoo-puppy", DOG, "close")], [])


@pytest.mark.parametrize("syntax", ["turtle", "nt", "xml", "pretty-xml", "json-ld", "trig"])
def test_every_syntax_is_told_from_its_content(syntax, tmp_path):
    check(read(tmp_path, rdflib.Graph().parse(data=HEADER + PLAIN).serialize(format=syntax)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("https://globalwordnet.github.io", "http://globalwordnet.github.io"),
        ("http://globalwordnet.org/ili/", "http://ili.globalwordnet.org/ili/"),
        ("ontolex:isLexicalizedSenseOf", "ontolex:reference"),
        (
            ":puppy wn:hypernym :dog",
            "[] vartrans:source :puppy; vartrans:category wn:hypernym; vartrans:target :dog",
        ),
        ('wn:definition [rdf:value "يك جانور"@fa]', 'skos:definition "يك جانور"'),
        (":s1 ontolex:isLexicalizedSenseOf :puppy", ":puppy ontolex:lexicalizedSense :s1"),
        ('lime:language "fa";', ""),
        ("; lime:entry :e1, :e2", ""),
    ],
)
def test_variants_give_the_same_wordnet(old, new, tmp_path):
    assert old in HEADER + PLAIN
    check(read(tmp_path, (HEADER + PLAIN).replace(old, new)))


def test_the_published_example():
    source = read_source(shared("data/wordnets/lmf/example.ttl"))
    english, swedish = source.lexicons
    assert [x.senses[0].lemma for x in english.synsets + swedish.synsets] == [
        "grandfather",
        "paternal grandfather",
        "farfar",
    ]
    assert (english.synsets[0].ili, source.relations[0].type) == ("i90287", "derivation")
    assert "publicdomain" in english.info.license


def test_the_global_wordnet_json_context_needs_no_download(tmp_path):
    word = {"lemma": {"writtenForm": "hund"}, "partOfSpeech": "noun", "sense": {"@id": "s", "synsetRef": "1"}}
    synsets = [
        {"@id": "1", "ili": "ili:i46360", "definition": {"gloss": "djur"}},
        {"@id": "2", "relations": [{"relType": "hypernym", "target": "1"}]},
    ]
    document = {
        "@context": "https://globalwordnet.github.io/schemas/wn-json-context-1.1.json",
        "@graph": [
            {"@id": "sv", "@type": "lime:Lexicon", "language": "sv", "entry": word, "synset": synsets}
        ],
    }
    source = read(tmp_path, json.dumps(document))
    dog = source.lexicons[0].synsets[0]
    assert (dog.id, dog.pos, dog.senses[0].lemma, dog.ili, dog.definition) == (
        "sv-1",
        "n",
        "hund",
        "i46360",
        "djur",
    )
    assert source.relations == [Relation("sv-2", "hypernym", "sv-1")]


@pytest.mark.parametrize(
    "context", ['"URI"', '["URI"]', '{"@import": "URI"}', '{"p": {"@id": "urn:p", "@context": "URI"}}']
)
def test_no_other_context_is_fetched(context, tmp_path):
    other = write(tmp_path / "context.json", '{"@context": {}}').as_uri()
    with pytest.raises(SourceError, match="fetches none"):
        read(tmp_path, f'{{"@context": {context.replace("URI", other)}, "@id": "urn:a"}}')


DEEP = 50_000
CHAIN = {f"t{n}": f"t{n + 1}:x" for n in range(DEEP)}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: '{"@id": "urn:a", "urn:p": ' * DEEP + "1" + "}" * DEEP, "nested"),
        (lambda: '{"@id": "urn:a", "urn:p": ' + "[" * 500 + "]" * 500 + "}", "nested"),
        (lambda: json.dumps({"@context": CHAIN, "t0": 1}), "terms"),
        (lambda: RDF_XML.format("<x:A><x:p>" * DEEP + "</x:p></x:A>" * DEEP), "nested"),
        (lambda: HEADER + "id:a id:p " + "<<( id:a id:p " * DEEP + "1" + " )>>" * DEEP + ".", "triple terms"),
        (lambda: HEADER + "id:a id:p " + "[ id:p " * DEEP + "1" + "]" * DEEP + ".", "no OntoLex"),
        (lambda: '<!DOCTYPE rdf:RDF [<!-- <!ENTITY a "&b;&b;"> -->]>' + RDF_XML.format(""), "entity"),
        (lambda: '<!DOCTYPE rdf:RDF [<!ENTITY a SYSTEM "a.txt">]>' + RDF_XML.format(""), "entity"),
        (lambda: RDF_XML.format("<x:A/>")[:-10], "cut short"),
        (lambda: HEADER + PLAIN[:-3], "cut short"),
    ],
)
def test_bad_rdf_is_refused_with_its_cause(make, cause, tmp_path):
    with pytest.raises(SourceError, match=cause):
        read(tmp_path, make())


def test_entities_may_stand_for_namespaces(tmp_path):
    text = rdflib.Graph().parse(data=HEADER + PLAIN).serialize(format="xml").partition("?>")[2]
    check(
        read(
            tmp_path,
            '<!DOCTYPE rdf:RDF [<!ENTITY x "http://example.org/">]>'
            + text.replace("http://example.org/", "&x;"),
        )
    )


def test_an_export_cut_between_lines_is_refused(home, tmp_path):
    with KnowledgeBase.open(home) as lexicon:
        export(lexicon, tmp_path / "fa.nt", lexicons="fa")
    with pytest.raises(SourceError, match="cut short"):
        read(tmp_path, "".join((tmp_path / "fa.nt").read_text("utf-8").splitlines(keepends=True)[:500]))


DICTIONARY = """@prefix : <http://example.org/>. @prefix li: <http://www.lexinfo.net/ontology/3.0/lexinfo#>.
:sag ontolex:canonicalForm [ontolex:writtenRep "سگ"@fa]; li:partOfSpeech li:commonNoun; ontolex:sense :s1.
:dog ontolex:canonicalForm [ontolex:writtenRep "dog"@en]; li:partOfSpeech li:noun; ontolex:sense :s2.
"""


def words(source):
    return [(x.senses[0].lemma, x.pos, x.definition) for part in source.lexicons for x in part.synsets]


@pytest.mark.parametrize(
    "translation",
    [":s1 vartrans:translation :s2.", "[] a vartrans:Translation; vartrans:source :s1; vartrans:target :s2."],
)
def test_a_dictionary_whose_senses_name_no_concepts(translation, tmp_path):
    source = read(tmp_path, HEADER + DICTIONARY + ':s2 skos:definition "a pet"@en.' + translation)
    assert words(source) == [("سگ", "n", ""), ("dog", "n", "a pet")]
    assert source.links == [Link(*(part.synsets[0].id for part in source.lexicons))]
    assert (source.skipped, source.notes) == ([], ())


def test_what_is_not_read_is_reported(tmp_path):
    more = (
        ':dog li:gender li:neuter; rdfs:comment "a", "b". :x ontolex:canonicalForm [ontolex:writtenRep "x"].'
    )
    source = read(tmp_path, HEADER + DICTIONARY + more)
    assert source.notes == (("not kept", "rdfs:comment (2); lexinfo:gender (1)"),)
    assert [part.reason for part in source.skipped] == ["the entry 'x' has no sense"]


@pytest.mark.parametrize("path", ["wn30/02084071-n", "id/02086723-n", "wn31/102086723-n"])
def test_each_language_is_linked_to_the_princeton_synset_that_it_names(path, tmp_path):
    references = [f":s{n} ontolex:reference <http://wordnet-rdf.princeton.edu/{path}>." for n in (1, 2)]
    source = read(tmp_path, HEADER + DICTIONARY + "".join(references))
    assert source.links == [Link(part.synsets[0].id, DOG) for part in source.lexicons]
    assert len(source.links) == 2


def test_a_concepts_labels_are_kept_in_every_language(home, tmp_path):
    concept = '<urn:x/1> skos:inScheme <urn:x>; skos:prefLabel "saluki"@en, "سلوکی"@fa.'
    with loaders.build(write(tmp_path / "breeds.ttl", HEADER + concept), home) as lexicon:
        assert [x.lemma for x in lexicon.lookup("سلوکی").senses[0].equivalents] == ["saluki"]
