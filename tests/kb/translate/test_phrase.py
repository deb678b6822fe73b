import random
import re
from collections import defaultdict
from itertools import product, starmap

import pytest

from kb.text.normalize import fold
from kb.text.tables import read_rows
from kb.translate.conjugation import Finite, persian_verb, read_verb
from kb.translate.results import Choice


def phrase(lexicon, text, **words):
    """With the given lemmas, so that only order, form and punctuation are tested."""
    return lexicon.translate(
        text, choices=[Choice(text.index(x), lemma) for x, lemma in words.items()]
    ).phrase


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("my old books", {"old": "کهنه", "books": "کتاب"}, "کتاب‌های کهنه من"),
        ("three books", {"three": "سه", "books": "کتاب"}, "سه کتاب"),
        ("animals", {"animals": "حیوان"}, "حیوانات"),
        ("the sciences", {"sciences": "علم"}, "علوم"),
        ("We didn't sell it to them.", {"sell": "فروختن"}, "ما آن را به آن‌ها نفروختیم."),
        (
            "Cats, dogs (or lions)?",
            {"Cats": "گربه", "dogs": "سگ", "lions": "شیر"},
            "گربه‌ها، سگ‌ها (یا شیرها)؟",
        ),
        ("She will buy a house.", {"buy": "خریدن", "house": "خانه"}, "او خانه خواهد خرید."),
        ("He gave it up, sadly.", {"gave": "رها کردن", "sadly": "متأسفانه"}, "او آن را رها کرد، متأسفانه."),
        ("I can't go.", {"go": "رفتن"}, "من نمی‌توانم بروم."),
        ("The law was changed.", {"law": "قانون", "changed": "عوض کردن"}, "قانون عوض شد."),
        (
            "We raised the price on Monday.",
            {"raised": "بالا بردن", "price": "قیمت"},
            "ما قیمت را در دوشنبه بالا بردیم.",
        ),
        ("Prices rose by 20 percent.", {"Prices": "قیمت", "rose": "بالا رفتن"}, "قیمت‌ها 20 درصد بالا رفتند."),
        (
            "She has lived in Tehran for ten years.",
            {"lived": "زندگی کردن"},
            "او در تهران به مدت ده سال زندگی کرده است.",
        ),
        (
            "You must not read the end of the book.",
            {"read": "خواندن", "end": "پایان"},
            "شما نباید پایان کتاب را بخوانید.",
        ),
        (
            "Open the window to see it.",
            {"Open": "باز کردن", "see": "دیدن"},
            "پنجره را باز کنید تا آن را ببینید.",
        ),
        ("There is water in the house.", {"house": "خانه"}, "آب در خانه وجود دارد."),
        ("He stayed because of the rain.", {"stayed": "ماندن"}, "او به دلیل باران ماند."),
        (
            "The doctor prescribed drugs.",
            {"doctor": "پزشک", "prescribed": "تجویز کردن", "drugs": "دارو"},
            "پزشک داروها را تجویز کرد.",
        ),
        (
            "دولت قانون جدید را اعلام خواهد کرد.",
            {"اعلام": "announce"},
            "The government will announce the new law.",
        ),
        ("ما این کتاب‌ها را برای او خریدیم.", {"خریدیم": "buy"}, "We bought these books for him."),
        ("او به دلیل باران سه روز ماند.", {"ماند": "stay"}, "He stayed due to rain three days."),
        ("They have not sold it.", {"sold": "فروختن"}, "آن‌ها آن را نفروخته‌اند."),
        ("It is faster than light.", {"faster": "سریع", "light": "نور"}, "آن سریع‌تر از نور است."),
        (
            "قرارداد روی کشتی امضا شد.",
            {"کشتی": "ship", "امضا": "sign"},
            "The contract was signed on the ship.",
        ),
        (
            "من کتاب‌های خوب را خریدم.",
            {"کتاب": "book", "خوب": "good", "خریدم": "buy"},
            "I bought the good books.",
        ),
        ("او سگ را دید، اما نرفت؟", {"دید": "see", "نرفت": "go"}, "He saw the dog, but did not go?"),
    ],
)
def test_order_form_and_punctuation(lexicon, text, words, expected):
    assert phrase(lexicon, text, **words) == expected


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("They helped the king.", {"helped": "کمک کردن", "king": "شاه"}, "آن‌ها به شاه کمک کردند."),
        ("They helped the king.", {"helped": "نجات دادن", "king": "شاه"}, "آن‌ها شاه را نجات دادند."),
        ("We agreed to the plan.", {"agreed": "موافقت کردن", "plan": "طرح"}, "ما با طرح موافقت کردیم."),
        ("I waited for the king.", {"waited": "منتظر ماندن", "king": "شاه"}, "من منتظر شاه ماندم."),
        ("She looked at me.", {"looked": "نگاه کردن"}, "او به من نگاه کرد."),
        ("We talked about art.", {"talked": "صحبت کردن", "art": "هنر"}, "ما دربارهٔ هنر صحبت کردیم."),
        ("I accused him of theft.", {"accused": "متهم کردن", "theft": "دزدی"}, "من او را به دزدی متهم کردم."),
        ("the use of oil", {"use": "استفاده", "oil": "نفت"}, "استفاده از نفت"),
        ("ما از آن استفاده کردیم.", {"استفاده": "use"}, "We used that."),
        ("من به او اعتماد کردم.", {"اعتماد": "rely"}, "I relied on him."),
        ("حمله به شهر", {"حمله": "attack", "شهر": "city"}, "attack on city"),
    ],
)
def test_the_chosen_word_chooses_its_preposition(lexicon, text, words, expected):
    assert phrase(lexicon, text, **words) == expected


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("the mid-1990s", {"1990s": "دهه نود"}, "اواسط دهه نود"),
        ("in the late 19th century", {"19th": "نوزدهم", "century": "قرن"}, "در اواخر قرن نوزدهم"),
        ("the first book", {"first": "اولین", "book": "کتاب"}, "اولین کتاب"),
        ("the first book", {"first": "اول", "book": "کتاب"}, "کتاب اول"),
        ("the most famous book", {"famous": "مشهور", "book": "کتاب"}, "مشهورترین کتاب"),
        ("It rose by 3% in Iran.", {"rose": "بالا رفتن"}, "آن 3% در ایران بالا رفت."),
        ("I bought tea, sugar and milk.", {"tea": "چای", "sugar": "شکر"}, "من چای، شکر و شیر خریدم."),
        ("She sold her house.", {"sold": "فروختن", "house": "خانه"}, "او خانه خود را فروخت."),
        ("The book that I read is old.", {"read": "خواندن", "old": "کهنه"}, "کتابی که من می‌خوانم کهنه است."),
        ("He is not old.", {"old": "پیر"}, "او پیر نیست."),
        ("Don't sell it.", {"sell": "فروختن"}, "آن را نفروشید."),
        ("Did you sell it?", {"sell": "فروختن"}, "آیا شما آن را فروختید؟"),
        ("We have to sell it.", {"sell": "فروختن"}, "ما باید آن را بفروشیم."),
        ("They had never sold it.", {"never": "هرگز", "sold": "فروختن"}, "آن‌ها آن را هرگز نفروخته بودند."),
        ("I saw Tom in Iran.", {"saw": "دیدن"}, "من Tom را در ایران دیدم."),
        ("I saw Bill in Iran.", {"saw": "دیدن"}, "من Bill را در ایران دیدم."),
        ("Ms. Stone saw Senator Jack Frost.", {"saw": "دیدن"}, "خانم Stone سناتور Jack Frost را دید."),
        ("Mr. Wood's house is old.", {"house": "خانه", "old": "قدیمی"}, "خانه آقای Wood قدیمی است."),
        ("Dr. Green", {}, "دکتر Green"),
        ("Prof. Green", {"Prof": "استاد"}, "استاد Green"),
        ("Mark Wood's house is old.", {"house": "خانه", "old": "قدیمی"}, "خانه Mark Wood قدیمی است."),
        ("See Table 3.", {"See": "دیدن", "Table": "جدول"}, "جدول 3 را ببینید."),
        ("Lake Baikal is old.", {"Lake": "دریاچه", "old": "قدیمی"}, "دریاچه Baikal قدیمی است."),
        ("It's old.", {"old": "قدیمی"}, "قدیمی است."),
        ("What do you sell?", {"sell": "فروختن"}, "شما چه می‌فروشید؟"),
        ("Where is the house?", {"house": "خانه"}, "خانه کجا است؟"),
        ("Please sign the form.", {"sign": "امضا کردن", "form": "فرم"}, "لطفاً فرم را امضا کنید."),
        ("Please do not smoke.", {}, "لطفاً سیگار نکشید."),
        ("من گرسنه‌ام.", {"گرسنه": "hungry"}, "I am hungry."),
        ("ما خوشحالیم.", {"خوشحال": "happy"}, "We are happy."),
        ("دیروز در را بستم.", {"در": "door", "بستم": "close"}, "I closed the door yesterday."),
        ("دیروز به بازار رفتم.", {"بازار": "market", "رفتم": "go"}, "I went to the market yesterday."),
        ("مدارک را بفرستید.", {"مدارک": "evidence", "بفرستید": "send"}, "Send the evidence."),
        ("می‌خواهم یک سیب بخرم.", {"می": "want", "بخرم": "buy"}, "I want to buy an apple."),
        ("باران باعث سیل شد.", {"باعث": "cause", "سیل": "flooding"}, "Rain caused flooding."),
        ("آنها نیامده‌اند.", {"نیامده": "come"}, "They have not come."),
        ("برادرم از من بزرگ‌تر است.", {"بزرگ": "big"}, "My brother is bigger than me."),
        ("کتاب خود را نفروش.", {"نفروش": "sell"}, "Do not sell your book."),
    ],
)
def test_clauses_and_modifiers(lexicon, text, words, expected):
    assert phrase(lexicon, text, **words) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Mark Wood said that the plan failed.", "Mark Wood"),
        ("Rose Baker", "Rose Baker"),
        ("I met Frank Stone and Grace Hill.", "Frank Stone Grace Hill"),
        ("Bill paid the bill.", "Bill"),
        ("Baker said nothing.", "Baker"),
        ("Tom and Bill are friends.", "Tom Bill"),
        ("Amir Khan said nothing.", "Amir Khan"),
        ("We spoke to Mark about it.", "Mark"),
        ("Mark the answer.", ""),
        ("Wood burns well.", ""),
        ("Virus spreads quickly.", ""),
        ("Buyer shall pay the Purchase Price.", ""),
        ("Contact Customer Service for help.", ""),
        ("They hired Italian Cook Limited.", ""),
        ("Seller sends the goods to Buyer.", ""),
        ("He wrote a book on Control.", ""),
        ("Project Manager", ""),
        ("Electricity Bill", ""),
    ],
)
def test_a_name_is_kept_and_a_capitalised_common_word_is_not(lexicon, text, names):
    tokens = lexicon.translate(text).tokens
    assert [x.text for x in tokens if x.candidates and x.candidates[0].source == "name"] == names.split()


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("مريم و رضا آمدند.", {"آمدند": "come"}, "Maryam and Reza came."),
        ("نامه را به زهرا دادم.", {"نامه": "letter", "دادم": "give"}, "I gave the letter to Zahra."),
        ("سارا کتاب خرید.", {"کتاب": "book", "خرید": "buy"}, "Sara bought a book."),
        ("کتاب دکتر علی احمدی", {"کتاب": "book"}, "Dr. Ali Ahmadi's book"),
        ("دانشگاه شهید بهشتی", {"دانشگاه": "university"}, "Shahid Beheshti university"),
        ("امید کریمی معلم است.", {"معلم": "teacher"}, "Omid Karimi is a teacher."),
        ("Maryam and Reza came.", {"came": "آمدن"}, "مریم و رضا آمدند."),
        ("Let's go.", {"go": "رفتن"}, "برویم."),
        ("Ali’s book", {"book": "کتاب"}, "کتاب علی"),
        ("تهران شهر بزرگی است.", {"شهر": "city", "بزرگی": "large"}, "Tehran is a large city."),
        ("او پسر خوبی است.", {"پسر": "boy", "خوبی": "good"}, "He is a good boy."),
        ("فیلم جالبی بود.", {"فیلم": "film", "جالبی": "interesting"}, "The film was interesting."),
        ("او در تهران زندگی می‌کند.", {"زندگی": "live in"}, "He lives in Tehran."),
    ],
)
def test_persian_names_subjects_and_predicates(lexicon, text, words, expected):
    assert phrase(lexicon, text, **words) == expected


