"""Parallel strips among points in general position (Definition 2 of arXiv 2505.15366).

The region of a set P is its convex hull swept along a half-line. P is a strip if all of P lies on
the region's boundary and the closed region holds no other point. Strips are parallel if they
share the half-line and their closed regions are disjoint.
"""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

from .geometry import Point, orientation, turn


def strips_fault(
    points: Sequence[Point], direction: Point, strips: Sequence[Sequence[int]]
) -> str | None:
    """Why these sets of indices are not parallel strips towards `direction`; None if they are."""
    if direction.x == direction.y == 0:
        return "the direction is zero"
    points = turn(points, direction)
    xs = [Fraction(p.x, p.w) for p in points]

    roofs = []
    for number, strip in enumerate(strips):
        roof = _roof(points, xs, strip)
        if roof is None:
            return f"strip {number} has a vertex inside its own region"
        roofs.append((number, roof))

    # The regions reach down for ever, so they are disjoint exactly if their x-ranges are.
    roofs.sort(key=lambda numbered: xs[numbered[1][0]])
    for (i, left), (j, right) in zip(roofs, roofs[1:]):
        if xs[left[-1]] >= xs[right[0]]:
            return f"the regions of strips {i} and {j} meet"

    corners = [(number, v) for number, roof in roofs for v in roof]
    corner_xs = [xs[v] for _, v in corners]
    vertices = {v for strip in strips for v in strip}
    for i, p in enumerate(points):
        if i in vertices or not corner_xs[0] <= xs[i] <= corner_xs[-1]:
            continue
        place = bisect_left(corner_xs, xs[i])
        number, v = corners[place]
        if xs[i] == xs[v]:
            inside = p.y * points[v].w < points[v].y * p.w
        else:
            previous, u = corners[place - 1]
            inside = previous == number and orientation(points[u], points[v], p) < 0
        if inside:
            return f"move {i} lies in the region of strip {number}"
    return None


def _roof(
    points: Sequence[Point], xs: Sequence[Fraction], strip: Sequence[int]
) -> list[int] | None:
    """The cap over the region from left to right, or None if a vertex is off the boundary."""
    roof: list[int] = []
    order = sorted(strip, key=lambda v: (xs[v], -Fraction(points[v].y, points[v].w)))
    for v in order:
        if not roof or xs[v] != xs[roof[-1]]:
            roof.append(v)
        elif xs[v] not in (xs[order[0]], xs[order[-1]]):
            return None  # Straight below another vertex is on the boundary only at the two ends.
    for a, b, c in zip(roof, roof[1:], roof[2:]):
        if orientation(points[a], points[b], points[c]) >= 0:
            return None
    return roof
