import json

import pytest

from kb import BadInput
from kb.text.analyzer import Analyzer
from kb.text.normalize import fold
from kb.text.vocabulary import Memo


def tagged(lexicon, text):
    return {token.text: f"{token.lemma}/{token.pos}" for token in lexicon.analyze(text).tokens}


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("They book a flight.", "book", "book/v"),
        ("They read a book.", "book", "book/n"),
        ("Prices rose.", "Prices", "price/n"),
        ("Turkey’s coast is long.", "Turkey’s", "Turkey/n"),
        ("Americans voted.", "Americans", "American/n"),
        ("Let’s talk.", "Let’s", "let's/x"),
        ("Let’s talk.", "talk", "talk/v"),
        ("She has a Ph.D. in law.", "Ph.D.", "Ph.D./n"),
        (
            "See https://my-dog.org/cats?id=3.",
            "https://my-dog.org/cats?id=3",
            "https://my-dog.org/cats?id=3/u",
        ),
        ("(www.my-dog.org)", "www.my-dog.org", "www.my-dog.org/u"),
        ("Write to john.doe@my-dog.org.", "john.doe@my-dog.org", "john.doe@my-dog.org/u"),
        ("در https://fa.org/درکتاب، بخوانید", "https://fa.org/درکتاب", "https://fa.org/درکتاب/u"),
        ("کتابارو بده.", "کتابارو", "کتاب/n"),
        ("دوستامو دیدم.", "دوستامو", "دوست/n"),
        ("I saw the city.", "saw", "see/v"),
        ("I saw the city.", "city", "city/n"),
        ("He sharpened the saw.", "saw", "saw/n"),
        ("In May the US will open a can.", "May", "May/n"),
        ("In May the US will open a can.", "US", "US/n"),
        ("In May the US will open a can.", "can", "can/n"),
        ("They can open it.", "can", "can/v"),
        ("در را بست.", "در", "در/n"),
        ("He has been ill.", "been", "be/v"),
        ("The attorneys general looked up a word.", "attorneys general", "attorney general/n"),
        ("The attorneys general looked up a word.", "looked up", "look up/v"),
        ("It was hot, dog days came.", "hot", "hot/a"),
        ("a lion-shaped cake", "lion", "lion/n"),
        ("The dog’s bowl", "dog’s", "dog/n"),
        ("او یک کتاب خرید.", "خرید", "خریدن/v"),
        ("برای خرید نان رفت.", "خرید", "خرید/n"),
        ("مردی که آمد", "مردی", "مرد/n"),
        ("ماهی در آب است.", "ماهی", "ماهی/n"),
        ("احساسات او", "احساسات", "احساس/n"),
        ("خانهٔ بزرگی دارد.", "بزرگی", "بزرگ/a"),
        ("بچه ها نمی روند", "بچه ها", "بچه/n"),
        ("بچه ها نمی روند", "نمی روند", "رفتن/v"),
        ("آن‌ها فردا بر خواهند گشت.", "بر خواهند گشت", "برگشتن/v"),
        ("ما تصمیم خواهیم گرفت.", "تصمیم خواهیم گرفت", "تصمیم گرفتن/v"),
        ("او کار کرده بود.", "کار کرده بود", "کار کردن/v"),
        ("او خسته است.", "خسته", "خسته/a"),
        ("دانش جو ها آمدند", "دانش جو ها", "دانشجو/n"),
        ("به من بگو", "من", "من/x"),
        ("دفتر وکتاب", "کتاب", "کتاب/n"),
        ("جناب تورخان", "تورخان", "تورخان/u"),
        ("۱۰سال گذشت", "سال", "سال/n"),
        ("ماه می سال بعد", "سال", "سال/n"),
        ("در طول دهه", "دهه", "دهه/n"),
        ("پایان دهه نزدیک است.", "دهه", "دهه/n"),
        ("در بافت شهری", "بافت", "بافت/n"),
        ("باید کار کنه.", "کار کنه", "کار کردن/v"),
        ("ببر در جنگل زندگی می‌کند.", "ببر", "ببر/n"),
        ("این را به خانه ببر.", "ببر", "بردن/v"),
        ("در سال ۱۳۸۰ آمد.", "سال", "سال/n"),
        ("در سال‌های جنگ", "سال‌های", "سال/n"),
        ("به سرعت کتاب را خواند.", "به سرعت", "به‌سرعت/r"),
        ("بزرگترین شهر ایران", "بزرگترین", "بزرگ/a"),
        ("رمانش را خواندم.", "رمانش", "رمان/n"),
        ("مرزهای کشور", "مرزهای", "مرز/n"),
        ("آن را بدست آورد.", "بدست آورد", "به دست آوردن/v"),
        ("بعنوان معلم", "عنوان", "عنوان/n"),
        ("نتیجه اعلام شد.", "اعلام شد", "اعلام کردن/v"),
        ("از آن استفاده نمایید.", "استفاده نمایید", "استفاده کردن/v"),
        ("او دچار اشتباه شد.", "اشتباه شد", None),
        ("این کار باعث اعتراض شد.", "اعتراض", "اعتراض/n"),
        ("با تمرکز شدید بر کار", "شدید", "شدید/a"),
        ("در آسمان شب", "آسمان", "آسمان/n"),
        ("پزشکی قانونی", "پزشکی قانونی", "پزشکی قانونی/n"),
        ("او کمی کند است.", "کند", "کند/a"),
        ("حقوق زنان", "زنان", "زن/n"),
        ("a Covid-19 vaccine", "Covid-19", "covid-19/u"),
        ("up to 4.5 metres", "4.5", "4.5/x"),
        ("تهران ـ ایران", "ـ", None),
        ("ژپتوسکوپ‌ها", "ژپتوسکوپ‌ها", "ژپتوسکوپ/n"),
    ],
)
def test_context_decides_the_token_its_lemma_and_its_part_of_speech(lexicon, text, word, expected):
    assert tagged(lexicon, text).get(word) == expected


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ("دولت تصمیم مهمی گرفت.", {"تصمیم گرفتن": ["تصمیم", "گرفت"]}),
        ("او وارد اتاق شد.", {"وارد شدن": ["وارد", "شد"]}),
        ("کمک زیادی به ما نکرده است.", {"کمک کردن": ["کمک", "نکرده است"]}),
        ("آب را به او داد.", {}),
        ("تصمیم او، همه را گرفت.", {}),
        (
            "She turned the lights off and picked it up.",
            {"turn off": ["turned", "off"], "pick up": ["picked", "up"]},
        ),
        ("She put the book on the table.", {}),
    ],
)
def test_verbs_whose_parts_are_apart(lexicon, text, verbs):
    tokens = lexicon.analyze(text).tokens
    assert {t.lemma: [part.text for part in t.parts] for t in tokens if t.parts} == verbs


