import json

import pytest

from loaders.persian_wordnet import TABLES
from loaders.validation.persian import validate_persian_wordnet

pytestmark = pytest.mark.usefixtures("home")

ANIMALS, CONCEPTS, ORDER, WITHDRAWN = (
    "synsets/noun.animal.tsv",
    "concepts/c.tsv",
    "sense-order/o.tsv",
    "withdrawn.tsv",
)
SOUND = {
    ANIMALS: [
        "02084071-n|dog|exact|سگ|جانوری اهلی که پارس می‌کند",
        "02121620-n|cat|exact|گربه، پیشی (colloquial)",
    ],
    "synsets/verb.social.tsv": ["02422663-v|restrain|exact|فرونشاندن"],
    CONCEPTS: ["x00001-n|sarabi|02084071-n|سگ گله|سگی درشت که نگهبان رمه است|a large herding dog"],
    ORDER: ["سگ|02084071-n"],
    WITHDRAWN: ["x00002-n|x00001-n", "x00003-n"],
}
LION = "02129165-n|lion|exact|"
#: A code, and the lines that earn it when added to a file.
BROKEN = [
    ("malformed-line", ANIMALS, "2129165-n|lion|exact|شیر"),
    ("malformed-line", ANIMALS, "02129165-n|lion|same|شیر"),
    ("malformed-line", ANIMALS, LION + "شیر|یک|دو|سه"),
    ("missing-cell", ANIMALS, LION + "،"),
    ("missing-cell", CONCEPTS, "x00004-n|tazi|02084071-n|تازی|سگ شکاری باریک"),
    ("unknown-synset", ANIMALS, "02129166-n|lion|exact|شیر"),
    ("repeated-synset", ANIMALS, "02121620-n|cat|exact|گربه"),
    ("wrong-english", ANIMALS, "02129165-n|tiger|exact|ببر"),
    ("wrong-file", ANIMALS, "07844042-n|milk|exact|شیر"),
    ("unsorted", ANIMALS, "01322604-n|puppy|exact|توله"),
    ("arabic-letter", ANIMALS, LION + "شير"),
    ("arabic-letter", ANIMALS, LION + "شیر||شیر كجاست؟"),
    ("stray-latin", ANIMALS, LION + "شیر|جانوری از سردهٔ Panthera"),
    ("stray-character", ANIMALS, LION + "شیر\u200c نر"),
    ("stray-character", ANIMALS, LION + "شیر؛ اسد"),
    ("wrong-pos", "synsets/verb.communication.tsv", "00962447-v|talk|exact|صحبت"),
    ("wrong-pos", "synsets/adj.all.2.tsv", "01247240-a|hot|exact|داغ کردن"),
    ("wrong-pos", "synsets/adv.all.tsv", "00085811-r|quickly|exact|فرونشاندن"),
    ("wrong-pos", CONCEPTS, "x00004-v|bark|02084071-n|واق زدن|صدای سگ درآوردن|to bark"),
    ("repeated-lemma", ANIMALS, LION + "شیر نر، شیرنر"),
    ("repeated-gloss", ANIMALS, LION + "شیر|جانوری اهلی، که پارس میکند."),
    ("circular-gloss", ANIMALS, LION + "شیر، اسد|شیر یا اسد"),
    ("unknown-hypernym", CONCEPTS, "x00004-n|tazi|02129165-n|تازی|سگ شکاری باریک|a hound"),
    ("cycle", CONCEPTS, "x00004-n|a|x00005-n|تازی|سگ باریک|a\nx00005-n|b|x00004-n|توله|سگ کوچک|b"),
    ("dangling-sense-order", ORDER, "شیر|02129165-n"),
    ("dangling-sense-order", ORDER, "شیر|02084071-n"),
    ("repeated-sense-order", ORDER, "سگ|02084071-n"),
    ("repeated-sense-order", ORDER, "گربه|02121620-n 02121620-n"),
    ("dangling-successor", WITHDRAWN, "x00004-n|x00002-n"),
    ("reused-id", CONCEPTS, "x00003-n|tazi|02084071-n|تازی|سگ شکاری باریک|a hound"),
]


def write(folder, name=ANIMALS, added=""):
    for file, lines in (SOUND | {name: [*SOUND.get(name, []), added]}).items():
        path = folder / "fa" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        header = next(columns for pattern, columns in TABLES.items() if path.match(pattern))
        path.write_text("\n".join(["|".join(header), *lines]).replace("|", "\t"), "utf-8")
    return folder / "fa"


@pytest.mark.parametrize(("code", "name", "added"), BROKEN)
def test_each_fault_gets_its_code_and_line_and_nothing_else(tmp_path, code, name, added):
    errors = validate_persian_wordnet(write(tmp_path, name, added)).errors
    assert [(e.code, e.where) for e in errors] == [(code, f"{name}:{len(SOUND.get(name, [])) + 2}")]


@pytest.mark.parametrize(
    ("name", "added"),
    [
        (ANIMALS, ""),
        (ANIMALS, LION + "شیر، اَسَد (literary)"),
        (ANIMALS, "02129165-n|lion|gap|گربه‌ای بزرگ (با یال)، در آفریقا"),
        ("synsets/adj.all.2.tsv", "01247240-a|hot|near|قابل زدن"),
    ],
)
def test_sound_entries_pass(tmp_path, name, added):
    assert validate_persian_wordnet(write(tmp_path, name, added)).errors == []


def test_a_file_in_another_encoding_is_named_once(tmp_path):
    folder = write(tmp_path)
    (folder / ORDER).write_text("گربه\t02121620-n\nگربه\t02121620-n", "cp1256")
    [error] = validate_persian_wordnet(folder).errors
    assert (error.code, error.where) == ("malformed-line", f"{ORDER}:1")
    assert "UTF-8" in error.message


def test_an_unattested_lemma_is_listed_but_is_no_error(tmp_path, vazheh):
    result = vazheh("validate", write(tmp_path, ANIMALS, LION + "شیر، شیر ژثقضچ"), "--json")
    [report] = json.loads(result.output)
    assert result.exit_code == 0
    assert report["unattested"] == [{"lemma": "شیر ژثقضچ", "where": f"{ANIMALS}:4", "words": ["ژثقضچ"]}]


def test_an_error_fails_the_command(tmp_path, vazheh):
    result = vazheh("validate", write(tmp_path, ANIMALS, "02129165-n|tiger|exact|ببر"))
    assert result.exit_code == 1
    assert f"{ANIMALS}:4: error wrong-english: 02129165-n is 'lion', not 'tiger'" in result.output
