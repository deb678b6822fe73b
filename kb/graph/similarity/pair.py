"""The six taxonomy measures for one pair of nodes, in plain Python. `batch` has them for many pairs.

They give NLTK's numbers, quirks included; docs/graph.md lists the exceptions. Two synsets that nothing
joins score 0.
"""

from collections.abc import Callable
from math import log

from kb.graph.hierarchy import Hierarchy
from kb.model import POS_CODES

NOUN = POS_CODES.index("n")
#: NLTK's stand-in for an infinite `jcn`, which JSON can carry.
INFINITE = 1e300


def _shares_root(tree: Hierarchy, a: int, b: int) -> bool:
    """Whether a simulated root joins them. Nouns need none, and NLTK gives them none."""
    return bool((tree.pos[a] != NOUN or tree.pos[b] != NOUN) and tree.forest[a] == tree.forest[b] != 0)


def _distance(tree: Hierarchy, a: int, b: int) -> int | None:
    """The fewest steps up from one and down to the other."""
    theirs = dict(zip(tree.ancestors(b), tree.steps[tree.start[b] : tree.start[b + 1]], strict=True))
    mine = zip(tree.ancestors(a), tree.steps[tree.start[a] : tree.start[a + 1]], strict=True)
    lengths: list[int] = [steps + theirs[node] for node, steps in mine if node in theirs]
    if lengths:
        return min(lengths)
    return tree.to_root[a] + tree.to_root[b] if _shares_root(tree, a, b) else None


def path(tree: Hierarchy, a: int, b: int) -> float:
    """1 / (distance + 1)."""
    distance = _distance(tree, a, b)
    return 0.0 if distance is None else 1 / (distance + 1)


def lch(tree: Hierarchy, a: int, b: int) -> float:
    """-log((distance + 1) / (2 * the hierarchy's height)); Leacock and Chodorow 1998."""
    distance = _distance(tree, a, b)
    if distance is None or tree.pos[a] != tree.pos[b]:
        return 0.0
    height = max(tree.height[a], tree.height[b]) + (tree.pos[a] != NOUN)
    return log(max(2 * height / (distance + 1), 1))


def wup(tree: Hierarchy, a: int, b: int) -> float:
    """2 * depth / (2 * depth + the steps from both to their subsumer); Wu and Palmer 1994."""
    if a == b:
        return 1.0
    mine, theirs, min_depth = tree.ancestors(a), tree.ancestors(b), tree.min_depth
    subsumer = next(filter(theirs.__contains__, mine), None)
    if subsumer is not None and a in theirs and min_depth[a] == min_depth[subsumer]:
        subsumer = a
    elif (subsumer is None or not min_depth[subsumer]) and _shares_root(tree, a, b):
        return float(2 / (2 + tree.to_root[a] + tree.to_root[b]))
    if subsumer is None:
        return 0.0
    start, span = tree.start, tree.span
    steps: int = span[start[a] + mine.index(subsumer)] + span[start[b] + theirs.index(subsumer)]
    depth: int = 2 * tree.max_depth[subsumer] + 2
    return depth / (depth + steps)


def res(tree: Hierarchy, a: int, b: int) -> float:
    """The information content of the most informative common ancestor; Resnik 1995."""
    common = set(tree.ancestors(a)).intersection(tree.ancestors(b))
    return max(map(tree.information.__getitem__, common), default=0.0)


def lin(tree: Hierarchy, a: int, b: int) -> float:
    """2 * res / (the sum of their information contents); Lin 1998."""
    if a == b:
        return 1.0
    total = tree.information[a] + tree.information[b]
    return min(2 * res(tree, a, b) / total, 1.0) if total else 0.0


def jcn(tree: Hierarchy, a: int, b: int) -> float:
    """1 / (the sum of their information contents - 2 * res); Jiang and Conrath 1997."""
    if a == b:
        return INFINITE
    first, second, shared = tree.information[a], tree.information[b], res(tree, a, b)
    comparable = shared or (tree.pos[a] == tree.pos[b] and tree.forest[a] == tree.forest[b] != 0)
    if not (first and second and comparable):
        return 0.0
    distance = first + second - 2 * shared
    return 1 / distance if distance > 0 else INFINITE


MEASURES: dict[str, Callable[[Hierarchy, int, int], float]] = {
    measure.__name__: measure for measure in (path, wup, lch, res, lin, jcn)
}
