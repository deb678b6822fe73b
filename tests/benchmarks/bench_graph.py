"""Graph queries on random WordNet nouns. Every side is handed ready synsets, and NLTK has all in memory."""

import operator

import networkx as nx
from wn import taxonomy

from kb.relations import DOWNWARD, UPWARD

#: Some calls take a microsecond, and in a shorter run one pause of the process would decide the ratio.
CALLS = 10_000


def offsets(synsets):
    """The same numbers for any library's synsets."""
    return {x.offset() if hasattr(x, "offset") else int(x.id.split("-")[-2]) for x in synsets}


def same_synsets(ours, theirs):
    return offsets(ours) == offsets(theirs)


def same_size(ours, theirs):
    return len(ours) == len(theirs)


def run(bench):
    kb = bench.lexicon

    def compare(work, size, ours, nltk, wn, same, count=CALLS):
        # The first call of a kind maps its tables.
        ours(*bench.random.sample(bench.nouns, size))
        peers = {"NLTK": lambda x: nltk(*x.nltk), "wn": lambda x: wn(*x.wn)}
        bench.compare(work, bench.noun_groups(count, size), lambda x: ours(*x.ours), peers, 2, same)

    def above(synset):
        return synset.hypernyms() + synset.instance_hypernyms()

    def below(synset):
        return synset.hyponyms() + synset.instance_hyponyms()

    compare(
        "hypernyms, one step",
        1,
        lambda a: kb.closure(a, *UPWARD, depth=1),
        above,
        lambda a: a.hypernyms(),
        same_synsets,
    )
    compare(
        "ancestors",
        1,
        lambda a: kb.closure(a, *UPWARD),
        lambda a: list(a.closure(above)),
        lambda a: list(a.closure(*UPWARD)),
        same_synsets,
    )
    compare(
        "descendants",
        1,
        lambda a: kb.closure(a, *DOWNWARD),
        lambda a: list(a.closure(below)),
        lambda a: list(a.closure(*DOWNWARD)),
        same_synsets,
    )
    compare(
        "hypernym paths",
        1,
        kb.hypernym_paths,
        lambda a: a.hypernym_paths(),
        taxonomy.hypernym_paths,
        same_size,
    )
    compare("depth", 1, kb.max_depth, lambda a: a.max_depth(), taxonomy.max_depth, operator.eq)
    compare(
        "lowest common hypernyms",
        2,
        kb.lowest_common_hypernyms,
        lambda a, b: a.lowest_common_hypernyms(b),
        taxonomy.lowest_common_hypernyms,
        same_synsets,
    )
    # NLTK gives no steps, only the distance of the `path` measure. wn only goes up and then down, so our path
    # may be shorter. networkx searches as we do.
    hierarchy = nx.Graph((x.row, y.row) for x in bench.nouns for y in kb.closure(x, *UPWARD, depth=1))
    kb.shortest_path(*bench.random.sample(bench.nouns, 2), *UPWARD)
    bench.compare(
        "shortest path, with its steps",
        bench.noun_groups(CALLS // 10, 2),
        lambda x: kb.shortest_path(*x.ours, *UPWARD).length,
        {
            "wn": lambda x: len(taxonomy.shortest_path(*x.wn)),
            "networkx": lambda x: len(nx.shortest_path(hierarchy, x.ours[0].row, x.ours[1].row)) - 1,
        },
        2,
        operator.le,
    )
    compare(
        "a synset's derivations",
        1,
        lambda a: kb.sense_relations(a, "derivation").relations,
        lambda a: [y.synset().definition() for x in a.lemmas() for y in x.derivationally_related_forms()],
        lambda a: [y.synset().definition() for x in a.senses() for y in x.get_related("derivation")],
        same_size,
    )

    def nltk_graph(synsets):
        graph = nx.MultiDiGraph()
        for x in synsets:
            graph.add_node(x.name(), lemmas=x.lemma_names(), definition=x.definition(), pos=x.pos())
        for x in synsets:
            for relation in NLTK_RELATIONS:
                for y in getattr(x, relation)():
                    if y.name() in graph:
                        graph.add_edge(x.name(), y.name(), relation, relation=relation)
        return graph

    bench.compare(
        "all nouns as a networkx graph",
        [bench.nouns],
        kb.to_networkx,
        {"NLTK": lambda nouns: nltk_graph([bench.in_nltk[x] for x in nouns])},
        2,
        lambda ours, theirs: (len(ours), ours.size()) == (len(theirs), theirs.size()),
    )


NLTK_RELATIONS = [
    *("hypernyms", "instance_hypernyms", "hyponyms", "instance_hyponyms"),
    *(f"{kind}_{side}nyms" for kind in ("part", "member", "substance") for side in ("mero", "holo")),
    *(f"{side}{kind}_domains" for kind in ("topic", "region", "usage") for side in ("", "in_")),
]
