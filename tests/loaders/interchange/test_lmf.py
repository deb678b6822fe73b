import pytest

import loaders
from kb.errors import SourceError
from kb.model import Inflection, Link, Relation
from loaders.export import export
from loaders.formats import read_source
from tests.support import DOG, shared
from tests.wordnets import entry, lmf, write

SMALL = lmf(entry("كتاب", "1") + '<Synset id="1" ili="in"><Definition>نوشته</Definition></Synset>')
EXTENSION = """<Extends ref="{base}" version="1"/>
<ExternalLexicalEntry id="{base}-dog-n">
  <ExternalSense id="{sense}"><SenseRelation relType="derivation" target="x1"/></ExternalSense>
  <Sense id="x1" synset="andiron"/>
</ExternalLexicalEntry>
<LexicalEntry id="e"><Lemma writtenForm="doggo" partOfSpeech="n"/>
  <Sense id="x2" synset="{dog}"/></LexicalEntry>
<ExternalSynset id="{dog}"><Example>good doggo</Example></ExternalSynset>
<Synset id="andiron" ili="" partOfSpeech="n"><SynsetRelation relType="hypernym" target="{dog}"/></Synset>"""


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    return read_source(tmp_path / "file")


def published(name):
    return shared(f"data/wordnets/lmf/{name}")


def test_the_published_samples_load_together(home):
    files = sorted(published("").glob("*.xml"))
    assert len(files) == 7
    with loaders.build(files, home) as lexicon:
        assert lexicon.synset("test-en-0001-n").lemmas == ["information", "info"]
        assert lexicon.synset("test-en-ext-0008-v").lemmas == ["illustrate"]
        assert lexicon.store.skipped("test-ja") == []


def test_members_and_sense_numbers_give_the_order():
    synsets = read_source(published("sense-member-order.xml")).lexicons[0].synsets
    assert [[(x.lemma, x.rank) for x in synset.senses] for synset in synsets] == [
        [("bar", 2), ("foo", 1)],
        [("bar", 1), ("foo", 2)],
    ]


def test_sense_keys_are_found_in_both_published_forms():
    lexicons = read_source(published("sense-key-variations.xml")).lexicons
    assert {x.synsets[0].senses[0].key for x in lexicons} == {"'s_gravenhage%1:15:00::"}


def test_spaces_are_kept_only_where_the_file_asks():
    first, second, kept = (
        x.definition for x in read_source(published("mini-lmf-1.3.xml")).lexicons[0].synsets
    )
    assert first == second == "one two three"
    assert "\n" in kept


def test_words_for_another_lexicons_synset_get_a_linked_one():
    source = read_source(published("example.xml"))
    swedish = source.lexicons[1]
    assert source.links == [Link(swedish.synsets[0].id, "example-en-1-n")]
    assert swedish.inflections == [Inflection("farfäder", "n", "farfar")]


@pytest.mark.parametrize("ili", ["in", "", "i1> . <x"])
def test_what_is_no_ili_id_joins_nothing(ili, tmp_path):
    source = read(tmp_path, SMALL.replace('ili="in"', f'ili="{ili.replace("<", "&lt;")}"'))
    assert (source.lexicons[0].synsets[0].ili, source.links) == ("", [])


@pytest.mark.parametrize(
    ("base", "dog", "sense"),
    [
        ("omw-en", "omw-en-02084071-n", "omw-en-dog-02084071-n"),
        ("wn30", DOG, "wn30-dog__1.05.00.."),
        ("pets", "pets-1", "pets-s7"),
    ],
)
def test_an_extension_adds_to_its_base(base, dog, sense, home, tmp_path):
    pets = (
        entry("dog", "pets-1").replace('<Sense id="', '<Sense id="pets-s7" x="')
        + '<Synset id="pets-1" ili=""/>'
    )
    extension = lmf(
        EXTENSION.format(base=base, dog=dog, sense=sense), 'id="more" language="en"', "LexiconExtension"
    )
    files = (
        write(tmp_path / "a.xml", lmf(pets, 'id="pets" language="de"')),
        write(tmp_path / "b.xml", extension),
    )
    with loaders.build(files, home) as lexicon:
        extended = lexicon.synset(dog.replace("omw-en", "wn30"))
        assert (extended.lemmas[-1], extended.examples[-1]) == ("doggo", "good doggo")
        assert lexicon.synset("more-andiron").lemmas == ["dog"]
        assert extended.id in [x.id for x in lexicon.closure("more-andiron", "hypernym")]
        assert lexicon.store.skipped("more") == []


def test_faults_are_skipped_with_their_lines(tmp_path):
    body = f"""{entry("الف", "1", "missing")}<Synset id="1" ili=""><SynsetRelation relType="also" target="2"/>
    <SynsetRelation relType="part_holonym" target="1"/></Synset>
    <Synset id="1" ili=""><Definition>again</Definition></Synset>"""
    source = read(tmp_path, lmf(body))
    assert sorted(skipped.where for skipped in source.skipped) == ["line 5", "line 6", "line 8"]
    assert source.relations == [Relation("zoo-1", "holo_part", "zoo-1")]
    assert [synset.definition for synset in source.lexicons[0].synsets] == [""]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
def test_encodings_give_the_same_source(encoding, tmp_path):
    source = read(tmp_path, SMALL.replace("\n", "\r\n"), encoding)
    assert source == read(tmp_path, SMALL)
    assert source.lexicons[0].synsets[0].senses[0].lemma == "کتاب"


