"""Exact points, and the same as whole numbers, which Python multiplies much faster."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

Number = Fraction | int | float  # A float stands for its exact value.
Pair = tuple[Number, Number]
# The point (x/w, y/w) with w > 0, or the line of the points whose `dot` with it is 0.
Triple = tuple[int, int, int]


class Point(NamedTuple):
    x: Fraction
    y: Fraction


def exact(p: Pair) -> Point:
    return p if isinstance(p, Point) else Point(Fraction(p[0]), Fraction(p[1]))


def triple(p: Pair) -> Triple:
    (a, b), (c, d) = p[0].as_integer_ratio(), p[1].as_integer_ratio()
    return a * d, c * b, b * d


def join(a: Triple, b: Triple) -> Triple:
    """The line from point a to point b, or the point where lines a and b cross."""
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def dot(line: Triple, p: Triple) -> int:
    """Positive if the point is to the left of the line."""
    return line[0] * p[0] + line[1] * p[1] + line[2] * p[2]


def orientation(a: Pair, b: Pair, c: Pair) -> int:
    """1 for a left turn, -1 for a right turn, and 0 for three points on a line."""
    area = dot(join(triple(a), triple(b)), triple(c))
    return (area > 0) - (area < 0)


def centre(polygon: Sequence[Pair]) -> Point:
    xs, ys = zip(*map(exact, polygon))
    return Point(Fraction(sum(xs), len(xs)), Fraction(sum(ys), len(ys)))
