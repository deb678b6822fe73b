import gzip

import pytest

from kb import BadInput, KnowledgeBase
from loaders.examples import export_examples, import_examples
from tests.examples_support import MONEY, RIVER, example
from tests.support import shared

AWKWARD = [
    example('=1+1, "quoted" <b>&amp; bank; 🏦', MONEY),
    example("  a padded\r\nriver bank\ton two lines ", RIVER, origin="semcor"),
    example("یک لیوان شیر، لطفاً", "-milk", "شیر"),
    example("take vitamin-a daily", "007", "vitamin-a"),
]


@pytest.fixture
def kb(home):
    with KnowledgeBase.open(home) as opened:
        yield opened


def stored(kb):
    return sorted((x.id, x.lemma, x.label, x.origin, x.text[x.start : x.end]) for x in kb.examples().examples)


@pytest.mark.parametrize("name", ["e.csv", "e.XLSX", "e.jsonl", "e.xml", "e.jsonl.gz"])
def test_a_round_trip_keeps_every_example(kb, tmp_path, name):
    ids, before = kb.add_examples(AWKWARD).ids, stored(kb)
    export_examples(kb.examples().examples, tmp_path / name)
    assert import_examples(kb, [tmp_path / name]).unchanged == len(AWKWARD)
    kb.delete_examples(ids)
    import_examples(kb, [tmp_path / name])
    assert stored(kb) == before
    with pytest.raises(BadInput, match="exists"):
        export_examples([], tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        "text,start,end,lemma,label\nدو لیوان شیر,9,12,شیر,milk\n".encode(),
        "My examples\n\nSense;Word;Sentence\nmilk;شير;دو ليوان شير\n".encode("cp1256"),
        "جمله\tبرچسب\nدو لیوان [[شیر]]\tmilk\n".encode("utf-16"),
        '[\n{"text": "دو لیوان شیر",\n "lemma": "شیر", "label": "milk"}]'.encode(),
        gzip.compress('{"Text": "دو لیوان شیر", "start": 9.0, "end": "12", "label": "milk"}\n'.encode()),
        '<corpus><lexelt item="شیر.n"><instance id="1"><answer senseid="milk"/><context>\n <wf>دو</wf>\n'
        "<wf>لیوان</wf> <head> <wf>شیر</wf></head>\n</context></instance></lexelt></corpus>".encode(),
    ],
)
def test_files_as_people_save_them_give_the_same_example(kb, tmp_path, content):
    kb.add_examples([example("دو لیوان شیر", "milk", "شیر")])
    (tmp_path / "examples").write_bytes(content)
    assert import_examples(kb, [tmp_path / "examples"]).unchanged == kb.examples().total == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,lemma,label\na bank,bank,x\nbank on bank,bank,y\n", "line 3.*2 times"),
        ("text,lemma,label\na bank,bank,x\na dog,bank,y\n", "line 3.*no form of 'bank'"),
        ("text,lemma,label\na bank,bank,x\na bank too,bank,wn30-99999999-n\n", "line 3.*no synset"),
        ("text,start,end,label\na bank,two,6,x\n", "line 2.*whole number"),
        ("label,text\nx,a [[bank]], and more\n", "line 2.*more cells"),
        ("a bank,x\n", "no header"),
        ("text,label\n", "no examples"),
        ('{"text": "a [[bank]]", "label": "x"}\n{"text": "a b', "line 2.*JSON"),
        (
            '<lexelt item="a"><instance id="7"><context><head>a</head></context></instance></lexelt>',
            "7.*answer",
        ),
    ],
)
def test_a_bad_file_is_refused_whole(kb, tmp_path, content, message):
    (tmp_path / "bad").write_text(content)
    with pytest.raises(BadInput, match=message):
        import_examples(kb, [tmp_path / "bad"])
    assert kb.examples().total == 0


def test_naive_bayes_with_its_defaults_reaches_80_on_line(kb):
    assert import_examples(kb, [shared("data/gold/lexical-sample/line.pos.xz")]).added == 4146
    assert kb.train("line", "naive-bayes", apart=True).accuracy > 0.8
