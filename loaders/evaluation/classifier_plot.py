"""Accuracy against context size as SVG, with a panel for each word."""

from collections.abc import Iterator

from loaders.evaluation.classifiers import CONTEXTS, Experiments, WordFigures
from loaders.export.markup import escape

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 640, 300, 55, 440, 40, 250
_COLOURS = {"knn": "#0072b2", "naive-bayes": "#d55e00"}


def plot(experiments: Experiments) -> str:
    height = _HEIGHT * len(experiments.words)
    panels = (
        f'<g transform="translate(0 {number * _HEIGHT})">\n' + "\n".join(_panel(word)) + "\n</g>\n"
        for number, word in enumerate(experiments.words)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
        'font-family="sans-serif" font-size="12">\n<title>Accuracy by context size</title>\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n'
        f"{''.join(panels)}</svg>\n"
    )


def _panel(word: WordFigures) -> Iterator[str]:
    floor = min(int(min(word.baseline, word.automatic, *(run.accuracy for run in word.runs)) * 10), 9)

    def x(context: int) -> float:
        return round(_LEFT + (context - CONTEXTS[0]) / (CONTEXTS[-1] - CONTEXTS[0]) * (_RIGHT - _LEFT), 1)

    def y(accuracy: float) -> float:
        return round(_BOTTOM - (accuracy * 10 - floor) / (10 - floor) * (_BOTTOM - _TOP), 1)

    yield f'<text x="{_LEFT}" y="24" font-size="16">{escape(word.lemma)}</text>'
    yield f'<text x="{_RIGHT}" y="24" text-anchor="end">accuracy on {word.examples:,} examples</text>'
    for tenth in range(floor, 11):
        yield f'<path d="M{_LEFT} {y(tenth / 10)}H{_RIGHT}" stroke="#ddd"/>'
        yield f'<text x="{_LEFT - 8}" y="{y(tenth / 10) + 4}" text-anchor="end">{tenth * 10}%</text>'
    for context in CONTEXTS:
        yield f'<text x="{x(context)}" y="{_BOTTOM + 18}" text-anchor="middle">{context}</text>'
    yield f'<text x="{(_LEFT + _RIGHT) / 2}" y="{_BOTTOM + 38}" text-anchor="middle">words of context</text>'

    curves = {
        (f"{method}, {'stemmed' if stem else 'not stemmed'}", colour, "none" if stem else "6 3"): [
            run.accuracy for run in word.runs if (run.method, run.stem) == (method, stem)
        ]
        for method, colour in _COLOURS.items()
        for stem in (True, False)
    }
    curves["automatic choice", "#009e73", "none"] = [word.automatic] * len(CONTEXTS)
    curves["most frequent sense", "#555", "2 3"] = [word.baseline] * len(CONTEXTS)
    for number, ((name, colour, dashes), values) in enumerate(curves.items()):
        style, row = (
            f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"',
            20 * number,
        )
        points = " ".join(f"{x(context)},{y(value)}" for context, value in zip(CONTEXTS, values, strict=True))
        yield f'<polyline points="{points}" {style}/>'
        yield f'<path d="M{_RIGHT + 12} {_TOP + row}h22" {style}/>'
        yield f'<text x="{_RIGHT + 40}" y="{_TOP + row + 4}">{name}</text>'