@pytest.mark.parametrize(
    "text", ["بهار آمد.", "امید به زندگی", "خانم زیبا آمد.", "رابطهٔ عِلّی", "علی رغم باران آمد."]
)
def test_a_persian_word_that_is_also_a_name_stays_a_word(lexicon, text):
    assert "name" not in {x.source for token in lexicon.translate(text).tokens for x in token.candidates}


def test_a_name_leaves_the_words_equivalents_on_offer(lexicon):
    name, *others = lexicon.translate("علی").tokens[0].candidates
    assert (name.lemma, name.synset) == ("Ali", None)
    assert "causal" in [x.lemma for x in others]


def test_a_word_alone_gets_one_of_its_usual_equivalents_first(lexicon):
    usual = defaultdict(set)
    for _, word, _, listed in read_rows("translation/usual.tsv"):
        usual[word].update(map(fold, re.split("[,،]", listed)))
    drawn = random.Random(4).sample(sorted(usual), 100)
    assert sum(fold(lexicon.translate(word).phrase) in usual[word] for word in drawn) >= 85


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("boring", "خسته‌کننده"),
        ("smartphone", "گوشی هوشمند"),
        ("customs", "گمرک"),
        ("sales", "فروش"),
        ("belong to", "تعلق داشتن به"),
    ],
)
def test_an_entry_alone_is_given_as_a_dictionary_would(lexicon, text, expected):
    assert phrase(lexicon, text) == expected


