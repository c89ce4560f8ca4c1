"""The lessons' plots. No series differs by colour alone, and alt text holds the figures."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from assistant.lab.colours import COLOURS, MARKERS
from assistant.lab.course.show import Illustration

HATCHES, DASHES = ("", "//", "..", "xx", "\\\\", "++"), ("-", "--", ":", "-.")
WIDTH, DPI = 8.0, 90
# For a line with more values than this, alt text gives only the ends and the range.
MOST_SPOKEN = 12


def blank(height: float = 3.0) -> tuple[Figure, Axes]:
    figure = Figure((WIDTH, height), DPI, layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def sheet(
    images: Mapping[str, np.ndarray], alt: str, columns: int = 6, side: float = 4.5
) -> Illustration:
    """Pictures under their titles, each at most `side` inches across."""
    columns = min(columns, len(images))
    rows, side = -(-len(images) // columns), min(WIDTH / columns, side)
    tall = max(image.shape[0] / image.shape[1] for image in images.values())
    heading = 0.25 + 0.17 * max(title.count("\n") for title in images)
    figure = Figure((side * columns, rows * (side * tall + heading)), DPI, layout="constrained")
    grid = figure.subplots(rows, columns, squeeze=False).ravel()
    for axes in grid:
        axes.axis("off")
    for axes, (title, image) in zip(grid, images.items(), strict=False):
        axes.imshow(image, cmap="cividis")
        axes.set_title(title, fontsize=9)
    titles = "; ".join(" ".join(title.split()) for title in images)
    return Illustration(figure, f"{alt} Titles: {titles}.", photographic=True)


def bars(values: Mapping[Any, Any] | pd.DataFrame, label: str, digits: int = 2) -> Illustration:
    """A bar for each value or, for a table, a group of bars for each row."""
    table = values if isinstance(values, pd.DataFrame) else pd.Series(values).to_frame(label)
    count = table.shape[1]
    figure, axes = blank(0.9 + len(table) * (0.12 + 0.2 * count))
    for number, (name, column) in enumerate(table.items()):
        places = np.arange(len(table)) + 0.8 * ((number + 0.5) / count - 0.5)
        style: dict[str, Any] = {"color": COLOURS[number], "hatch": HATCHES[number], "ec": "black"}
        drawn = axes.barh(places, column, 0.8 / count, label=name, lw=0.4, **style)
        axes.bar_label(drawn, fmt=f"%.{digits}f", padding=3, fontsize=9)
    axes.set_yticks(range(len(table)), list(map(str, table.index)))
    axes.set(xlabel=label, ylim=(len(table) - 0.5, -0.5), xmargin=0.1)
    if count > 1:
        figure.legend(loc="outside right upper")
    return Illustration(figure, f"Bar chart: {label}. {_spoken(table, digits)}")


def lines(table: pd.DataFrame, x: str, y: str, mark: float | None = None) -> Illustration:
    """A line for each column, against the index. `mark` is a place on the x axis."""
    figure, axes = blank()
    for number, (name, column) in enumerate(table.items()):
        marker = MARKERS[number] if len(table) <= 2 * MOST_SPOKEN else None
        axes.plot(column, color=COLOURS[number], ls=DASHES[number % 4], marker=marker, label=name)
    if mark is not None:
        axes.axvline(mark, color="black", lw=0.8)
    if len(table) <= MOST_SPOKEN and table.index.dtype.kind == "i":
        axes.set_xticks(table.index)
    axes.set(xlabel=x, ylabel=y)
    figure.legend(loc="outside right upper")
    return Illustration(figure, f"Line chart: {y} against {x}. {_spoken(table, 2, MOST_SPOKEN)}")


def losses(curves: Mapping[str, Sequence[float]]) -> Illustration:
    smoothed = {
        name: pd.Series(curve).rolling(len(curve) // 15 + 1, min_periods=1).mean()
        for name, curve in curves.items()
    }
    return lines(pd.DataFrame(smoothed), "step", "training loss, smoothed")


def matrix(table: pd.DataFrame, rows: str, columns: str) -> Illustration:
    """A grid of counts, each shaded by its share of its row."""
    figure, axes = blank(1.1 + 0.32 * len(table))
    counts = table.to_numpy()
    shares = counts / counts.sum(1, keepdims=True).clip(1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), count in np.ndenumerate(counts):
        ink = "white" if shares[row, column] > 0.6 else "black"
        axes.text(column, row, str(count), ha="center", va="center", color=ink)
    axes.set_xticks(range(table.shape[1]), list(map(str, table.columns)))
    axes.set_yticks(range(len(table)), list(map(str, table.index)))
    axes.set(xlabel=columns, ylabel=rows)
    return Illustration(figure, f"Counts for each {rows}, by {columns}. {_spoken(table.T, 0)}")


def timeline(lanes: Mapping[str, Sequence[str]], alt: str, unit: str = "frame") -> Illustration:
    """Each lane holds a word for each moment. An empty word leaves a gap."""
    figure, axes = blank(1.3 + 0.4 * len(lanes))
    words = sorted({word for lane in lanes.values() for word in lane if word})
    changes = []
    for row, (name, lane) in enumerate(lanes.items()):
        start, runs = 0, [(word, len(list(same))) for word, same in groupby(lane)]
        for word, length in runs:
            if word:
                kind = words.index(word) % len(COLOURS)
                axes.barh(
                    row, length, 0.7, start, fc=COLOURS[kind], hatch=HATCHES[kind], label=word
                )
            start += length
        changes.append(f"{name} changes {len(runs) - 1} times")
    axes.set_yticks(range(len(lanes)), list(lanes))
    axes.set(xlabel=unit, ylim=(len(lanes) - 0.5, -0.5), xlim=(0, start))
    keys = dict(sorted(zip(*axes.get_legend_handles_labels()[::-1], strict=True), key=str))
    figure.legend(keys.values(), keys, loc="outside upper center", ncols=max(len(keys), 1))
    return Illustration(figure, f"{alt} {'; '.join(changes)}.")


def intervals(estimates: Mapping[str, Sequence[float]], label: str) -> Illustration:
    """The last three numbers of each estimate are its value and its interval's two ends."""
    figure, axes = blank(0.9 + 0.3 * len(estimates))
    spoken = []
    for row, (name, (*_, value, low, high)) in enumerate(estimates.items()):
        axes.plot([low, high], [row, row], "|-", [value], [row], "o", color=COLOURS[0])
        spoken.append(f"{name}: {value:.2f}, from {low:.2f} to {high:.2f}")
    axes.set_yticks(range(len(estimates)), list(estimates))
    axes.set(xlabel=label, ylim=(len(estimates) - 0.5, -0.5))
    return Illustration(figure, f"Estimates with intervals: {label}. {'; '.join(spoken)}.")


