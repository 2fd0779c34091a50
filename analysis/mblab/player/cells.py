"""The cells into which the lines through two points cut the plane."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import gcd

from .points import Point, Triple, dot, join

Polygon = list[Triple]


def cells_of(points: Sequence[Triple], within: Polygon) -> list[list[Point]]:
    lines = [join(a, b) for a, b in combinations(points, 2)]
    cells = [within or _box_round(points, lines)]
    for line in lines:
        cells = [piece for cell in cells for piece in _cut(cell, line)]
    return [[Point(Fraction(x, w), Fraction(y, w)) for x, y, w in cell] for cell in cells]


def _box_round(points: Sequence[Triple], lines: Sequence[Triple]) -> Polygon:
    """A square that contains every crossing of the lines, and so a piece of every face."""
    corners = [*points, *(join(a, b) for a, b in combinations(lines, 2))]
    far = 2 + 2 * max((max(abs(x), abs(y)) // abs(w) + 1 for x, y, w in corners if w), default=0)
    return [(-far, -far, 1), (far, -far, 1), (far, far, 1), (-far, far, 1)]


def _cut(cell: Polygon, line: Triple) -> list[Polygon]:
    sides = [dot(line, p) for p in cell]
    if min(sides) >= 0 or max(sides) <= 0:
        return [cell]
    left: Polygon = []
    right: Polygon = []
    for i, (b, side) in enumerate(zip(cell, sides)):
        a, before = cell[i - 1], sides[i - 1]
        if min(before, side) < 0 < max(before, side):
            x, y, w = (abs(side) * u + abs(before) * v for u, v in zip(a, b))
            common = gcd(x, y, w)
            left.append((x // common, y // common, w // common))
            right.append(left[-1])
        if side >= 0:
            left.append(b)
        if side <= 0:
            right.append(b)
    return [left, right]
