"""Holes, as fans of empty triangles. A set of points is a whole number with a bit for each."""

from collections.abc import Iterator

from .points import Triple, dot, join


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Sides:
    """Which points are to the left of each line. The list of points may grow."""

    def __init__(self, points: list[Triple]) -> None:
        self.points = points
        self.known: dict[tuple[int, int], tuple[int, int]] = {}  # the set, and how many were tested

    def left(self, a: int, b: int) -> int:
        bits, tested = self.known.get((a, b), (0, 0))
        if tested < len(self.points):
            line = join(self.points[a], self.points[b])
            for i in range(tested, len(self.points)):
                bits |= (dot(line, self.points[i]) > 0) << i
            self.known[a, b] = bits, len(self.points)
        return bits

    def with_point(self, p: Triple) -> "Sides":
        more = Sides([*self.points, p])
        more.known = self.known.copy()
        return more

    def holes_at(self, first: int, others: int, k: int) -> Iterator[list[int]]:
        """The k-holes of that vertex and some of the others, counterclockwise from it."""
        for second in members(others):
            yield from self._extend([first, second], others & self.left(first, second), k)

    def _extend(self, hole: list[int], candidates: int, k: int) -> Iterator[list[int]]:
        if len(hole) == k:
            yield hole
        elif candidates.bit_count() >= k - len(hole):
            first, last = hole[0], hole[-1]
            for new in members(candidates):
                if not self.left(first, last) & self.left(last, new) & self.left(new, first):
                    convex = self.left(last, new) & self.left(first, new)
                    yield from self._extend([*hole, new], candidates & convex, k)
