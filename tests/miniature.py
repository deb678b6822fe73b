"""Small stand-ins for the bundled data and for FarsNet, so that a test can build in a moment."""

import shutil
import sqlite3
import zipfile
from contextlib import closing

from tests.support import DATA

WORDS = {
    *("dog", "cat", "puppy", "car", "wheel", "milk", "cream", "lion", "faucet", "bank", "money", "river"),
    *("goose", "talk", "talks", "nuclear", "resumption", "hot", "cold", "restrain", "inhibit", "quickly"),
}
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


def write_data(folder):
    """A copy of data/ with only the senses of WORDS and their ancestors. Its ILI ids are not real."""
    folder.mkdir()
    for path in DATA.iterdir():
        if path.name not in ("fa", "wordnet-3.0.zip"):
            (folder / path.name).symlink_to(path)
    kept = _write_wordnet(folder / "wordnet-3.0.zip")
    shutil.copytree(DATA / "fa", folder / "fa")
    for pattern, column in ("synsets/*.tsv", 0), ("concepts/*.tsv", 2):
        for path in (folder / "fa").glob(pattern):
            header, *lines = path.read_text("utf-8").splitlines(keepends=True)
            path.write_text(header + "".join(x for x in lines if x.split("\t")[column] in kept), "utf-8")
    return folder


def _write_wordnet(target):
    with zipfile.ZipFile(DATA / "wordnet-3.0.zip") as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    senses = {
        line: f"{line.split()[1]}-{' nvara'[int(line.partition('%')[2][0])]}"
        for line in files["index.sense"].splitlines(keepends=True)
    }
    lines = {
        f"{line[:8]}-{pos}": line
        for pos, name in _FILES.items()
        for line in files[f"data.{name}"].splitlines()
        if line[0] != " "
    }
    kept, pending = set(), [synset for line, synset in senses.items() if line.partition("%")[0] in WORDS]
    while pending:
        if (synset := pending.pop()) not in kept:
            kept.add(synset)
            pending += [_target(pointer) for pointer in _split(lines[synset])[1] if pointer[0][0] == "@"]

    with zipfile.ZipFile(target, "w") as archive:
        archive.writestr("index.sense", "".join(line for line, synset in senses.items() if synset in kept))
        for name in "lexnames", "LICENSE", *(f"{name}.exc" for name in _FILES.values()):
            archive.writestr(name, files[name])
        for pos, name in _FILES.items():
            data = []
            for head, pointers, gloss in (_split(lines[s]) for s in sorted(kept) if s.endswith(pos)):
                inside = [" ".join(pointer) for pointer in pointers if _target(pointer) in kept]
                data.append(" ".join([*head, f"{len(inside):03}", *inside, "|", gloss]) + "\n")
            archive.writestr(f"data.{name}", "".join(data))
    return kept


def _split(line):
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    at = 4 + 2 * int(fields[3], 16)
    return fields[:at], [fields[at + 1 + 4 * n : at + 5 + 4 * n] for n in range(int(fields[at]))], gloss


def _target(pointer):
    return f"{pointer[1]}-{pointer[2].replace('s', 'a')}"


FARSNET = """
CREATE TABLE word(id integer primary key, pos, avaInfo, defaultValue, search_value);
CREATE TABLE synset(id integer primary key, semanticCategory, example, gloss, pos, nofather, noMapping);
CREATE TABLE sense(id integer primary key, seqId, value, word, synset, vpastStem, vpresentStem);
CREATE TABLE synset_relation(
    id integer primary key, type, synset, synset2, synsetWords1, synsetWords2, reverse_type);
CREATE TABLE wordnetsynset(id integer primary key, wnPos, wnOffset, example, gloss, type, synset);
INSERT INTO word(id, pos, avaInfo, defaultValue) VALUES
    (1, 'Noun', 'sag', 'سگ'), (2, 'Noun', 'Sir', 'شير'),
    (3, 'Noun', NULL, 'جانور'), (4, 'Noun', NULL, 'توله');
INSERT INTO synset(id, pos, gloss, example) VALUES
    (1, 'Noun', '--نامعلوم--:جانوري که پارس مي‌کند * وب:نگهبان گله *', 'Nothing'),
    (2, 'Noun', 'نوشيدني سفيد: از گاو', 'يک ليوان شير'),
    (3, 'Noun', 'زنده‌اي که مي‌جنبد', NULL),
    (4, 'Noun', 'بچه سگ', NULL);
INSERT INTO sense(id, value, word, synset) VALUES
    (1, 'سگ', 1, 1), (2, 'شير', 2, 2), (3, 'جانور', 3, 3), (4, 'توله', 4, 4), (5, 'سگ', 1, NULL);
INSERT INTO synset_relation(type, synset, synset2, reverse_type) VALUES ('Hypernym', 4, 1, 'Hyponym');
INSERT INTO wordnetsynset(wnPos, wnOffset, synset) VALUES
    ('NOUN', '2086723', 1), ('Noun', '7860018', 2), ('NOUN', '15568', 3);
"""


def write_farsnet(path, changes=""):
    """A FarsNet 3.0 file of four synsets: dog, milk and animal, mapped to WordNet 3.1, and puppy."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript(FARSNET + changes)
    return path
