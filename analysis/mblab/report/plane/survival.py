"""Survival curves: the share of games that Maker has not yet won, round by round."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ...partition import chunks
from ...statistics import survival
from ...style import COLOURS
from ...words import percent
from .. import layout
from .captions import describe_sample, explain_endings
from .cell import Cell
from .curves import Curve

PANEL = (2.5, 1.9)
PANELS_PER_PAGE = 12

Panel = tuple[Curve, Sequence[Cell]]


def plot_survival(curves: Sequence[Curve], confidence: float) -> list[layout.Page]:
    """Only for curves with some games won and some not, of which a histogram shows too little."""
    mixed = [c for c in curves if 0 < sum(x.won.total() for x in c.cells) < _games(c)]
    panels = [(curve, part) for curve in mixed for part in chunks(curve.cells, len(COLOURS))]
    parts = chunks(panels, PANELS_PER_PAGE)
    return layout.paginate("survival", "Games not yet won", parts, _page, confidence)


def _games(curve: Curve) -> int:
    return sum(cell.games for cell in curve.cells)


def _page(panels: Sequence[Panel], confidence: float) -> layout.Drawn:
    curves = [curve for curve, _ in panels]
    caption = [
        "Observed share of games that Maker had not won by the end of each round, with its exact"
        f" {percent(confidence)} confidence interval for that round. A line that ends in a ring was"
        " cut off there. Where games were stopped by a size limit or forfeited, the solid line"
        " counts them as won at once and the dotted one as never won. " + describe_sample(curves),
        *explain_endings(curves),
    ]
    titles = [f"{curve.settings.ending}: {curve.label()}" for curve in curves]
    legends = [[f"k = {cell.k}" for cell in cells] for _, cells in panels]
    figure, all_axes = layout.make_page(titles, caption, 3, PANEL, legends, legend_columns=3)
    for axes, (_, cells), labels in zip(all_axes, panels, legends):
        _draw(axes, cells, confidence, labels)
    return caption, figure


def _draw(axes: Axes, cells: Sequence[Cell], confidence: float, labels: list[str]) -> None:
    handles, last = [], 1
    for cell, colour in zip(cells, COLOURS):
        rounds, least, most, low, high = survival(cell.sample, confidence)
        axes.fill_between(rounds, low, high, step="post", color=colour, alpha=0.15, lw=0)
        handles += axes.step(rounds, least, where="post", color=colour, lw=1.2)
        if not np.array_equal(least, most):
            axes.step(rounds, most, where="post", color=colour, lw=1.2, ls=":")
        if cell.cut_off:
            axes.plot(rounds[-1], least[-1], marker="o", ms=4, mfc="white", color=colour)
        last = max(last, int(rounds[-1]))
    layout.round_x_axis(axes, last)
    axes.set(ylim=(-0.03, 1.05), yticks=[0, 0.5, 1], ylabel="share not yet won")
    layout.legend_below(axes, handles, labels, ncol=3, handlelength=1.2, columnspacing=1)
