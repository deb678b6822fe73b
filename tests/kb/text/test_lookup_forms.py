"""Each kind of inflection and spelling, through the look-up that users call."""

import subprocess
import sys

import pytest

import loaders
from kb.text.analyzer import Analyzer
from kb.text.normalize import fold
from kb.text.tables import read_rows
from tests import miniature


def pairs(kinds):
    return [
        pytest.param(*pair.split(">"), id=f"{kind}-{number}")
        for kind, listed in kinds.items()
        for number, pair in enumerate(listed.split("|"))
    ]


def lemmas(lexicon, word):
    return list(dict.fromkeys(sense.lemma for sense in lexicon.lookup(word).senses))


FIRST = {
    "plural": "بندر ها>بندر|بندرها>بندر|بندر‌ها>بندر|درختان>درخت|دانشجویان>دانشجو|نویسندگان>نویسنده",
    "Arabic ending": "معلمین>معلم|مسافرین>مسافر",
    "ezafe": "خانهٔ>خانه|خانۀ>خانه|خانه‌ی>خانه|خانه ی>خانه|صدای>صدا|کتاب‌های>کتاب",
    "pronoun": "زندگیم>زندگی|کتابهایشان>کتاب|خانه‌ام>خانه|صدایش>صدا|دوستانمان>دوست|مدارسشان>مدرسه",
    "indefinite": "پنجره‌ای>پنجره|کتاب‌هایی>کتاب|دانشجویانی>دانشجو",
    "half-space decides": "نامه‌ای>نامه|نام‌های>نام|دست‌های>دست|می‌دانی>دانستن",
    "comparative": "زیباترین>زیبا|سریع ترین>سریع|گران‌ترها>گران",
    "present": "مي‌روم>رفتن|نمی گویند>گفتن|بنویسیم>نوشتن|نیاورید>آوردن|بیفتد>افتادن|می‌ترساند>ترساندن",
    "past": "رفتند>رفتن|نمی‌خریدیم>خریدن|نینداخت>انداختن|نیامده‌اند>آمدن|رفته بودم>رفتن|دیده باشید>دیدن",
    "future and passive": "خواهم رفت>رفتن|نخواهند نوشت>نوشتن|فرستاده می‌شود>فرستادن",
    "preverb": "برمی‌گردد>برگشتن|برنداشتند>برداشتن|بر خواهد گشت>برگشتن",
    "colloquial verb": "میتونیم>توانستن|بخونه>خواندن|نمیدونم>دانستن|میخوام>خواستن|اومدن>آمدن|میگه>گفتن",
    "colloquial noun": "خیابون>خیابان|بچه‌هاش>بچه|کتابامون>کتاب|تهرون>تهران",
    "compound": "تصمیم گرفتند>تصمیم گرفتن|تصمیم خواهد گرفت>تصمیم گرفتن|کارمیکند>کار کردن",
    "inflected head": "دوستش دارم>دوست داشتن|کتاب‌های درسی>کتاب درسی",
    "letters": "كتاب>کتاب|ﻛﺘﺎﺏ>کتاب|کتـــاب>کتاب|\u200fکِتاب\u200e>کتاب|دانش گاه>دانشگاه",
    "spelling": "مسأله>مسئله|مساله‌ها>مسئله|مسؤول>مسئول|پائیز>پاییز|اطاق>اتاق|اطاقها>اتاق|ذغال>زغال",
    "joined preposition": "بسرعت>به‌سرعت",
    "exact spelling": "هسته ای>هسته‌ای|هسته‌ای>هسته‌ای|هستهای>هسته‌ای|آب>آب",
    "inflection": "geese>goose|churches>church|blogged>blog|happiest>happy",
    "phrase": "attorneys general>attorney general|looked up>look up|mothers-in-law>mother-in-law",
    "typing": "CAFÉS>cafe|o’clock>o'clock|children’s>child|data-bases>database|ice_cream>ice cream",
}
AMONG = {
    "Arabic plural": "حیوانات>حیوان|احساسات>احساس|کلمات>کلمه|حکایات>حکایت|تجربیات>تجربه",
    "broken plural": "علوم>علم|آثار>اثر|مدارس>مدرسه|اعضای>عضو|قوانین>قانون",
    "a lemma too": "کاری>کار|خرید>خریدن|اب>آب|numbers>numbers|numbers>number|saw>see",
}


