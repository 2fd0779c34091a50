"""The distribution of rounds: a panel for each curve, and in it a sideways histogram for each k."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...partition import chunks
from ...style import COLOURS
from .. import layout
from .captions import describe_sample, explain_endings
from .cell import Cell
from .curves import Curve

PANEL = (2.5, 2.0)
PANELS_PER_PAGE = 12
BINS = 40  # Up to this many rounds, each has a bar of its own on a linear axis.
KINDS = {
    "won": COLOURS[0],
    "cut off": COLOURS[3],
    "size limit": COLOURS[4],
    "forfeited": COLOURS[6],
}


def plot_distribution(curves: Sequence[Curve]) -> list[layout.Page]:
    varied = [curve for curve in curves if any(map(_varies, curve.cells))]
    parts = chunks(varied, PANELS_PER_PAGE)
    return layout.paginate("distribution", "Distribution of rounds", parts, _page)


def _page(shown: Sequence[Curve]) -> layout.Drawn:
    caption = [
        "Observed distribution of the round in which games ended. At each k, a bar's width is"
        " proportional to its share of the games; a percentage gives the widest bar's share,"
        " and a plain number the one round in which every game ended."
        f" Beyond {BINS} rounds the axis is logarithmic and a bar covers a range of rounds."
        " Pairings whose games all ended alike at each k have no panel. " + describe_sample(shown),
        *explain_endings(shown),
    ]
    titles = [f"{curve.settings.ending}: {curve.label()}" for curve in shown]
    legends = [kinds if (kinds := _kinds(curve)) != ["won"] else [] for curve in shown]
    figure, all_axes = layout.make_page(titles, caption, 3, PANEL, legends, legend_columns=2)
    for axes, curve in zip(all_axes, shown):
        # Panels of one ending share a scale, unless that would take away their linear axis.
        alike = [_longest(c) for c in shown if c.settings.ending == curve.settings.ending]
        linear = _longest(curve) <= BINS
        _draw(axes, curve, max(top for top in alike if (top <= BINS) == linear))
    return caption, figure


def _varies(cell: Cell) -> bool:
    return sum(map(len, _tallies(cell).values())) > 1


def _tallies(cell: Cell) -> dict[str, Counter[int]]:
    return dict(zip(KINDS, (cell.won, cell.cut_off, cell.stopped, cell.forfeited)))


def _kinds(curve: Curve) -> list[str]:
    return [kind for kind in KINDS if any(_tallies(cell)[kind] for cell in curve.cells)]


def _longest(curve: Curve) -> int:
    return max(max(t, default=1) for cell in curve.cells for t in _tallies(cell).values())


def _draw(axes: Axes, curve: Curve, top: int) -> None:
    layout.whole_x_axis(axes, [cell.k for cell in curve.cells], "k")
    edges: Any
    if top <= BINS:
        edges = np.arange(top + 1) + 0.5
        axes.set_ylim(0, 1.12 * (top + 1))
        layout.whole_ticks(axes.yaxis, 6)
        axes.set_ylabel("rounds")
    else:
        # Edges fall between whole numbers, so that no bar is too narrow to hold one.
        edges = np.unique(np.floor(np.geomspace(0.5, top, BINS)) + 0.5)
        edges[-1] = max(edges[-1], top * 1.05)
        layout.count_y_axis(axes, 0.9, 1.3 * top**1.14, "rounds")

    handles = {}
    for cell in curve.cells:
        shares = {
            kind: np.histogram(np.maximum(list(t), 1), edges, weights=list(t.values()))[0]
            / cell.games
            for kind, t in _tallies(cell).items()
            if t
        }
        total = sum(shares.values(), np.zeros(len(edges) - 1))
        scale = 0.8 / total.max()
        left = cell.k - scale * total / 2
        for kind, share in shares.items():
            bars = share > 0
            handles[kind] = axes.barh(
                edges[:-1][bars],
                scale * share[bars],
                np.diff(edges)[bars],
                left[bars],
                align="edge",
                color=KINDS[kind],
                edgecolor=KINDS[kind],
                linewidth=0.4,  # keeps the rarest rounds visible
            )
            left = left + scale * share
        if curve.cells[-1].k - curve.cells[0].k < 8:
            _annotate(axes, cell, edges[1:][total > 0].max(), total.max())
    if (kinds := _kinds(curve)) != ["won"]:
        layout.legend_below(axes, [handles[kind] for kind in kinds], kinds, ncol=2)


def _annotate(axes: Axes, cell: Cell, height: float, widest: float) -> None:
    rounds = {r for tally in _tallies(cell).values() for r in tally}
    share = ">99%" if 0.99 < widest < 1 else f"{widest:.0%}"
    text = f"{min(rounds):,}" if len(rounds) == 1 else share
    place = {"xytext": (0, 2), "textcoords": "offset points", "ha": "center"}
    axes.annotate(text, (cell.k, height), size=7, color="#444444", **place)
