"""Small WN-LMF files, and a way to compare what two knowledge bases hold."""

import random
from xml.sax.saxutils import escape, quoteattr

import msgspec

from kb.model import LINK_TYPES

AWKWARD = ["=1+1", "a&b", "<i>", '"q"', "it's", "km/h", "x_x0041_y", "50%", "a, b", "😀", "]]>", "b\\n", "#1"]


def lmf(body, lexicon='id="zoo" language="fa"', element="Lexicon", doctype=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.4.dtd"{doctype}>
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<{element} {lexicon} label="Zoo" license="CC0" version="2" url="https://example.org/zoo">
{body}
</{element}>
</LexicalResource>
"""


def entry(lemma, *synsets, pos="n", inside=""):
    senses = "".join(f'<Sense id="{name}-{abs(hash(lemma))}" synset="{name}"/>' for name in synsets)
    word = f"<Lemma writtenForm={quoteattr(lemma)} partOfSpeech='{pos}'/>"
    return f'<LexicalEntry id="e{abs(hash((lemma, pos)))}">{word}{inside}{senses}</LexicalEntry>\n'


def zoo(lexicon):
    """A Persian wordnet that uses every field, linked to a knowledge base's WordNet."""
    dog, canine = (lexicon.synset(f"wn30-{offset}-n").ili for offset in ("02084071", "02083346"))
    return lmf(f"""
<LexicalEntry id="w1"><Lemma writtenForm="سگ" partOfSpeech="n"><Pronunciation>sag</Pronunciation></Lemma>
  <Form writtenForm="سگان"/><Form writtenForm="sag" script="Latn"/>
  <Sense id="s1" synset="dog" n="2"><SenseRelation relType="derivation" target="s4"/>
    <Example>سگ دوید</Example><Count>7</Count></Sense>
  <Sense id="s2" synset="brute" n="1" note='{{"register":"offensive"}}'/></LexicalEntry>
<LexicalEntry id="w2"><Lemma writtenForm="كَلب" partOfSpeech="n"/>
  <Sense id="s3" synset="dog"><SenseRelation relType="other" dc:type="loan_of" target="s1"/></Sense>
</LexicalEntry>
<LexicalEntry id="w3"><Lemma writtenForm="سگی" partOfSpeech="a"/>
  <Sense id="s4" synset="doggy"/></LexicalEntry>
{entry("سگ‌سان", "canine")}
<Synset id="dog" ili="{dog}" partOfSpeech="n" members="s3 s1" lexfile="noun.animal" dc:source="farm">
  <Definition>جانور نگهبان</Definition><Definition language="en">a guard</Definition>
  <SynsetRelation relType="other" dc:type="insult" target="brute"/><Example>سگ پارس کرد</Example></Synset>
<Synset id="canine" ili="{canine}" partOfSpeech="n"/>
<Synset id="brute" ili="in" partOfSpeech="n"
  note='{{"links":[["close","wn30-02084071-n",[["type","figurative"]]]]}}'>
  <SynsetRelation relType="hypernym" target="wn30-00001740-n"/></Synset>
<Synset id="doggy" ili="" partOfSpeech="a"/>
<Synset id="gap" ili="" partOfSpeech="n" note='{{"paraphrase":"سگ پیر"}}'/>""")


def random_wordnet(seed):
    """Text that markup, spreadsheets and ids could trip over, in every place."""
    choose = random.Random(seed).choice
    names = [f"s{number}" for number in range(20)]
    entries = [entry(word, *{choose(names), choose(names)}) for word in AWKWARD]
    synsets = [
        f'<Synset id="{name}" ili="" partOfSpeech="n" dc:source={quoteattr(choose(AWKWARD))}>'
        f"<Definition>{escape(choose(AWKWARD))} {escape(choose(AWKWARD))}</Definition>"
        f'<SynsetRelation relType="{choose(["also", "mero_part", "antonym"])}" target="{choose(names)}"/>'
        f"<Example>{escape(choose(AWKWARD))}</Example></Synset>"
        for name in names
    ]
    return lmf("\n".join(entries + synsets), 'id="zoo" language="de"')


def write(path, text):
    path.write_text(text, "utf-8")
    return path


def contents(lexicon, name):
    """All that a knowledge base says of one lexicon. ILI ids are left to the links that they make."""
    store = lexicon.store
    info = store.lexicons[store.lexicon_named(name)]
    found = {"": (info.lang, info.label, info.version, info.license, info.url, info.model_written)}
    for row in info.rows:
        edges = {
            (names[table.type[at]], store.id(table.target[at]), table.borrowed[at])
            for table, names in ((store.relations, store.relation_names), (store.links, LINK_TYPES))
            for at in table.of(row)
        }
        edges |= {
            (store.id(other), *note)
            for other in map(store.links.target.__getitem__, store.links.of(row))
            for note in store.link_notes(row, other)
        }
        table = store.sense_relations
        for sense in range(store.first_sense[row], store.first_sense[row + 1]):
            for at in table.of(sense):
                target = table.target[at]
                lemmas = store.sense(sense).lemma, store.sense(target).lemma
                edges.add(
                    (store.relation_names[table.type[at]], store.id(store.sense_synset[target]), lemmas)
                )
        found[store.id(row)] = msgspec.structs.replace(store.record(row), ili=""), edges
    return found