def test_any_jumble_of_words_gives_a_phrase(lexicon):
    rng = random.Random(3)
    for words in (
        "the a that to of not is has going by more , and ? 5% late her Tom Mr. using looked at book sold",
        "what is Rose Baker Bill please not the 3 , ? said",
        "را به از که و ، این است باید خود می‌خواهم بروم منتظر کتابم بزرگ‌ترین شهر کمک کرد ۵ بیش هیچ چیست",
    ):
        for _ in range(100):
            text = " ".join(rng.choices(words.split(), k=rng.randint(2, 9)))
            tokens = lexicon.translate(text, top=1).tokens
            assert all(text[token.start : token.end] == token.text for token in tokens)


@pytest.mark.parametrize("lemma", ["رفتن", "برگشتن", "امضا کردن"])
def test_a_written_verb_is_read_back(lemma):
    tenses = "present", "past", "imperfect", "perfect", "pluperfect", "future", "subjunctive"
    for form in starmap(Finite, product(tenses, range(6), (False, True))):
        assert read_verb([fold(word) for word in persian_verb(lemma, form).split()], lemma) == form


@pytest.mark.parametrize(
    ("infinitive", "form", "expected"),
    [
        ("آمدن", Finite("past", 5, negative=True), "نیامدند"),
        ("آمدن", Finite("present"), "می‌آید"),
        ("افتادن", Finite("subjunctive", 0), "بیفتم"),
        ("داشتن", Finite("present", 3, negative=True), "نداریم"),
        ("بودن", Finite("present", negative=True), "نیست"),
        ("نوشتن", Finite("future", passive=True), "نوشته خواهد شد"),
        ("کار کردن", Finite("subjunctive", 4), "کار کنید"),
    ],
)
def test_persian_verbs(infinitive, form, expected):
    assert persian_verb(infinitive, form) == expected