def test_stop_words(lexicon):
    tokens = lexicon.analyze("It isn’t the dog. او از خانه").tokens
    assert [token.text for token in tokens if not token.stop] == ["dog", "خانه"]


def test_spans_find_every_multiword_lemma_that_is_spelt_out(lexicon):
    store = lexicon.store
    analyzer = store.derived(Analyzer)
    lemmas = [lemma for row in store.rows()[::60] for lemma in store.lemmas(row) if 0 < lemma.count(" ") < 6]
    assert len(lemmas) > 1000
    for lemma in lemmas:
        words = lemma.split()
        found = {(s.first, s.last, reading.key) for s in analyzer.spans(words) for reading in s.readings}
        assert (0, len(words) - 1, fold(lemma)) in found, lemma


def test_spans_leave_out_readings_that_need_a_context(lexicon):
    [span] = lexicon.store.derived(Analyzer).spans(["ماهی"])
    assert [reading.key for reading in span.readings] == ["ماهی"]


def test_a_memo_stays_within_its_size():
    memo = Memo(str, 10)
    assert [memo[number] for number in range(95)] == list(map(str, range(95)))
    assert len(memo) <= 10


def test_the_api_replies_and_refuses(client):
    def post(**body):
        return client.post("/api/analyze", json=body)

    token = post(text="😀 Dogs").json["tokens"][0]
    assert (token["start"], token["lemma"], token["readings"][0]["synsets"][0]) == (
        2,
        "dog",
        "wn30-02084071-n",
    )
    assert post(text="").json == {"lang": "en", "sentences": [], "tokens": []}
    assert "max_text_length" in post(text="a" * 100_001).json["detail"]
    assert post(text="dog", lang="de").status_code == post().status_code == 400


def test_text_that_is_not_unicode_is_refused(lexicon):
    with pytest.raises(BadInput, match="offset 4"):
        lexicon.analyze("dog \ud800")


def test_the_command_reads_arguments_files_and_standard_input(home, vazheh, tmp_path):
    assert vazheh("analyze", "The", "dogs").output == "0-3\tx\tstop\tThe\tthe\n4-8\tn\t\tdogs\tdog\n"
    (tmp_path / "text.txt").write_bytes("سگ‌ها آمدند".encode("utf-16"))
    from_file = vazheh("analyze", "--json", "--file", tmp_path / "text.txt").output
    assert json.loads(from_file)["tokens"][0]["lemma"] == "سگ"
    assert vazheh("analyze", "--json", input="سگ‌ها آمدند").output == from_file
    assert "max_text_length" in vazheh("analyze", input="سگ " * 200_000).output
