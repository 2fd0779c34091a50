"""The proved bounds on rounds that belong to some curves, and their grey lines."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from ..marks import draw_bound
from ..variables import Value
from .cell import Cell
from .curves import Curve

THEOREM_3 = ": (5/3 · 4ᵏ⁻² − 2/3) · t"  # printed only beside recorded values that it gives


def bounds_of(curves: Sequence[Curve]) -> dict[str, dict[Value, int]]:
    """Each bound along the axis, under its label. No bound depends on the Breaker."""
    bounds: dict[tuple[str, str], dict[Value, Cell]] = defaultdict(dict)
    for curve in curves:
        s = curve.settings
        words = [f"k = {curve.k}" if curve.k else "", s.game, s.bias, f"t = {s.t}", s.others]
        rules = "".join(f", {w}" for w in words if w not in ("", "monochromatic", "1:1", "t = 1"))
        for x, (cell, *_) in curve.points.items():
            if cell.bound is not None:
                bounds[curve.maker, rules][x] = cell

    # Makers with the same bound share a line.
    makers = defaultdict(list)
    for (maker, rules), cells in bounds.items():
        formula = THEOREM_3 if all(map(_has_theorem_3s_bound, cells.values())) else ""
        values = tuple((x, cells[x].bound or 0) for x in sorted(cells))
        makers[rules + formula, values].append(maker)
    return {
        f"proved bound for {' and '.join(names)}{words}": dict(values)
        for (words, values), names in makers.items()
    }


def _has_theorem_3s_bound(cell: Cell) -> bool:
    s = cell.settings
    fits = cell.k >= 2 and cell.bound == (5 * 4 ** (cell.k - 2) - 2) // 3 * s.t
    return fits and (s.game, s.bias) == ("monochromatic", "1:1")


def draw_bounds(
    axes: Axes, curves: Sequence[Curve], places: Mapping[Value, float], radius: float
) -> list[Any]:
    """A lone bound has its values written beside it, clear of markers of this radius."""
    bounds, handles = bounds_of(curves), []
    for number, values in enumerate(bounds.values()):
        points = {places[x]: rounds for x, rounds in values.items()}
        if len(bounds) == 1 and len(points) <= 10:
            _label(axes, points, radius)
        if len(points) == 1:  # A short line shows its dashes, which tell the bounds apart.
            points = {x + side: rounds for x, rounds in points.items() for side in (-0.4, 0.4)}
        handles.append(draw_bound(axes, points, number))
    return handles


def _label(axes: Axes, points: Mapping[float, int], radius: float) -> None:
    for x, bound in points.items():
        # Up and to the left is clear of a rising line, but at the first point the axis is there.
        if x == min(points):
            place = {"xytext": (-2, radius + 4), "ha": "center"}
        else:
            place = {"xytext": (-0.7 * radius, 0.7 * radius + 3), "ha": "right"}
        axes.annotate(f"{bound:,}", (x, bound), textcoords="offset points", size=8, **place)
