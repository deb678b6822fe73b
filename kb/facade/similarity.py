"""Similarity between synsets or words."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from kb.facade.core import Core, SynsetLike
from kb.graph.hierarchy import Hierarchies
from kb.graph.similarity import pair
from kb.graph.similarity.compare import Nearest, ScoreMatrix, Scores, Similarity, best_pair, compare
from kb.graph.terms import Scope, Term
from kb.model import pos_code
from kb.synset import StoredSynset


class Measures(Core):
    """`measure` is path, wup, lch, res, lin, jcn, lesk, vector or ppr.

    A word scores as its best sense does; `pos` and `lexicon` restrict its senses.
    """

    def similarity(
        self,
        a: Term,
        b: Term,
        measure: str = "wup",
        *,
        pos: str | None = None,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> float:
        """How alike two synsets or words are, in any languages; 0 if nothing joins them."""
        score = pair.MEASURES.get(measure)
        if score and type(a) is StoredSynset and type(b) is StoredSynset and a.store is b.store is self.store:
            tree = self._hierarchies.measuring(a.row, b.row, borrowed)
            return score(tree, tree.node[a.row], tree.node[b.row])
        return best_pair(self._scope(pos, lexicon, borrowed), a, b, measure)[0]

    def compare(
        self,
        a: Term,
        b: Term,
        measure: str = "wup",
        *,
        pos: str | None = None,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> Similarity:
        """The score with the two senses that gave it, and whether it used borrowed relations."""
        return compare(self._scope(pos, lexicon, borrowed), a, b, measure)

    def similarities(
        self,
        pairs: Iterable[Sequence[Term]],
        measure: str = "wup",
        *,
        pos: str | None = None,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> Scores:
        """The score of each pair, or None where a term is unknown."""
        from kb.graph.similarity.many import similarities

        return similarities(self._scope(pos, lexicon, borrowed), pairs, measure)

    def similarity_matrix(
        self,
        rows: Sequence[Term],
        columns: Sequence[Term] | None = None,
        measure: str = "wup",
        *,
        pos: str | None = None,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> ScoreMatrix:
        """The score of each row with each column. Without columns, the rows are the columns too."""
        from kb.graph.similarity.many import matrix

        return matrix(
            self._scope(pos, lexicon, borrowed), rows, rows if columns is None else columns, measure
        )

    def nearest(
        self,
        term: Term,
        measure: str = "wup",
        *,
        limit: int = 10,
        to: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
        borrowed: bool = True,
    ) -> Nearest:
        """The other synsets that score highest, in the term's own lexicon or the language or lexicon `to`."""
        from kb.graph.similarity.many import nearest

        return nearest(self._scope(pos, lexicon, borrowed), term, measure, limit, to)

    def information_content(self, synset: SynsetLike, *, borrowed: bool = True) -> float:
        """-log of the probability of meeting this concept or one below it."""
        row = self._row(synset)
        tree = self._hierarchies.measuring(row, row, borrowed)
        return float(tree.information[tree.node[row]])

    def _scope(self, pos: str | None, lexicon: str | None, borrowed: bool) -> Scope:
        if lexicon:
            self.store.lexicon_named(lexicon)
        return Scope(self.store, self.limits, pos and pos_code(pos), lexicon, borrowed)

    @cached_property
    def _hierarchies(self) -> Hierarchies:
        return self.store.derived(Hierarchies)
