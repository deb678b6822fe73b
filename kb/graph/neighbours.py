"""Which synsets are next to which in a view, as a sparse matrix."""

from collections.abc import Container

import numpy as np
from scipy.sparse import csr_array

from kb.graph.arrays import in_wordnet, of_types, owners, placement
from kb.graph.gloss_matrix import Matrix
from kb.graph.hierarchy import View
from kb.store.reader import Store


def neighbours(store: Store, view: View, relations: Container[str]) -> Matrix:
    """Row by row, 1 where one of these relations leads from a synset, or one of its senses, to another.

    In the joined view a synset with a stand-in has an empty row, and no edge leaves WordNet.
    """
    names, synset = store.relation_names, np.asarray(store.sense_synset)
    whole = of_types(store.relations, names, relations, view == "borrowing")
    lexical = of_types(store.sense_relations, names, relations)
    origin = np.r_[owners(store.relations.start)[whole], synset[owners(store.sense_relations.start)[lexical]]]
    target = np.r_[
        np.asarray(store.relations.target)[whole], synset[np.asarray(store.sense_relations.target)[lexical]]
    ]
    wordnet = in_wordnet(store)
    kept = wordnet[target] | ~wordnet[origin]
    if view == "joined":
        stand_in, linked, equivalent = placement(store)
        kept &= stand_in[origin] == origin
        origin, target = np.r_[origin[kept], linked], np.r_[stand_in[target[kept]], equivalent]
        kept = np.ones(len(origin), bool)
    kept &= origin != target
    places = origin[kept], target[kept]
    return csr_array((np.ones(kept.sum(), np.float32), places), shape=(len(store), len(store))).sign()
