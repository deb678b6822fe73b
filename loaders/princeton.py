"""Princeton WordNet's database files: data.*, index.sense, *.exc and lexnames.

Files are read by line, not by byte offset, so copies with other line ends read the same.
"""

import re
from importlib.resources.abc import Traversable

from kb.model import Inflection, Lexicon, LexiconInfo, Relation, Sense, Source, Synset

#: In the order that gives WordNet 3.0's synsets their ILI ids.
FILES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
POINTERS = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "holo_member",
    "#p": "holo_part",
    "#s": "holo_substance",
    "%m": "mero_member",
    "%p": "mero_part",
    "%s": "mero_substance",
    ";c": "domain_topic",
    "-c": "has_domain_topic",
    ";r": "domain_region",
    "-r": "has_domain_region",
    ";u": "exemplifies",
    "-u": "is_exemplified_by",
    "!": "antonym",
    "&": "similar",
    "$": "similar",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "=": "attribute",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
}

_KEY_POS = dict(zip("12345", "nvara", strict=True))
# An example is a quote after a semicolon or colon, or a quoted phrase set off by a comma; not in brackets.
_EXAMPLE_START = re.compile(
    r'\([^()"]*(?:"[^"()]*"[^()"]*)*\)|((?:[;:]|,? e\.g\.,?)\s*(?=")|(?<!"),\s*(?="[^"]+ [^"]+"(?:;|$)))'
)
_EXAMPLE = re.compile(r'"(.*?)(?:"(?=\s*(?:[;:,]\s*"|;|-|\(|"|[.,:]?$))|(?=; ")|$)([^"]*)')


def read_database(folder: Traversable, info: LexiconInfo) -> Source:
    categories = [line.split()[1] for line in _lines(folder, "lexnames")]
    index = {}
    for line in _lines(folder, "index.sense"):
        key, offset, rank, count = line.split()
        lemma, _, rest = key.partition("%")
        index[lemma, offset, _KEY_POS[rest[0]]] = int(rank), key, int(count)

    synsets: dict[str, Synset] = {}
    relations: list[Relation] = []
    between_senses: list[tuple[Relation, str]] = []
    inflections: list[Inflection] = []
    for pos, name in FILES.items():
        for line in _lines(folder, f"data.{name}"):
            head, _, gloss = line.partition("|")
            offset, category, kind, size, *fields = head.split()
            synset_id, words = f"{info.name}-{offset}-{pos}", 2 * int(size, 16)
            senses = []
            for word in fields[:words:2]:
                word, _, position = word.partition("(") if pos == "a" else (word, "", "")
                sense = Sense(word.replace("_", " "), *index[word.lower(), offset, pos])
                if position:
                    sense.notes = (("adjposition", position[:-1]),)
                senses.append(sense)
            synset = Synset(synset_id, pos, senses, *split_gloss(gloss), category=categories[int(category)])
            if kind == "s":
                synset.notes = (("satellite", "true"),)
            synsets[synset_id] = synset
            for at in range(words + 1, words + 1 + 4 * int(fields[words]), 4):
                symbol, target, target_pos, ends = fields[at : at + 4]
                target_id = f"{info.name}-{target}-{'a' if target_pos == 's' else target_pos}"
                relations.append(Relation(synset_id, POINTERS[symbol], target_id))
                if ends != "0000":
                    between_senses.append((relations[-1], ends))
        for line in _lines(folder, f"{name}.exc"):
            form, *lemmas = (word.replace("_", " ") for word in line.split())
            inflections += [Inflection(form, pos, lemma) for lemma in lemmas]

    for relation, ends in between_senses:
        relation.source_lemma = synsets[relation.source].senses[int(ends[:2], 16) - 1].lemma
        relation.target_lemma = synsets[relation.target].senses[int(ends[2:], 16) - 1].lemma
    return Source(info.name, "princeton", [Lexicon(info, list(synsets.values()), inflections)], relations)


def split_gloss(gloss: str) -> tuple[str, tuple[str, ...]]:
    """A gloss's definition and examples. An example keeps the name of its author.

    >>> split_gloss('in a dry manner; "I know," he said')[1]
    ('"I know," he said',)
    >>> split_gloss('progress (as in "make strides"); "big strides"; "a stride"- Keats')
    ('progress (as in "make strides")', ('big strides', 'a stride - Keats'))
    """
    gloss = gloss.strip()
    start = (
        next((match for match in _EXAMPLE_START.finditer(gloss) if match[1]), None) if '"' in gloss else None
    )
    if start is None:
        return gloss.rstrip("; "), ()
    definition, examples = gloss[: start.start()].rstrip("; "), []
    for text, after in _EXAMPLE.findall(gloss, start.end()):
        remark, _, continuation = after.partition(";")
        remark = remark.strip(" ,:.")
        if remark.startswith("-"):
            remark = "- " + remark.lstrip("- ")
        if example := f"{text} {remark}".strip("; "):
            # In `"I know," he said`, the opening quote is a part of the example.
            examples.append('"' * (example.count('"') == 1 and '" ' in example) + example)
        continuation = continuation.strip("; ")
        if continuation and f'{continuation}"' in gloss:  # An example that lacks its opening quote.
            examples.append(continuation)
        elif continuation:
            definition += "; " + continuation
    return definition, tuple(examples)


def _lines(folder: Traversable, name: str) -> list[str]:
    """A file's lines, without the licence, which is indented."""
    return [line for line in (folder / name).read_text("utf-8").splitlines() if line and line[0] != " "]
