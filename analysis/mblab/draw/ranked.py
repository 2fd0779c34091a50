"""The ranked view: each axis keeps the order of the points and forgets their distances.

That bends straight edges, so joining a region's vertices could shade points that lie outside it.
Instead its outline has a corner in every column that it crosses, at the place which the exact
edge takes among the depths. Every point then lies on its true side of the outline.
"""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ..verify.geometry import coordinates, turn
from .exact import DOWN, Key, Pair, is_down, key, roof, underside
from .scene import Floats, Scene, View
from .straight import upright

EDGE = 0.95  # where the outermost points lie
STRIP_FLOOR = -0.85  # where the deepest point lies if strips must be seen to run on
# How an axis is shared out: by rank, evenly between the witness's vertices, and as a clear margin
# on each side of them. By rank alone, a strip among 200,000 points would be thinner than a hair.
BY_RANK, BETWEEN_VERTICES, MARGINS = 0.45, 0.4, 0.15


class Axis:
    """An increasing map from exact values to positions in the frame."""

    def __init__(
        self, values: Sequence[Key], vertices: Sequence[int], low: float, high: float = EDGE
    ) -> None:
        self.levels: list[Key] = []
        self.ranks = ranks = np.empty(len(values), dtype=int)
        for i in sorted(range(len(values)), key=values.__getitem__):
            if not self.levels or values[i] != self.levels[-1]:
                self.levels.append(values[i])
            ranks[i] = len(self.levels) - 1
        self.places = _spread(len(self.levels), {int(ranks[v]) for v in vertices}, low, high)
        self.positions = self.places[ranks]

    def rank(self, value: Fraction) -> int:
        return bisect_left(self.levels, key(value.numerator, value.denominator))

    def place(self, value: Fraction) -> float:
        """The position of any value from the lowest level to the highest."""
        rank = self.rank(value)
        if self.levels[rank][1] == value:
            return float(self.places[rank])
        below, above = self.levels[rank - 1][1], self.levels[rank][1]
        # Keep clear of both levels, however near the value is to one of them.
        share = 0.3 + 0.4 * float((value - below) / (above - below))
        return float((1 - share) * self.places[rank - 1] + share * self.places[rank])


def ranked_view(scene: Scene) -> View:
    witness = scene.witness
    direction = upright(scene, witness) if witness else DOWN
    vertices = witness.vertices if witness else []
    strips = bool(witness and witness.direction)

    points = turn(scene.points, direction)
    x = Axis([key(p.x, p.w) for p in points], vertices, -EDGE)
    y = Axis([key(p.y, p.w) for p in points], vertices, STRIP_FLOOR if strips else -EDGE)

    outlines = []
    for region in witness.regions if witness else []:
        corners = [coordinates(points[v]) for v in region]
        top = _trace(roof(corners), x, y)
        if strips:
            bottom = [(top[0][0], -1.1), (top[-1][0], -1.1)]
        else:
            bottom = _trace(underside(corners), x, y)
        outlines.append(np.array(bottom + top[::-1]))

    label = "Ranked view: not to scale, and straight lines are not straight. Each axis keeps only"
    label += " the order of the points"
    label += ", with extra room around the witness's vertices." if witness else "."
    names = ("x", "y")
    if not is_down(direction):
        names = ("across the strips", "along the strips")
        names = names if strips else ("along the hole", "across the hole")
    axis_labels = (f"{names[0]}, by rank", f"{names[1]}, by rank")
    return View(label, np.column_stack((x.positions, y.positions)), outlines, axis_labels)


def _spread(count: int, anchors: set[int], low: float, high: float) -> Floats:
    """Increasing positions for `count` levels, with extra room around the anchors."""
    if count == 1:
        return np.zeros(1)
    gaps = np.full(count - 1, BY_RANK / (count - 1))
    stops = sorted(anchors | {0, count - 1})
    for first, last in zip(stops, stops[1:]):
        gaps[first:last] += BETWEEN_VERTICES / (len(stops) - 1) / (last - first)
    beside = [gap for anchor in anchors for gap in (anchor - 1, anchor) if 0 <= gap < count - 1]
    for gap in beside:
        gaps[gap] += MARGINS / len(beside)
    return np.asarray(low + (high - low) * np.concatenate(([0], np.cumsum(gaps))) / gaps.sum())


def _trace(chain: list[Pair], x: Axis, y: Axis) -> list[tuple[float, float]]:
    """A chain of straight edges, from left to right, as it crosses each column."""
    curve = []
    for (ax, ay), (bx, by) in zip(chain, chain[1:]):
        slope = (by - ay) / (bx - ax)
        for column in range(x.rank(ax), x.rank(bx)):
            height = ay + slope * (x.levels[column][1] - ax)
            curve.append((float(x.places[column]), y.place(height)))
    return curve + [(x.place(chain[-1][0]), y.place(chain[-1][1]))]
