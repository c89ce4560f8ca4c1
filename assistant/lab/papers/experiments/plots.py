"""The two figures of docs/papers.md."""

from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter

from assistant.lab.colours import COLOURS, MARKERS
from assistant.lab.evaluation.metrics import pareto_front
from assistant.lab.papers.filters import Sweeps

AXES = {"depth": "Depth, %", "count": "Filters", "beta": "Beta", "kernel": "Kernel, px"}
Figures = dict[str, dict[str, float]]  # for each design, its figure of each kind


def pareto(path: Path, scores: Figures, costs: Figures) -> None:
    """Plots a row of charts for each kind of score, and a column for each kind of cost."""
    rows, columns = (list(next(iter(figures.values()))) for figures in (scores, costs))
    figure = Figure((9, 6), layout="constrained")
    grid = figure.subplots(len(rows), len(columns), sharex="col", sharey="row", squeeze=False)
    for axes_of_row, row in zip(grid, rows, strict=True):
        for axes, column in zip(axes_of_row, columns, strict=True):
            points = {d: (costs[d][column], scores[d][row]) for d in scores if row in scores[d]}
            for place, design in enumerate(scores):
                if design in points:
                    axes.plot(*points[design], **_style(place), ls="", ms=8, label=design)
            xs, ys = zip(*points.values(), strict=True)
            front = [(xs[index], ys[index]) for index in pareto_front(xs, ys)]
            axes.step(
                *zip(*front, strict=True),
                "--",
                where="post",
                c="grey",
                zorder=0,
                label="Pareto front",
            )
            axes.set(xscale="log", xlabel=column, ylabel=f"Macro-F1: {row.lower()}")
            axes.set_xticks([1, 2, 5, 10, 20, 50, 100])
            axes.xaxis.set_major_formatter(ScalarFormatter())
            axes.xaxis.set_minor_formatter(NullFormatter())
            axes.autoscale()
            axes.label_outer()
    _save(figure, grid[0, 0], path)


def sweeps(path: Path, curves: dict[str, Sweeps]) -> None:
    figure = Figure((10, 2.7), layout="constrained")
    grid = figure.subplots(1, len(AXES), sharey=True)
    for axes, (name, title) in zip(grid, AXES.items(), strict=True):
        for place, (network, swept) in enumerate(curves.items()):
            axes.plot(list(swept[name]), list(swept[name].values()), **_style(place), label=network)
        axes.set(xlabel=title, ylabel="F1 of fingertips")
        axes.label_outer()
    _save(figure, grid[0], path)


def _style(place: int) -> dict[str, Any]:
    return {"color": COLOURS[place % len(COLOURS)], "marker": MARKERS[place % len(MARKERS)]}


def _save(figure: Figure, keyed: Axes, path: Path) -> None:
    figure.legend(*keyed.get_legend_handles_labels(), loc="outside right center")
    figure.savefig(path, dpi=90)
    print(f"\nThe plot is in {path}.")
