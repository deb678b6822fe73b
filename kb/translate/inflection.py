"""Inflect a chosen lemma: with a form that the corpora attest where there is one, and else by rule."""

import re
from collections import defaultdict

from kb.store.reader import Store
from kb.text.analyzer import Analyzer
from kb.text.normalize import ZWNJ, fold
from kb.text.parse import senses_under
from kb.text.persian_nouns import broken_plurals
from kb.translate.draft import Setting
from kb.translate.equivalents import category

#: A noun that the corpora have this often, and never as a plural, has none.
_SETTLED = 50
#: A noun that has this many plurals to a singular takes an article.
_COUNTABLE = 0.1
#: A plural that is rarer than this is a slip or a verb: evidences.
_STRAY = 0.01
#: The kinds of nouns whose plural may end in ان.
_LIVING = ("noun.person", "noun.animal", "noun.plant", "noun.body", "noun.Tops")
_ENDS_IN_V = re.compile(r"(?:او|\b(?:عضو|جزو|دیو|سرو|لغو|نحو|عفو|محو|سهو|هجو))$")
_PLURAL_ENDING = re.compile(".?(ها|ان|یان|گان|ات|جات|ین|ون)")


def is_plural(store: Store, word: str) -> bool:
    """Whether a Persian word is likeliest the plural of another."""
    parses = store.derived(Analyzer).vocabulary.words[word].parses
    return any("plural" in parse.form and parse.usual >= 0.7 for parse in parses)


def is_plural_of(store: Store, word: str, key: str) -> bool:
    """Whether a Persian word is the plural of a folded lemma, with no other ending."""
    parses = store.derived(Analyzer).vocabulary.words[word].parses
    is_bare = _PLURAL_ENDING.fullmatch(fold(word)[len(key) - 1 :]) or fold(word) in broken_plurals()
    return bool(is_bare) and any(parse.key == key and "plural" in parse.form for parse in parses)


def persian_plural(setting: Setting, lemma: str) -> str:
    head, space, rest = lemma.partition(" ")
    head = re.sub("(?<=[او])ی$", "", head).removesuffix("\u0654") if rest else head
    if head.isascii() or (is_plural(setting.store, head) and not head.endswith("ان")):
        return lemma
    key, plurals = fold(head), defaultdict[str, float](float)
    forms = setting.corpus.forms(key)
    for form, times in forms:
        bare = re.sub("(?<=ها)یی?$", "", form)
        # The فروشان of a corpus are sellers, and no sales.
        if is_plural_of(setting.store, bare, key) and (
            not bare.endswith("ان") or _may_live(setting.store, key)
        ):
            plurals[_with_ha(head) if bare.endswith("ها") else bare] += times
    if plurals:
        head = max(plurals, key=plurals.__getitem__)
    elif not forms or setting.corpus.frequency(key) < _SETTLED:
        head = _with_ha(head)
    return (with_ezafe(head) if rest else head) + space + rest


def _may_live(store: Store, key: str) -> bool:
    return any(category(store, sense) in _LIVING for sense in senses_under(store, key, "n"))


def _with_ha(word: str) -> str:
    return word + ("" if word[-1] in "ادذرزژو" else ZWNJ) + "ها"


def with_ezafe(word: str) -> str:
    """After a long vowel, the ezafe is written.

    >>> with_ezafe("کتاب‌ها"), with_ezafe("نیرو"), with_ezafe("عضو")
    ('کتاب‌های', 'نیروی', 'عضو')
    """
    return word + "ی" if word.endswith(("ا", "و")) and not _ENDS_IN_V.search(word) else word


def with_indefinite(word: str) -> str:
    """A noun takes this ending before the clause that defines it.

    >>> with_indefinite("کتاب"), with_indefinite("کتاب‌ها"), with_indefinite("خانه")
    ('کتابی', 'کتاب‌هایی', 'خانه‌ای')
    """
    if word.endswith(("ه", "ی")) and not word.endswith(("اه", "وه")):
        return f"{word}{ZWNJ}ای"
    return with_ezafe(word) + "ی"


