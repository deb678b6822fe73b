import pytest

import loaders
from kb.errors import SourceError
from loaders import offsets
from loaders.formats import read_source
from tests.loaders.test_farsnet import offsets_by_ili
from tests.miniature import write_farsnet
from tests.support import DOG, MILK


def targets(tmp_path, text):
    (path := tmp_path / "map.csv").write_text(text)
    return [(link.source, link.target) for link in read_source(path).links]


def test_the_computed_table_agrees_with_the_ili_maps():
    old, new = offsets_by_ili(30), offsets_by_ili(31)
    table = offsets.in_version(list(new.values()), "3.1")
    pairs = [(f"wn30-{old[ili]}", table.get(offset)) for ili, offset in new.items() if ili in old]
    right, wrong = (sum(bool(found) and (name in found) == x for name, found in pairs) for x in (True, False))
    assert right > 0.998 * len(pairs)
    assert wrong < 0.001 * len(pairs)


def test_both_synsets_of_a_merger_are_reached(tmp_path):
    table = offsets.in_version(offsets.table_31(), "3.1")
    offset, merged = next(item for item in table.items() if len(item[1]) == 2)
    assert targets(tmp_path, f"farsnet,wn31\n7,{offset}\n") == [("farsnet-7", name) for name in merged]


def test_both_halves_of_a_split_lead_to_the_old_synset(tmp_path):
    halves = {}
    for offset, names in offsets.in_version(offsets.table_31(), "3.1").items():
        halves.setdefault(names[0], []).append(offset)
    old, (first, second) = next(item for item in halves.items() if len(item[1]) == 2)
    assert targets(tmp_path, f"id,wn31\n1,{first}\n2,{second}\n") == [("farsnet-1", old), ("farsnet-2", old)]


@pytest.mark.parametrize(
    "text",
    [
        "1,02084071-n\n2,07844042-n\n",
        "farsnet,offset,pos\n3,,n\n1.0,2084071.0,n\n2.0,7844042.0,n\n",
        "1\t02086723-n\n2\t07860018-n\n",
        "My map\n\nwordnet;farsnet\nn2084071;farsnet-1\n107844042;farsnet-2\n",
        "id,wnPos,wnOffset,example,gloss,type,synset\n"
        "8,NOUN,2086723,dog,a pet,,1\n9,Noun,7860018,milk,food,,2\n",
        "farsnet_id,persian,english,offset,pos\n1,سگ,dog,2084071,n\n2,شیر,milk,7844042,n\n",
        "synset,target\nfarsnet-1,eng-30-02084071-n\nfarsnet-2,wn31-07860018-n\n",
    ],
)
def test_mapping_tables_in_any_spelling_and_version(tmp_path, text):
    assert targets(tmp_path, text) == [("farsnet-1", DOG), ("farsnet-2", MILK)]


def test_keys_and_ili_ids_link_and_the_rest_is_reported_by_line(home, farsnet_file, tmp_path):
    with loaders.build(farsnet_file, home) as lexicon:
        ili = lexicon.synset(MILK).ili
    (path := tmp_path / "map.csv").write_text(
        f"farsnet,wordnet,type\n4,puppy%1:05:00::,\n4,{ili},near\n4,14869976-n,\n77,{ili},\n"
    )
    with loaders.build(path, home) as lexicon:
        linked = [(x.lemmas[0], x.link, x.source) for x in lexicon.transfer("farsnet-4", "en").equivalents]
        assert linked == [("puppy", "exact", "map"), ("milk", "close", "map")]
        assert [part.where[:6] for part in lexicon.report("map").skipped] == ["line 4", "line 5"]


def test_offsets_that_fit_both_versions_need_a_header(tmp_path):
    new = offsets.in_version(offsets.table_31(), "3.1")
    old = offsets.in_version(new, "3.0")
    offset = next(offset for offset in old if old[offset] != new[offset])
    with pytest.raises(SourceError, match="alike"):
        targets(tmp_path, f"1,{offset}\n")
    for header, table in ("wn30", old), ("WordNet 3.1", new):
        assert targets(tmp_path, f"id,{header}\n1,{offset}\n") == [("farsnet-1", table[offset][0])]


def test_offsets_of_another_version_link_nothing_by_chance(tmp_path):
    with pytest.raises(SourceError, match="neither"):
        targets(tmp_path, "".join(f"{n},{2084071 + n:08}-n\n" for n in range(30)))


def test_a_mapping_that_its_type_denies_is_reported_and_links_nothing(tmp_path):
    kinds = ["equal", "~", "Rejected", "no", "not equal", "eq_has_holonym", "antonym"]
    rows = "".join(f"{number},{DOG},{kind},0.5\n" for number, kind in enumerate(kinds))
    (path := tmp_path / "map.csv").write_text("farsnet,wordnet,type,confidence\n" + rows)
    source = read_source(path)
    assert [(link.source, link.type) for link in source.links] == [
        ("farsnet-0", "exact"),
        ("farsnet-1", "close"),
    ]
    assert [part.where for part in source.skipped] == [f"line {number}" for number in range(4, 9)]
    assert dict(source.notes)["columns not kept"] == "confidence"


def test_so_is_one_of_farsnets_own(tmp_path):
    source = read_source(
        write_farsnet(tmp_path / "f.db3", "UPDATE wordnetsynset SET type = 'wrong' WHERE id = 1")
    )
    assert [link.source for link in source.links] == ["farsnet-2", "farsnet-3"]
    assert "'wrong'" in source.skipped[-1].reason
