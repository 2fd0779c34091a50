"""Rational points and exact orientation."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

Line = tuple[int, int, int]


class Point(NamedTuple):
    """The point (x/w, y/w), with w > 0 as small as possible, so equal points are equal tuples.

    One denominator a point keeps every predicate in whole numbers, with no fraction to reduce.
    """

    x: int
    y: int
    w: int


def point(x: Fraction, y: Fraction) -> Point:
    w = lcm(x.denominator, y.denominator)
    return Point(x.numerator * (w // x.denominator), y.numerator * (w // y.denominator), w)


def coordinates(p: Point) -> tuple[Fraction, Fraction]:
    return Fraction(p.x, p.w), Fraction(p.y, p.w)


def turn(points: Sequence[Point], direction: Point) -> Sequence[Point]:
    """The points, rotated and scaled so that `direction` points straight down."""
    dx, dy, _ = direction
    if dx == 0 and dy < 0:
        return points
    return [Point(dx * y - dy * x, -dx * x - dy * y, w) for x, y, w in points]


def vector(a: Point, b: Point) -> tuple[int, int]:
    """A positive multiple of b − a."""
    return b.x * a.w - a.x * b.w, b.y * a.w - a.y * b.w


def line(a: Point, b: Point) -> Line:
    """The line through a and b, directed from a to b."""
    ax, ay, aw = a
    bx, by, bw = b
    return ay * bw - aw * by, aw * bx - ax * bw, ax * by - ay * bx


def side(of: Line, p: Point) -> int:
    """Positive if p is left of the line, negative if right, zero if on it."""
    return of[0] * p[0] + of[1] * p[1] + of[2] * p[2]


def orientation(a: Point, b: Point, c: Point) -> int:
    """Positive if a, b, c turn anticlockwise, negative if clockwise, zero if collinear."""
    return side(line(a, b), c)