def english_plural(setting: Setting, lemma: str) -> str:
    rest, space, head = lemma.rpartition(" ")
    irregular = ["people"] if head in ("person", "people") else _irregular(setting, head, "n")
    if irregular or (head.endswith("s") and not head.endswith(("ss", "us"))):
        return rest + space + (irregular[0] if irregular else head)
    regular, forms = (
        re.sub("man$", "men", head) if head.endswith("man") else _with_s(head),
        setting.corpus.forms(fold(head)),
    )
    if forms and setting.corpus.frequency(fold(head)) >= _SETTLED:
        usual = [form for form, times in forms if times >= _STRAY * forms[0][1]]
        return rest + space + next((x for x in (regular, _with_s(head)) if x in usual), head)
    return rest + space + regular


def is_countable(setting: Setting, lemma: str) -> bool:
    """Whether the corpora have an English noun in the plural now and then."""
    head = fold(lemma.rpartition(" ")[2])
    forms = dict(setting.corpus.forms(head))
    plural = english_plural(setting, head)
    return plural != head and forms.get(plural, 0) >= _COUNTABLE * forms.get(head, 0)


def english_past(setting: Setting, lemma: str, participle: bool = False) -> str:
    verb, space, rest = lemma.partition(" ")
    irregular = [form for form in _irregular(setting, verb, "v") if not form.endswith(("ing", "s"))]
    # Of went and gone, or took and taken, the participle is the one that ends in n.
    irregular.sort(key=lambda form: form.endswith(("en", "wn", "ne", "rn", "un", "ung", "unk")) != participle)
    regular = re.sub("(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"
    forms = dict(setting.corpus.forms(fold(verb)))
    if not participle and regular in forms and irregular and irregular[0].endswith("n"):
        irregular = []  # Showed, though shown.
    past = ("been" if participle else "was") if verb == "be" else irregular[0] if irregular else regular
    is_unchanged = not irregular and regular not in forms and sum(forms.values()) >= _SETTLED
    is_unchanged |= participle and verb.endswith(("come", "run")) and bool(irregular)
    return (verb if is_unchanged else past) + space + rest


def english_degree(setting: Setting, lemma: str, superlative: bool) -> str:
    """With an ending if the corpora have that form, and else with "more" or "most"."""
    ending, forms = ("st" if superlative else "r"), dict(setting.corpus.forms(fold(lemma)))
    stem = re.sub("y$", "i", lemma).removesuffix("e")
    spellings = [*_irregular(setting, lemma, "a"), f"{stem}e{ending}"]
    known = (x for x in spellings if x.endswith(ending) and (x in forms or x in setting.store.forms))
    return next(known, f"{'most' if superlative else 'more'} {lemma}")


def english_gerund(setting: Setting, lemma: str) -> str:
    verb, space, rest = lemma.partition(" ")
    attested = (form for form, _ in setting.corpus.forms(fold(verb)) if form.endswith("ing") and form != verb)
    return next(attested, re.sub("(?<=..[^e])e$", "", verb) + "ing") + space + rest


def english_third_person(lemma: str) -> str:
    verb, space, rest = lemma.partition(" ")
    return ({"be": "is", "have": "has", "do": "does", "go": "goes"}.get(verb) or _with_s(verb)) + space + rest


def _irregular(setting: Setting, lemma: str, pos: str) -> list[str]:
    """The attested forms that WordNet lists as irregular, the commonest first."""
    store, key = setting.store, fold(lemma)
    return [
        form
        for form, _ in setting.corpus.forms(key)
        if (number := store.forms.get(form)) is not None and (key, pos) in store.irregular(number)
    ]


def _with_s(word: str) -> str:
    return re.sub("(?<=[^aeiou])y$", "ie", word) + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")
