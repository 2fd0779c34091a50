"""Views that keep lines straight: the whole to scale, a crop to the witness, and zooms.

Points and regions are moved into the frame exactly, and only then rounded to floats.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from heapq import nsmallest
from math import floor, lcm, log2

import numpy as np

from ..verify.geometry import Point, coordinates, turn, vector
from .exact import DOWN, Pair, clip, is_down, key, quotient, roof, rounded, underside
from .scene import Floats, Scene, View, Witness

TRUE_LABEL = "True view: to scale."
THIN = 5  # A witness more than so many times as long as it is wide is stretched.
NEIGHBOURS = 12  # the most points in a fence
REACH = 3  # A zoom shows the neighbours up to 2^REACH times as far away as the nearest.


@dataclass(frozen=True)
class Span:
    """What one axis of the frame covers."""

    middle: Fraction
    half: Fraction

    def floats(self, values: Sequence[tuple[int, int]]) -> list[float]:
        """(n/w - middle) / half for each (n, w), without the cost of reducing fractions."""
        a = self.middle.denominator * self.half.denominator
        b = self.middle.numerator * self.half.denominator
        c = self.middle.denominator * self.half.numerator
        return [quotient(a * n - b * w, c * w) for n, w in values]


def true_view(scene: Scene) -> View:
    x, y = _whole(scene)
    view = _project(scene, DOWN, x, y)
    label = TRUE_LABEL
    if not view.extent:
        label += f" The frame is {rounded(2 * x.half)} wide."
    # Without this, a game of fences would look as if Breaker had not played.
    fineness = 10 * len(scene.points) ** 0.5  # Evenly spread points rarely share such a square.
    places = np.unique(np.round(view.positions * fineness) @ (1, 1j))
    if len(places) < 0.9 * len(scene.points):
        label += " Some points hide others."
    return replace(view, label=label)


def witness_view(scene: Scene, witness: Witness) -> View:
    direction = upright(scene, witness)
    x, y = _spans(turn([scene.points[v] for v in witness.vertices], direction))
    label = "Witness view: cropped"
    if not is_down(direction):
        label += ", turned"
    if x.half and y.half and _is_thin(x, y):
        way = "vertically" if x.half > y.half else "horizontally"
        factor = rounded(max(x.half / y.half, y.half / x.half))
        label += f", stretched {factor} times {way}. Lines stay straight."
    else:
        half = max(x.half, y.half) or _whole(scene)[0].half
        x, y = Span(x.middle, half), Span(y.middle, half)
        label += ", to scale."
    room = Fraction(7, 5)
    # Strips need room to run on below their lowest vertex.
    drop = y.half / 4 if witness.direction else Fraction(0)
    x, y = Span(x.middle, x.half * room), Span(y.middle - drop, y.half * room)
    return replace(_project(scene, direction, x, y), label=label)


def zoom_views(scene: Scene, centres: Sequence[int]) -> list[View]:
    if not centres:
        return []
    whole, views = _whole(scene)[0].half, []
    for centre in centres:
        half = _neighbourhood(scene.points, scene.points[centre]) or whole
        x, y = coordinates(scene.points[centre])
        view = _project(scene, DOWN, Span(x, half), Span(y, half))
        label = (
            f"Zoom on {scene.noun} {scene.numbers[centre]}: to scale, {rounded(whole / half)}"
            f" times the true view. The frame is {rounded(2 * half)} wide."
        )
        views.append(replace(view, label=label, extent=None, centre=centre))
    return views


def upright(scene: Scene, witness: Witness) -> Point:
    """The direction to draw downwards: that of the strips, or the one across a thin hole."""
    if witness.direction:
        return witness.direction
    vertices = [scene.points[v] for v in witness.vertices]
    x, y = _spans(vertices)
    along = sorted(vertices, key=lambda p: coordinates(p)[0 if x.half >= y.half else 1])
    dx, dy = vector(along[0], along[-1])
    across = Point(dy, -dx, 1)
    return across if (dx or dy) and _is_thin(*_spans(turn(vertices, across))) else DOWN


def _is_thin(x: Span, y: Span) -> bool:
    return max(x.half, y.half) > THIN * min(x.half, y.half)


def _spans(points: Sequence[Point]) -> tuple[Span, Span]:
    def span(values: list[tuple[int, int]]) -> Span:
        floats = [quotient(*value) for value in values]
        ends = (min(floats), max(floats))
        near = [key(*value) for value, rough in zip(values, floats) if rough in ends]
        low, high = min(near)[1], max(near)[1]
        return Span((low + high) / 2, (high - low) / 2)

    return span([(p.x, p.w) for p in points]), span([(p.y, p.w) for p in points])


def _whole(scene: Scene) -> tuple[Span, Span]:
    x, y = _spans(scene.points)
    half = max(x.half, y.half) * Fraction(11, 10) or Fraction(1)
    return Span(x.middle, half), Span(y.middle, half)


def _neighbourhood(points: Sequence[Point], centre: Point) -> Fraction | None:
    """Half the width of a square around the centre that holds its nearest neighbours."""

    def log_distance(p: Point) -> float:
        dx, dy = vector(centre, p)
        return log2(max(abs(dx), abs(dy))) - log2(centre.w * p.w)

    distances = nsmallest(NEIGHBOURS, (log_distance(p) for p in points if p != centre))
    if not distances:
        return None
    farthest = max(d for d in distances if d <= distances[0] + REACH)
    return Fraction(2) ** floor(farthest) * Fraction(1.4 * 2 ** (farthest % 1))


def _project(scene: Scene, down: Point, x: Span, y: Span) -> View:
    points = turn(scene.points, down)
    columns = x.floats([(p.x, p.w) for p in points]), y.floats([(p.y, p.w) for p in points])
    positions = np.clip(np.column_stack(columns), -2, 2)

    outlines = []
    if witness := scene.witness:
        sweep = None
        if witness.direction:
            dx, dy = coordinates(turn([witness.direction], down)[0])
            sweep = dx / x.half, dy / y.half
        for region in witness.regions:
            vertices = [coordinates(points[v]) for v in region]
            moved = [((u - x.middle) / x.half, (v - y.middle) / y.half) for u, v in vertices]
            outlines.append(_outline(moved, sweep))
    extent = _extent(x, y) if is_down(down) else None
    return View("", positions, outlines, extent=extent, matrix=_matrix(down, x, y))


def _matrix(down: Point, x: Span, y: Span) -> list[list[int]]:
    right, up = turn([Point(1, 0, 1), Point(0, 1, 1)], down)
    rows = [
        [right.x / x.half, up.x / x.half, -x.middle / x.half],
        [right.y / y.half, up.y / y.half, -y.middle / y.half],
    ]
    w = lcm(*(entry.denominator for row in rows for entry in row))
    return [[int(entry * w) for entry in row] for row in rows] + [[0, 0, w]]


def _outline(vertices: list[Pair], sweep: Pair | None) -> Floats:
    if sweep:
        # Sweep so far that the region's far end lies outside the frame.
        dx, dy = sweep
        far = (max(abs(c) for vertex in vertices for c in vertex) + 2) / max(abs(dx), abs(dy))
        vertices = vertices + [(x + far * dx, y + far * dy) for x, y in vertices]
    # Cut a little outside the frame, where the cut is not seen.
    polygon = clip(underside(vertices) + roof(vertices)[::-1], Fraction(11, 10))
    return np.array(polygon, dtype=float).reshape(-1, 2)


def _extent(x: Span, y: Span) -> tuple[float, float, float, float] | None:
    """The frame's coordinates, if they make short tick labels."""
    for span in (x, y):
        distance = max(span.middle, -span.middle)
        if not (1e-4 < span.half < 1e6 and distance < 1e6 and distance < 1000 * span.half):
            return None
    left, right, bottom, top = (float(s.middle + end * s.half) for s in (x, y) for end in (-1, 1))
    return left, right, bottom, top
