import io

import pytest

import loaders
from kb import BadInput, KnowledgeBase, NotFound
from kb.translate.glossaries.pairs import NewPair
from server.app import create_app
from server.settings import Settings

TOKEN = {"Authorization": "Bearer secret"}
RIVER_BANK = "wn30-09213565-n"


@pytest.fixture
def small(home):
    with KnowledgeBase.open(home) as lexicon:
        yield lexicon


@pytest.fixture
def load(home, tmp_path):
    opened = []

    def add(content, name="client.csv"):
        (tmp_path / name).write_text(content, "utf-8")
        opened.append(loaders.build([tmp_path / name], home, if_taken="replace"))
        return opened[-1]

    yield add
    for lexicon in opened:
        lexicon.close()


def offered(lexicon, text, word=None, **options):
    tokens = lexicon.translate(text, **options).tokens
    return [x.lemma for x in next(token for token in tokens if token.text == (word or text)).candidates]


@pytest.mark.parametrize("method", ["default", "mi", "first-sense", "frequency"])
def test_a_saved_pair_wins_at_once_in_both_directions(small, home, method):
    with KnowledgeBase.open(home) as other:
        assert offered(other, "dog", method=method)[0] == "سگ"
        small.save_pair("Client A", NewPair("dog", "كلب"))
        first, second, *_ = other.translate("dog", method=method).tokens[0].candidates
    assert (first.lemma, first.glossary, second.glossary) == ("کلب", "client-a", None)
    assert first.score > second.score
    assert small.translate("کلب", method=method).phrase == "dog"


def test_a_request_chooses_and_orders_glossaries(load):
    lexicon = load("en,fa\ndog,کلب\nhot milk,شیرداغ\n")
    lexicon.save_pair("mine", NewPair("dog", "هاپو"))
    assert offered(lexicon, "dog")[:2] == ["کلب", "هاپو"]
    assert offered(lexicon, "dog", glossaries=["mine", "client"])[:2] == ["هاپو", "کلب"]
    assert "کلب" not in offered(lexicon, "dog", glossaries=["mine"])
    assert lexicon.translate("hot milk").phrase == "شیرداغ"
    assert len(lexicon.translate("hot milk", glossaries=[]).tokens) == 2
    with pytest.raises(BadInput, match="Choose from: client, mine"):
        lexicon.translate("dog", glossaries=["yours"])


def test_saved_terms_match_inflected_and_unknown_words(small):
    small.save_pair("it", NewPair("load balancer", "متعادل‌کننده بار"))
    small.save_pair("it", NewPair("blockchain", "بلاکچین"))
    small.save_pair("it", NewPair("IT", "فناوری اطلاعات"))
    tokens = small.translate("it has Load Balancers and blockchains").tokens
    assert [(x.text, x.candidates[0].lemma) for x in tokens if x.candidates] == [
        ("Load Balancers", "متعادل‌کننده بار"),
        ("blockchains", "بلاکچین"),
    ]
    assert offered(small, "the IT dog", "IT") == ["فناوری اطلاعات"]
    assert offered(small, "متعادل‌کننده‌های بار") == ["load balancer"]
    assert len(small.translate("load, balancer").tokens) == 2


def test_a_term_wins_only_for_its_part_of_speech(load):
    lexicon = load("en,fa,pos\nmilk,لبن,noun\n")
    assert offered(lexicon, "the milk is cold", "milk")[0] == "لبن"
    assert offered(lexicon, "they will milk the cat", "milk")[0] != "لبن"


def test_a_term_wins_only_for_its_sense(small):
    small.save_pair("geo", NewPair("bank", "کناره‌آب", synset=RIVER_BANK))
    assert offered(small, "the bank of the river", "bank")[0] == "کناره‌آب"
    assert offered(small, "the money in the bank", "bank")[0] == "بانک"


