import random
from xml.etree import ElementTree

import networkx as nx
import pytest

import loaders
from kb.errors import NotFound
from kb.translate.glossaries.pairs import NewPair
from loaders.export import export
from tests.support import DOG, MILK

GLOSSARY = f"""English,Persian,German,domain,forbidden,status,synset
car; auto,خودرو; ماشین,Auto,transport,اتول,,
faucet,شیرآلات,,plumbing,,,
hound,تازی,,pets,,,{DOG} {MILK}
lorry,کامیون,,transport,,deprecated,
"""


@pytest.fixture
def client(home, tmp_path):
    (tmp_path / "client.csv").write_text(GLOSSARY)
    with loaders.build([tmp_path / "client.csv"], home) as lexicon:
        yield lexicon


def said(lexicon, name):
    return [(x.en, x.fa, x.pos, x.synset, x.forbidden) for x in lexicon.glossary(name).pairs]


@pytest.mark.parametrize("format", ["csv", "xlsx", "tbx"])
def test_an_edited_glossary_reads_back_as_it_stands(client, home, tmp_path, format):
    chance = random.Random(format)
    for pair in client.glossary("client").pairs:
        if (draw := chance.random()) < 0.3:
            client.delete_pair("client", pair.id)
        elif draw < 0.5:
            forbidden = None if pair.forbidden else "en"
            client.save_pair("client", NewPair(pair.en, pair.fa, forbidden=forbidden))
    client.save_pair("client", NewPair("toggle", "روشن / خاموش"))
    client.save_pair("client", NewPair("puppy, young", "توله", synset=DOG, note="only dogs"))
    client.save_pair("unchosen", NewPair("secret", "راز"))
    report = export(client, tmp_path / f"back.{format}", lexicons="client")
    assert report.edits > 1
    assert report.left_out == {}
    with loaders.build([tmp_path / f"back.{format}"], home) as after:
        assert sorted(said(after, "back"), key=str) == sorted(said(after, "client"), key=str)
        first = after.glossary("back").pairs[0]
        assert (first.en, "only dogs" in first.note) == ("puppy, young", True)


def test_what_is_left_of_an_entry_keeps_its_other_columns(client, vazheh):
    client.delete_pair("client", client.glossary("client", "car").pairs[0].id)
    client.save_pair("client", NewPair("faucet", "شیرآلات", forbidden="fa"))
    rows = vazheh("export", "-f", "csv", "--lexicon", "client").stdout.splitlines()
    assert not [row for row in rows if '"car"' in row and "خودرو" in row]
    assert all("transport" in row and '"Auto"' in row for row in rows if "ماشین" in row)
    assert ["plumbing" in row for row in rows if "faucet" in row] == [True]


def test_a_glossary_without_a_file_is_exported_too(client, vazheh, tmp_path):
    client.save_pair("mine", NewPair("puppy", "توله"))
    assert "<term>توله</term>" in vazheh("export", "-f", "tbx", "--lexicon", "mine").stdout
    assert "توله" in vazheh("export", "-f", "csv").stdout
    for format in "lmf", "graphml":
        assert "توله" in vazheh("export", "-f", format, "--lexicon", "mine").stdout


def delete(client, **terms):
    for pair in client.glossary("client").pairs:
        if all(getattr(pair, name) == term for name, term in terms.items()):
            client.delete_pair("client", pair.id)


def test_lmf_and_graphml_hold_the_pairs_as_they_stand(client, tmp_path):
    delete(client, en="car", fa="ماشین")
    delete(client, en="faucet")
    client.save_pair("client", NewPair("puppy", "توله", synset=DOG))
    pairs = {(x.en, x.fa) for x in client.glossary("client").pairs}

    assert export(client, tmp_path / "all.graphml").left_out == {}
    graph = nx.read_graphml(tmp_path / "all.graphml")
    ends = [(graph.nodes[a], graph.nodes[b]) for a, b in graph.edges()]
    sides = [(a, b) for a, b in ends if (a["lexicon"], b["lexicon"]) == ("client-en", "client-fa")]
    assert {(a["label"], b["label"]) for a, b in sides} == pairs
    assert "puppy" in [graph.nodes[other]["label"] for other in graph[DOG]]

    assert export(client, tmp_path / "client.xml", lexicons="client").left_out == {}
    lmf = ElementTree.parse(tmp_path / "client.xml")
    assert {x.get("writtenForm") for x in lmf.iter("Lemma")} == {"Auto"}.union(*pairs)


def test_omw_has_the_approved_pairs_of_a_synset_and_counts_the_rest(client, tmp_path):
    delete(client, fa="تازی")
    client.save_pair("client", NewPair("puppy", "توله", synset=DOG))
    client.save_pair("client", NewPair("puppy", "سگک", synset=DOG, forbidden="fa"))
    report = export(client, tmp_path / "both.tab", lexicons="client")
    rows = [x for x in (tmp_path / "both.tab").read_text().splitlines() if "fas:" in x]
    assert rows == [f"{DOG[5:]}\tfas:lemma\tتوله"]
    assert report.left_out["forbidden terms"] >= 1


def test_a_synset_shows_its_saved_pairs_and_not_the_deleted(client):
    def words(synset):
        shown = client.describe(synset).equivalents
        assert shown == client.transfer(synset).equivalents
        return {word for other in shown for word in other.lemmas}

    hound = client.synsets("hound", lexicon="client-en")[0]
    delete(client, synset=DOG)
    assert ("تازی" in words(DOG), "تازی" in words(MILK)) == (False, True)
    delete(client, synset=MILK)
    with pytest.raises(NotFound, match="deleted or saved anew"):
        client.describe(hound)

    delete(client, fa="ماشین")
    auto = client.describe(client.synsets("auto", lexicon="client-en")[0])
    assert [x.lemmas for x in auto.equivalents if x.lexicon == "client-fa"] == [["خودرو"]]

    client.save_pair("mine", NewPair("puppy", "توله", synset=DOG))
    for synset in DOG, client.transfer(DOG, "fa").equivalents[0].id:
        assert [(x.glossary, x.fa) for x in client.describe(synset).saved] == [("mine", "توله")]
    assert client.describe(MILK).saved == []
