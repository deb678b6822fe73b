"""A synset's page, and the path and similarity between two words."""

from typing import NamedTuple
from urllib.parse import quote, urlencode

from flask import Blueprint, Response, request

from kb.graph.shortest_path import ShortestPath
from kb.graph.similarity import pair
from kb.graph.similarity.compare import Similarity
from kb.relations import DOWNWARD, FAMILIES, UPWARD
from server.current import lexicon
from server.web.pages import answer, render

routes = Blueprint("synset_page", __name__)

#: Those of the extended gloss come first.
_ORDER = {
    name: place for place, name in enumerate((*UPWARD, *FAMILIES["holonym"], *FAMILIES["meronym"], *DOWNWARD))
}
#: A longer list of related synsets is cut, until the reader asks for all of it.
SHOWN = 12


class Comparison(NamedTuple):
    path: ShortestPath
    scores: list[Similarity]


@routes.get("/synset/<path:id>")
def page(id: str) -> Response:
    opened, borrowed = lexicon(), request.args.get("borrowed") != "false"
    synset = opened.describe(id, borrowed=borrowed)
    return render(
        "synset.html",
        synset=synset,
        paths=opened.ancestry(id, borrowed=borrowed).paths,
        relations=sorted(synset.relations.items(), key=lambda item: _ORDER.get(item[0], len(_ORDER))),
        borrowed=borrowed,
        model_written=[item.name for item in opened.store.lexicons if item.model_written],
        whole=request.args.get("all"),
        shown=SHOWN,
        twin=f"/api/synsets/{quote(synset.id, safe='')}{'' if borrowed else '?borrowed=false'}",
    )


@routes.get("/compare")
def compare() -> Response:
    a, b = (request.args.get(name, "").strip() for name in "ab")

    def work() -> Comparison:
        opened = lexicon()
        # Every figure is of one pair of senses: the one that Wu-Palmer finds most alike.
        best = opened.compare(a, b)
        ends = best.a.id, best.b.id
        others = [opened.compare(*ends, measure) for measure in pair.MEASURES if measure != best.measure]
        return Comparison(opened.shortest_path(*ends), [best, *others])

    twin = f"/api/similarity?{urlencode({'a': a, 'b': b})}" if a and b else None
    return answer("compare.html", work if twin else None, a=a, b=b, twin=twin)
