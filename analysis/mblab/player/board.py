"""The points played so far, and exact answers to a player's questions about them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd
from operator import index
from random import Random

from .cells import cells_of
from .holes import Sides, members
from .points import (
    Number,
    Pair,
    Point,
    Triple,
    centre,
    dot,
    exact,
    join,
    orientation,
    ratio,
    triple,
)

# Points with y = x² and distinct x modulo this prime are in general position. While a game has no
# others, a move is checked in constant time, here and by the referee.
PRIME = 2**25 - 39


def _residue_on_parabola(p: Triple) -> int | None:
    x, y, w = p[0] % PRIME, p[1] % PRIME, p[2] % PRIME
    return x * pow(w, -1, PRIME) % PRIME if w and (y * w - x * x) % PRIME == 0 else None


def _dyadic(whole: int, exponent: int) -> Fraction:
    return Fraction(whole << max(exponent, 0), 1 << max(-exponent, 0))


def _steps_in(value: Number, exponent: int) -> int:
    """The value divided by 2^exponent, and rounded down."""
    top, bottom = ratio(value)
    return (top << max(-exponent, 0)) // (bottom << max(exponent, 0))


def _sides_of(lines: Sequence[Triple], p: Triple) -> set[int]:
    return {(side > 0) - (side < 0) for side in (dot(line, p) for line in lines)}


class Board:
    """A hole or strip is a list of places in `points`. A polygon is a list of points."""

    def __init__(self, random: Random | None = None, two_colours: bool = False) -> None:
        self.points: list[Point] = []
        self.owners: list[str] = []
        self._random = random or Random(0)
        self._two_colours = two_colours
        self._usable = 0
        self._triples: list[Triple] = []
        self._sides = Sides(self._triples)
        self._residues: set[int] = set()  # of the points on the parabola

    def add(self, p: Pair, owner: str = "maker") -> None:
        """Called by the protocol for every point that is played, including the player's own."""
        p = exact(p)
        if owner == "maker" or not self._two_colours:
            self._usable |= 1 << len(self.points)
        self.points.append(p)
        self.owners.append(owner)
        self._triples.append(triple(p))
        if (residue := _residue_on_parabola(self._triples[-1])) is not None:
            self._residues.add(residue)

    def is_legal(self, p: Pair) -> bool:
        """Whether it repeats no point, and is on no line through two."""
        x, y, w = triple(p)
        if len(self._residues) == len(self.points):
            residue = _residue_on_parabola((x, y, w))
            if residue is not None and residue not in self._residues:
                return True
        directions = set()
        for u, v, z in self._triples:
            dx, dy = u * w - x * z, v * w - y * z
            if dx == dy == 0:
                return False
            length = gcd(dx, dy) if (dx, dy) > (0, 0) else -gcd(dx, dy)
            directions.add((dx // length, dy // length))
        return len(directions) == len(self.points)

    def near(self, target: Pair, radius: Number = 2**-10) -> Point:
        """A random legal point with short coordinates, less than `radius` from the target."""
        if radius <= 0:
            raise ValueError(f"the radius must be positive, but is {radius}")
        top, bottom = ratio(radius)
        target_x, target_y = target
        reach = top.bit_length() - bottom.bit_length() - 2  # 2^reach < radius / 2
        y_step = reach - 26
        low = _steps_in(target_y, y_step + 25) << 25
        bits = 10
        while True:
            x_step = reach - bits
            x = _steps_in(target_x, x_step) + self._random.getrandbits(bits) - (1 << bits - 1)
            residue = x * pow(2, x_step, PRIME) % PRIME
            y = low + (residue * residue * pow(2, -y_step, PRIME) - low) % PRIME
            p = Point(_dyadic(x, x_step), _dyadic(y, y_step))
            if residue not in self._residues and self.is_legal(p):
                return p
            bits += 1

    def inside(self, polygon: Sequence[Pair]) -> Point:
        """A legal point strictly inside a convex polygon, near its centre."""
        middle = centre(polygon)
        edges = [join(a, b) for a, b in pairwise(map(triple, [*polygon, polygon[0]]))]
        turns = _sides_of(edges, triple(middle))
        if turns not in ({1}, {-1}):
            raise ValueError("the polygon must be convex, with its vertices in order")
        radius = max(abs(x - middle.x) + abs(y - middle.y) for x, y in map(exact, polygon))
        shrink = 4
        while True:
            p = self.near(middle, radius / shrink)
            if _sides_of(edges, triple(p)) == turns:
                return p
            shrink *= max(4, 1 << shrink.bit_length() // 4)

    def polygon(self, vertices: Sequence[int]) -> list[Point]:
        return [self.points[i] for i in vertices]

    def holes(self, k: int) -> Iterator[list[int]]:
        """Each k-hole once, counterclockwise. With two colours, only Maker's."""
        for first in members(self._usable):
            yield from self._sides.holes_at(first, self._usable & -2 << first, k)

    def largest_holes(self) -> list[list[int]]:
        k, largest = 3, []
        while holes := list(self.holes(k)):
            k, largest = k + 1, holes
        return largest

    def holes_with(self, p: Pair, k: int) -> Iterator[list[int]]:
        """The k-holes that Maker would make by playing this legal point. It comes first in each."""
        return self._sides.with_point(triple(p)).holes_at(len(self.points), self._usable, k)

    def cells(self, within: Sequence[Pair] | None = None) -> list[list[Point]]:
        """The polygons between the lines through two points, in the plane or a convex polygon.

        All points of one face make the same holes. Unbounded faces are cut off far away.
        """
        return cells_of(self._triples, [] if within is None else [triple(p) for p in within])

    def is_strip(self, vertices: Sequence[int]) -> bool:
        """Whether they are a concave chain, left to right, with no other point on or below it."""
        vertices = list(map(index, vertices))
        chain = self.polygon(vertices)
        edges = list(pairwise(chain))
        if any(a.x >= b.x for a, b in edges) or any(not self._usable >> i & 1 for i in vertices):
            return False
        if any(orientation(a, b, c) >= 0 for (a, b), c in zip(edges, chain[2:])):
            return False
        return not any(
            all(orientation(a, b, p) <= 0 for a, b in edges) if edges else p.y < chain[0].y
            for p in self.points
            if chain[0].x <= p.x <= chain[-1].x and p not in chain
        )