def paths(named: Mapping[str, np.ndarray], alt: str) -> Illustration:
    """Paths of complex numbers, at one scale, with y downward as in a frame."""
    figure = Figure((WIDTH, 1.8), DPI, layout="constrained")
    grid = figure.subplots(1, len(named), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (title, path) in zip(grid, named.items(), strict=True):
        centred = (path - path.mean()).conj()
        axes.plot(centred.real, centred.imag, ".-", color=COLOURS[0], ms=3, lw=1)
        axes.plot(centred.real[0], centred.imag[0], "s", color="black")
        axes.set(xticks=[], yticks=[], aspect="equal")
        axes.set_title(title, fontsize=9)
    reach = 1.2 * max(np.abs(path - path.mean()).max() for path in named.values()) + 1e-6
    grid[0].set(xlim=(-reach, reach), ylim=(-reach, reach))
    return Illustration(figure, f"{alt} A square marks each start. Titles: {'; '.join(named)}.")


def _spoken(table: pd.DataFrame, digits: int, most: int = 40) -> str:
    def told(column: pd.Series) -> str:
        if len(column) <= most:
            return ", ".join(
                f"{f'{key:.3g}' if isinstance(key, float) else key} {value:.{digits}f}"
                for key, value in column.items()
            )
        figures = column.iloc[0], column.iloc[-1], column.min(), column.max()
        return "starts at {:.2f}, ends at {:.2f}, lies from {:.2f} to {:.2f}".format(*figures)

    named = table.shape[1] > 1
    return " ".join(f"{name}: " * named + f"{told(c.dropna())}." for name, c in table.items())