@pytest.mark.parametrize(("word", "lemma"), pairs(FIRST))
def test_a_form_leads_to_its_lemma_first(lexicon, word, lemma):
    assert lemmas(lexicon, word)[:1] == [lemma]


@pytest.mark.parametrize(("word", "lemma"), pairs(AMONG))
def test_a_form_reaches_its_lemma(lexicon, word, lemma):
    assert lemma in lemmas(lexicon, word)


@pytest.mark.parametrize("word", ["ایران", "تهران", "باران", "کارت", "درمان", "سازمان", "تنها", "مسلمان"])
def test_no_stem_is_cut_from_a_lemma_that_only_looks_inflected(lexicon, word):
    assert lemmas(lexicon, word) == [word]


def test_vowel_marks_rank_senses_and_hide_none(lexicon):
    worm, kindness = (lexicon.lookup(word).senses for word in ("کِرم", "کَرَم"))
    assert (worm[0].pronunciation, kindness[0].pronunciation) == ("کِرم", "کَرَم")
    assert {sense.synset for sense in worm} == {sense.synset for sense in lexicon.lookup("کرم").senses}
    assert {sense.synset for sense in worm} == {sense.synset for sense in kindness}


def test_every_lemma_is_its_own_first_reading(lexicon):
    store = lexicon.store
    analyzer = store.derived(Analyzer)
    sample = [lemma for row in store.rows()[::40] for lemma in store.lemmas(row)]
    assert [lemma for lemma in sample if analyzer.readings(lemma)[0].key != fold(lemma)] == []


def test_irregular_verbs_are_read_in_every_person(lexicon):
    analyzer = lexicon.store.derived(Analyzer)
    verbs = [row for row in read_rows("morphology/verbs.tsv") if fold(row[0]) in lexicon.store.forms]
    assert len(verbs) > 80
    for infinitive, present, *_ in verbs:
        forms = [f"نمی‌{present.split()[0]}{person}" for person in ("م", "ی", "د", "یم", "ید", "ند")]
        forms += [infinitive[:-1] + ending for ending in ("یم", "ند", "ه‌ایم", "ه بودند")]
        for form in forms:
            assert fold(infinitive) in [reading.key for reading in analyzer.readings(form)], form


@pytest.mark.parametrize(("typed", "meant"), [("elephnat", "elephant"), ("دانشگاخ", "دانشگاه")])
def test_an_unknown_word_gets_suggestions(lexicon, typed, meant):
    found = lexicon.lookup(typed)
    assert found.senses == []
    assert found.suggestions[0] == meant


def test_common_look_ups_import_nothing_heavy(home):
    script = (
        "import sys; from kb import KnowledgeBase; lexicon = KnowledgeBase.open();"
        "assert lexicon.synsets('dogs') and lexicon.synsets('سگ‌ها');"
        "print(*{'numpy', 'simplemma', 'regex'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_spellings_meet_across_sources(home, tmp_path):
    farsnet = miniature.write_farsnet(
        tmp_path / "farsnet.db3",
        "UPDATE sense SET value = 'مساله' WHERE id = 3; UPDATE word SET defaultValue = 'مساله' WHERE id = 3;"
        "UPDATE sense SET value = 'اطاق' WHERE id = 4; UPDATE word SET defaultValue = 'اطاق' WHERE id = 4;",
    )
    with loaders.build([farsnet], home) as lexicon:
        found = [
            lexicon.synsets(word, lexicon="farsnet")[0].id for word in ("مسئله", "مسئله‌ها", "اتاق", "اتاق‌ها")
        ]
    assert found == ["farsnet-3", "farsnet-3", "farsnet-4", "farsnet-4"]
