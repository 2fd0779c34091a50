"""The apex view: the order of the angles round the apex, against that of the distances from it.

Rays from the apex become columns, so its strips hang down like parallel ones. As in the ranked
view, an outline is worked out exactly in every column, and each point lies on its true side.
"""

from fractions import Fraction
from itertools import groupby

import numpy as np

from ..verify.apex_strips import angle
from ..verify.geometry import Point, line, side, vector
from .exact import Key, hull, key
from .ranked import Axis
from .scene import Floats, Scene, View


def apex_view(scene: Scene, apex: int) -> View:
    around = _Around(scene, apex)
    regions = scene.witness.regions if scene.witness else []
    outlines = [piece for region in regions for piece in around.outlines(region)]
    label = (
        f"Apex view: not to scale. The lower edge is the apex, {scene.noun} {scene.numbers[apex]},"
        " and rays from it are vertical. Each axis keeps only the order of the points."
    )
    axis_labels = ("angle round the apex, clockwise, by rank", "distance from the apex, by rank")
    return View(label, around.positions, outlines, axis_labels)


class _Around:
    """The scene's points, moved so that the apex is the origin, and the axes that rank them."""

    ORIGIN = Point(0, 0, 1)

    def __init__(self, scene: Scene, apex: int) -> None:
        centre = scene.points[apex]
        self.points = [Point(*vector(centre, p), centre.w * p.w) for p in scene.points]
        vertices = scene.witness.vertices if scene.witness else []

        # The circle is cut open opposite a vertex, which spares whatever lies in a half-plane.
        candidates = (self.points[i] for i in [*vertices, *range(len(self.points))])
        ahead = next((p for p in candidates if p.x or p.y), Point(0, 1, 1))
        cut = Point(-ahead.x, -ahead.y, 1)
        self.cut = angle(self.ORIGIN, cut)

        # The cut is both the first column and the last. The apex borrows the angle of `ahead`.
        rays = [p if p.x or p.y else ahead for p in self.points] + [cut, cut]
        turns = [self.turn(ray) for ray in rays[:-1]] + [Fraction(4)]
        self.x = Axis([_key(turn) for turn in turns], vertices, -1, 1)
        self.rays = {int(column): (p.x, p.y) for column, p in zip(self.x.ranks, rays)}
        squares = [key(p.x**2 + p.y**2, p.w**2) for p in self.points]
        self.y = Axis(squares, [apex, *vertices], -1)
        self.positions = np.column_stack((self.x.positions[:-2], self.y.positions))

    def turn(self, p: Point) -> Fraction:
        return (self.cut - angle(self.ORIGIN, p)) % 4

    def outlines(self, region: list[int]) -> list[Floats]:
        """The hull of these points: one polygon, or two if it crosses the cut."""
        corners = hull(self.points[v] for v in region)
        near: dict[int, float] = {}
        far: dict[int, float] = {}
        for a, b in zip(corners, corners[1:] + corners[:1]):
            facing = side(line(a, b), self.ORIGIN)
            if facing > 0:
                far.update(self.trace(b, a))
            elif facing < 0:
                near.update(self.trace(a, b))
        if not far:  # The region is a part of one ray.
            ends = self.positions[region]
            return [np.column_stack((np.full(len(ends), ends[-1, 0]), ends[:, 1]))]

        pieces = []
        for _, run in groupby(enumerate(sorted(far)), lambda pair: pair[1] - pair[0]):
            columns = [column for _, column in run]
            top = [(self.x.places[c], far[c]) for c in columns]
            bottom = [(self.x.places[c], near.get(c, -1)) for c in columns]
            pieces.append(np.array(bottom + top[::-1]))
        return pieces

    def trace(self, a: Point, b: Point) -> dict[int, float]:
        """The height of the edge in each column, clockwise from a to b."""
        first, last = self.x.rank(self.turn(a)), self.x.rank(self.turn(b))
        count = len(self.x.levels)
        u, v, w = line(a, b)
        heights = {}
        for step in range((last - first) % count + 1):
            column = (first + step) % count
            dx, dy = self.rays[column]
            square = Fraction(w * w * (dx * dx + dy * dy), (u * dx + v * dy) ** 2)
            heights[column] = self.y.place(square)
        return heights


def _key(value: Fraction) -> Key:
    return key(value.numerator, value.denominator)