def test_a_declared_western_encoding_is_honoured(tmp_path):
    text = lmf(entry("año", "1") + '<Synset id="1" ili=""/>', 'id="es" language="es"')
    source = read(tmp_path, text.replace("UTF-8", "ISO-8859-1"), "latin-1")
    assert source.lexicons[0].synsets[0].senses[0].lemma == "año"


def test_a_file_cut_anywhere_is_refused(tmp_path):
    content = SMALL.encode().strip()
    for size in range(150, len(content), 7):
        (tmp_path / "cut.xml").write_bytes(content[:size])
        with pytest.raises(SourceError, match=r"cut short|truncated"):
            read_source(tmp_path / "cut.xml")


@pytest.mark.parametrize(
    "declarations",
    [
        '<!ENTITY e SYSTEM "{secret}">',
        '<!ENTITY % p SYSTEM "{secret}"> %p;',
        '<!ENTITY a "aaaa"><!ENTITY e "&a;&a;">',
        f'<!ENTITY e "{"a" * 1000}">',
        "",
    ],
)
def test_entities_read_no_file_and_do_not_multiply(declarations, tmp_path):
    secret = write(tmp_path / "secret.txt", "secret").as_uri()
    with pytest.raises(SourceError, match="entity"):
        read(tmp_path, lmf('<Synset id="1" ili="&e;"/>', doctype=f" [{declarations.format(secret=secret)}]"))


def test_a_missing_attribute_is_named(tmp_path):
    with pytest.raises(SourceError, match="line 5: <Synset> lacks the attribute 'id'"):
        read(tmp_path, lmf("<Synset/>"))


DETAILED = lmf(
    """<LexicalEntry id="e" dc:source="Dehkhoda" confidenceScore="0.5">
  <Lemma writtenForm="run" partOfSpeech="v"><Pronunciation variety="GB" audio="a.wav">rʌn</Pronunciation>
    <Pronunciation>rɐn</Pronunciation><Tag category="tense">INF</Tag></Lemma>
  <Form writtenForm="ran"><Pronunciation>ræn</Pronunciation><Tag category="tense">PAST</Tag></Form>
  <Sense id="s" synset="1" status="checked"/></LexicalEntry>
<LexicalEntry id="f" note="unused"><Lemma writtenForm="walk" partOfSpeech="v"/></LexicalEntry>
<Synset id="1" ili=""><Definition dc:source="OED" language="en">move fast</Definition>
  <SynsetRelation relType="other" dc:type="echo" target="1"/>
  <SynsetRelation relType="also" target="1" confidenceScore="0.1"/></Synset>""",
    'id="zoo" language="en"',
)


def test_what_an_entry_says_of_its_word_is_kept_and_the_rest_is_reported(tmp_path):
    source = read(tmp_path, DETAILED)
    [sense] = source.lexicons[0].synsets[0].senses
    assert sense.pronunciation == "rʌn"
    assert dict(sense.notes) == {
        "entry source": "Dehkhoda",
        "entry confidenceScore": "0.5",
        "pronunciation GB": "rʌn",
        "pronunciation": "rɐn",
        "tag tense": "INF",
        "form pronunciation": "ran: ræn",
        "form tag tense": "ran: PAST",
        "status": "checked",
    }
    assert dict(source.notes)["not kept"] == (
        "the notation or audio of pronunciations (1); "
        "the metadata of definitions (1); the metadata of relations (1)"
    )


def test_tags_and_pronunciations_are_exported_as_such_and_come_back(home, tmp_path):
    with loaders.build([write(tmp_path / "zoo.xml", DETAILED)], home) as lexicon:
        export(lexicon, tmp_path / "out.xml", lexicons="zoo")
    assert (
        '<Pronunciation variety="GB">rʌn</Pronunciation><Pronunciation>rɐn</Pronunciation>'
        '<Tag category="tense">INF</Tag></Lemma>'
    ) in (tmp_path / "out.xml").read_text("utf-8")
    before, after = (read_source(tmp_path / x).lexicons[0].synsets[0].senses for x in ("zoo.xml", "out.xml"))
    assert after == before


def test_an_entry_s_notes_have_a_limit_because_every_sense_repeats_them(tmp_path):
    form = '<Form writtenForm="x">' + '<Tag category="c">t</Tag>' * 130 + "</Form>"
    source = read(tmp_path, lmf(entry("کتاب", "1", inside=form) + '<Synset id="1" ili=""/>'))
    assert len(source.lexicons[0].synsets[0].senses[0].notes) == 100
    assert dict(source.notes)["not kept"].endswith("first 100 (30)")


def test_members_may_be_entries(tmp_path):
    entries = "".join(
        entry(word, "1").replace('id="e', f'id="{n}" index="', 1) for n, word in enumerate("كبج")
    )
    [synset] = read(tmp_path, lmf(entries + '<Synset id="1" ili="" members="2 0"/>')).lexicons[0].synsets
    assert [sense.lemma for sense in synset.senses] == list("جکب")


def test_an_entry_without_a_sense_is_reported(tmp_path):
    bare = '<LexicalEntry id="{0}"><Lemma writtenForm="{0}" partOfSpeech="n"/></LexicalEntry>'.format
    source = read(
        tmp_path, lmf(bare("first") + entry("کتاب", "1") + bare("last") + '<Synset id="1" ili=""/>')
    )
    assert [x.reason for x in source.skipped] == [f"the entry {x!r} has no sense" for x in ("first", "last")]