TBX = """<martif type="TBX"><text><body><termEntry>
<langSet xml:lang="en"><tig><term>dog</term></tig></langSet>
<langSet xml:lang="fa"><tig><term>کلب</term></tig><tig><term>سگ</term>
<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig></langSet>
</termEntry></body></text></martif>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tbx", TBX),
        ("a.csv", "en,fa,Status\ndog,سگ,Forbidden\ndog,کلب,preferred\n"),
        ("a.csv", "en,fa,وضعیت\ndog,کلب,\ndog,سگ,منسوخ\n"),
        ("a.csv", "en,fa,Do not use\ndog,کلب,سگ\n"),
        ("a.csv", "en,fa,forbidden\ndog,کلب,no\ndog,سگ,TRUE\n"),
        ("a.csv", "en,fa\ndog,کلب; سگ (deprecated)\n"),
    ],
)
def test_a_forbidden_term_is_never_proposed(load, name, content):
    lexicon = load(content, name)
    for text, word in ("dog", "dog"), ("the dogs talk", "dogs"):
        assert offered(lexicon, text, word)[0] == "کلب"
        assert "سگ" not in offered(lexicon, text, word)
    assert offered(lexicon, "سگ")[0] == "dog"
    assert "سگ" in offered(lexicon, "dog", glossaries=[])


def test_edits_outlast_a_replaced_file(load):
    lexicon = load("en,fa\ndog,کلب\ncat,پیشی\n")
    dog, cat = sorted(lexicon.glossary("client").pairs, key=lambda pair: pair.en, reverse=True)
    lexicon.correct_pair("client", dog.id, NewPair("dog", "هاپو"))
    lexicon.delete_pair("client", cat.id)
    lexicon = load("en,fa\nlion,اسد\ncat,پیشی\ndog,کلب\n")
    assert [pair.fa for pair in lexicon.glossary("client").pairs] == ["هاپو", "اسد"]
    assert (lexicon.translate("dog").phrase, lexicon.translate("cat").phrase) == ("هاپو", "گربه")
    with pytest.raises(NotFound):
        lexicon.delete_pair("client", cat.id)
    assert lexicon.clear_glossary("client").deleted == 2
    assert lexicon.translate("dog").phrase == "کلب"


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_reads_back(small, home, tmp_path, vazheh, suffix):
    for pair in (
        NewPair("bank", "کناره", synset=RIVER_BANK),
        NewPair("dog", "سگ", forbidden="fa"),
        NewPair("Bonn, Germany", "بن، آلمان", "noun"),
    ):
        small.save_pair("mine", pair)
    assert vazheh("glossary", "export", "mine", tmp_path / f"copy.{suffix}").exit_code == 0
    with loaders.build([tmp_path / f"copy.{suffix}"], home) as lexicon:
        mine, copy = (
            {(x.id, x.forbidden) for x in lexicon.glossary(name).pairs} for name in ("mine", "copy")
        )
    assert mine == copy


def test_the_routes_write_only_with_the_token(home):
    client = create_app(Settings(kb=str(home), token="secret")).test_client()
    pairs, body = "/api/glossaries/mine/pairs", {"en": "=dog", "fa": "کلب"}
    assert client.post(pairs, json=body).status_code == 401
    id = client.post(pairs, json=body, headers=TOKEN).json["id"]
    exported = client.get("/api/glossaries/mine/export")
    assert '"\'=dog"' in io.TextIOWrapper(io.BytesIO(exported.data), "utf-8-sig").read()
    for method in client.put, client.delete:
        assert method(f"{pairs}/{id}", json=body).status_code == 401
    id = client.put(f"{pairs}/{id}", json={"en": "dog", "fa": "هاپو"}, headers=TOKEN).json["id"]
    assert client.get("/api/glossaries/mine?search=DO").json["total"] == 1
    assert client.post("/api/translate", json={"text": "dog"}).json["phrase"] == "هاپو"
    assert client.delete(f"{pairs}/{id}", headers=TOKEN).json["fa"] == "هاپو"
    assert client.get("/api/glossaries").json == {"glossaries": []}
    assert client.get("/api/glossaries/mine").status_code == 404


@pytest.mark.parametrize(
    ("name", "pair", "cause"),
    [
        ("a", NewPair("سگ", "dog"), "swapped"),
        ("a", NewPair("dog", " \u200c"), "needs a term"),
        ("a", NewPair("dog\0", "سگ"), "control character"),
        ("a", NewPair("dog", "سگ", "verb", RIVER_BANK), "part of speech"),
        ("..", NewPair("dog", "سگ"), "letter or digit"),
    ],
)
def test_a_bad_pair_is_refused(small, name, pair, cause):
    with pytest.raises(BadInput, match=cause):
        small.save_pair(name, pair)
    assert small.glossaries().glossaries == []


def test_the_command_saves_lists_and_removes(home, vazheh):
    id = vazheh("glossary", "add", "mine", "dog", "کلب", "--pos", "noun").output.split()[0]
    assert "[glossary mine]" in vazheh("translate", "dog").output
    assert "کلب" not in vazheh("translate", "dog", "--no-glossary").output
    id = vazheh("glossary", "correct", "mine", id, "dog", "هاپو").output.split()[0]
    assert vazheh("glossary", "list", "mine").output.split() == [id, "dog", "هاپو"]
    assert vazheh("glossary", "remove", "mine", id).exit_code == 0
    assert "No glossaries" in vazheh("glossary", "list").output


def test_terms_as_people_label_them_are_found_in_text(load):
    lexicon = load(
        "en,fa\ndrink (v.),سر کشیدن\nto zap,کانال عوض کردن\nHot Cow Milk (HCM),شیرداغ / داغ‌شیر\n"
        "input / output,ورودی / خروجی\ntruck (US),کامیون\nto date,تاکنون\nfile(s),پرونده\n"
    )
    assert {(x.en, x.fa, x.pos) for x in lexicon.glossary("client").pairs} == {
        ("drink", "سر کشیدن", "v"),
        ("zap", "کانال عوض کردن", "v"),
        *((en, fa, None) for en in ("Hot Cow Milk", "HCM") for fa in ("شیرداغ", "داغ‌شیر")),
        ("input / output", "ورودی / خروجی", None),
        ("truck (US)", "کامیون", None),
        ("to date", "تاکنون", None),
        ("file(s)", "پرونده", None),
    }
    assert lexicon.translate("hot cow milk").phrase == "شیرداغ"
