import pytest

from kb import BadInput
from kb.translate.counts import shipped_counts
from kb.translate.information import mutual_information
from tests.support import DOG, MILK

CAT = "wn30-02121620-n"


def value(lexicon, expression, **options):
    (row,) = lexicon.sparql(f"SELECT ({expression} AS ?x) {{}}", **options).json()["results"]["bindings"]
    return (row["x"]["value"], row["x"].get("xml:lang")) if row else None


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('vz:normalize("كتـاب"@fa)', ("کتاب", "fa")),
        ('vz:normalise("ي")', ("ی", None)),
        ('vz:fold("Café_au-Lait"@en)', ("cafe au lait", None)),
        ('vz:lemma("geese")', ("goose", "en")),
        ('vz:lemma("سگ ها")', ("سگ", "fa")),
        ('vz:lemma("talks")', ("talks", "en")),
        ('vz:lemma("talks", "v")', ("talk", "en")),
        ('vz:lemma("talks", wn:verb)', ("talk", "en")),
        ('vz:lemma("qqq")', None),
        ("vz:fold(id:fa)", None),
        ("vz:extendedGloss(id:nothing)", None),
        ('vz:mutualInformation("qqq", "zzz")', None),
        ('vz:mutualInformation("قفغ", "شیر")', None),
    ],
)
def test_values(small, expression, expected):
    assert value(small, expression) == expected


def test_the_extended_gloss_has_all_of_the_api_s(small):
    text, lang = value(small, f"vz:extendedGloss(id:{MILK})")
    gloss = small.extended_gloss(MILK)
    assert lang == "en"
    assert "dairy product" in text
    assert all(item.definition in text for item in [gloss.synset, *gloss.hypernym, *gloss.hyponym])


def test_functions_borrow_only_if_the_query_does(small):
    call = "vz:extendedGloss(id:fa-07844042-n)"
    assert "\n" in value(small, call)[0]
    assert "\n" not in value(small, call, borrowed=False)[0]


def test_mutual_information_is_of_lemmas_in_order(small):
    counts = small.store.derived(shipped_counts)["fa"]
    x, y = "مذاکره", "هستهای"
    expected = mutual_information(*map(counts.frequency, (x, y)), counts.together(x, y), counts.tokens)
    assert float(value(small, 'vz:mutualInformation("مذاکره", "هسته اي")')[0]) == pytest.approx(expected)


def test_similarity_is_the_library_s(small):
    for arguments, expected in [
        (f"id:{DOG}, id:{CAT}", small.similarity(DOG, CAT)),
        (f'id:{DOG}, ili:{small.synset(CAT).ili}, "path"', small.similarity(DOG, CAT, "path")),
        ('"سگ"@fa, "cat", "lin"', small.similarity("سگ", "cat", "lin")),
    ]:
        assert float(value(small, f"vz:similarity({arguments})")[0]) == expected > 0
    assert value(small, f'vz:similarity(id:{DOG}, "qqq")') is None
    with pytest.raises(BadInput, match="wupp"):
        value(small, f'vz:similarity(id:{DOG}, id:{CAT}, "wupp")')


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ('vz:lemma("dogs", "noon")', "part of speech"),
        ("vz:fold(1, 2)", "takes"),
        ("vz:nothing(1)", "nothing"),
    ],
)
def test_a_wrong_call_is_refused_and_gives_no_empty_result(small, expression, cause):
    with pytest.raises(BadInput, match=cause):
        small.sparql(f"ASK {{ FILTER({expression}) }}")
