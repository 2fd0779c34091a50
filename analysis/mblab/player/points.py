"""Exact points, as fractions or as homogeneous whole numbers, which multiply much faster."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

Number = Fraction | int | float  # A float stands for its exact value.
Pair = Collection[Number]  # x and y, as a tuple, a list or an array
# The point (x/w, y/w) with w > 0, or the line of the points whose `dot` with it is 0.
Triple = tuple[int, int, int]


class Point(NamedTuple):
    x: Fraction
    y: Fraction


def ratio(value: Any) -> tuple[int, int]:
    """Any number's exact value in Python's integers. NumPy's would overflow, even in a Fraction."""
    try:
        top, bottom = value.as_integer_ratio()
    except AttributeError:  # NumPy's integers and arrays give their value as an item.
        top, bottom = Fraction(value.item() if hasattr(value, "item") else value).as_integer_ratio()
    return int(top), int(bottom)


def fraction(value: Number) -> Fraction:
    if type(value) is Fraction and type(value.numerator) is int and type(value.denominator) is int:
        return value  # Reducing a long one again would be slow.
    return Fraction(*ratio(value))


def exact(p: Pair) -> Point:
    x, y = p
    a, b = fraction(x), fraction(y)
    return p if type(p) is Point and a is x and b is y else Point(a, b)


def triple(p: Any) -> Triple:
    try:  # Every predicate comes here, so Python's own numbers take the shortest way.
        (a, b), (c, d) = p[0].as_integer_ratio(), p[1].as_integer_ratio()
        if type(a) is int and type(b) is int and type(c) is int and type(d) is int:
            return a * d, c * b, b * d
    except (AttributeError, KeyError):
        pass
    return triple(exact(p))


def join(a: Triple, b: Triple) -> Triple:
    """The line from point a to point b, or the point where lines a and b cross."""
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def dot(line: Triple, p: Triple) -> int:
    """Positive if the point is to the left of the line."""
    return line[0] * p[0] + line[1] * p[1] + line[2] * p[2]


def orientation(a: Pair, b: Pair, c: Pair) -> int:
    """1 for a left turn, -1 for a right turn, and 0 for three points on a line."""
    (ax, ay, aw), (bx, by, bw), (x, y, w) = triple(a), triple(b), triple(c)
    area = (ay * bw - aw * by) * x + (aw * bx - ax * bw) * y + (ax * by - ay * bx) * w
    return (area > 0) - (area < 0)


def centre(polygon: Iterable[Pair]) -> Point:
    xs, ys = zip(*map(exact, polygon))
    return Point(Fraction(sum(xs), len(xs)), Fraction(sum(ys), len(ys)))
