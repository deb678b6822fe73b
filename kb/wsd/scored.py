"""What every tagging method gives for a passage."""

from collections.abc import Callable
from typing import NamedTuple

from kb.graph.arrays import Floats, Ints
from kb.wsd.passage import Passage
from kb.wsd.results import Evidence


class Scored(NamedTuple):
    #: By candidate. A target whose scores are all 0 is undecided, and keeps the lexicon's order.
    scores: Floats
    #: Gives the evidence for each of some candidates, which come in ascending order.
    explain: Callable[[Ints], list[list[Evidence]]]


Method = Callable[[Passage], Scored]
