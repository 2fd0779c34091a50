"""Holes among points in general position: checking a given one, and finding the largest.

A hole with vertex p is a fan of empty triangles at p whose outer edges turn left and span less
than half a turn. So the search sorts the points around p, finds the edges that close an empty
triangle with p, and extends chains of them. It never lists holes or subsets. In a large game, a
sieve first sets aside the points that cannot be in a hole of the size that matters.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cmp_to_key
from typing import TYPE_CHECKING

from .geometry import Point, coordinates, line, orientation, side, vector

if TYPE_CHECKING:
    from .sieve import Sieve

PLAIN_POINTS = 80  # can be searched without the sieve in the time that NumPy takes to load
SIEVE_AHEAD = 4000  # points


def hole_fault(points: Sequence[Point], vertices: Sequence[int]) -> str | None:
    """Why three or more distinct vertices, in any order, are no hole; None if they are one."""
    first, *rest = vertices

    def by_angle(a: int, b: int) -> int:
        return orientation(points[first], points[b], points[a])

    # Seen from a vertex of a convex polygon the others lie in a half-plane, so this orders them.
    ring = [first, *sorted(rest, key=cmp_to_key(by_angle))]
    edges = [line(points[a], points[b]) for a, b in zip(ring, ring[1:] + ring[:1])]
    if any(side(edge, points[v]) < 0 for edge in edges for v in ring):
        return "its vertices are not in convex position"
    inside = points_inside([points[v] for v in ring], points)
    return f"move {inside[0]} lies inside it" if inside else None


def points_inside(polygon: Sequence[Point], points: Sequence[Point]) -> list[int]:
    """The indices of the points that are strictly inside an anticlockwise convex polygon."""
    inside = list(range(len(points)))
    for edge in map(line, polygon, [*polygon[1:], polygon[0]]):
        inside = [i for i in inside if side(edge, points[i]) > 0]
    return inside


def largest_hole(points: Sequence[Point], usable: Sequence[bool]) -> int:
    """The size of the largest hole with only `usable` vertices; 0 if none."""
    # A hole is found from its rightmost vertex, and no point right of that can be inside it.
    order = sorted(range(len(points)), key=lambda i: coordinates(points[i]))
    search = HoleSearch([points[i] for i in order], [usable[i] for i in order])
    size = 0
    for apex in reversed(range(len(order))):
        if apex >= size:
            size = max(size, len(search.largest(apex, apex + 1, size + 1)))
    return size


class HoleSearch:
    """Finds holes with only `usable` vertices, among the first so many points of a game."""

    def __init__(self, points: Sequence[Point], usable: Sequence[bool]) -> None:
        self.points, self.usable = points, usable
        self.sieve: "Sieve | None" = None

    def largest(self, apex: int, count: int, least: int) -> list[int]:
        """The largest hole among `count` points with last vertex `apex`, or [] if under `least`."""
        if not self.usable[apex]:
            return []
        least = max(least, 3)
        if len(self.points) <= PLAIN_POINTS:
            return self._among(range(count), apex, least)
        best: list[int] = []
        for bound, chosen in self._sieve(count).groups(apex, count, least):
            if bound <= len(best):
                break
            # With fewer points in the way, holes can only be larger. So the group's largest stands,
            # unless other points are inside it. Then those join the group.
            while hole := self._among(chosen, apex, max(least, len(best) + 1)):
                if inside := points_inside([self.points[v] for v in hole], self.points[:count]):
                    chosen += inside
                else:
                    best = hole
                    break
        return best

    def _sieve(self, count: int) -> "Sieve":
        from .sieve import Sieve  # Only large games need NumPy.

        if self.sieve is None or len(self.sieve.usable) < count:
            # Its table grows with the square, and a false transcript may be refuted early.
            ahead = 2 * count + SIEVE_AHEAD
            self.sieve = Sieve(self.points[:ahead], self.usable[:ahead])
        return self.sieve

    def _among(self, chosen: Sequence[int], apex: int, least: int) -> list[int]:
        if len(chosen) < least:
            return []
        usable = [self.usable[i] and i <= apex for i in chosen]
        hole = largest_hole_at([self.points[i] for i in chosen], usable, chosen.index(apex))
        return [chosen[i] for i in hole] if len(hole) >= least else []


def largest_hole_at(points: Sequence[Point], usable: Sequence[bool], apex: int) -> list[int]:
    """A largest hole with vertex `apex` and only `usable` vertices, anticlockwise, or []."""
    if not usable[apex] or len(points) < 3:
        return []
    order = _around(points, apex)
    n = len(order)
    # A fan may start anywhere, so go on round for another half turn.
    order += order
    ring = [points[i] for i in order]
    limit = _half_turns(points[apex], ring)
    stop = limit[n - 1]

    # seen[a] lists, in order, each b after a for which the triangle (apex, a, b) is empty.
    seen: list[list[int]] = [[] for _ in range(stop)]
    # ends[a][i][e] is the earliest end of a convex chain of e + 1 edges that leaves a towards
    # seen[a][i] or a later point of seen[a]. The earliest is the likeliest to fit a half turn.
    ends: list[list[list[int]]] = [[] for _ in range(stop)]
    longest, first = 0, 0
    for a in reversed(range(stop)):
        end = min(limit[a], stop)
        chains = []
        b = a + 1
        while b < end:
            seen[a].append(b)
            edge = line(ring[a], ring[b])
            # The points of seen[b] from i on are left of ab. Any of them can continue a chain,
            # and the first is also the next point that a sees.
            i = bisect_left(seen[b], 0, key=lambda c: side(edge, ring[c]))
            turns_left = i < len(seen[b])
            chain = []
            if usable[order[a]] and usable[order[b]]:
                chain = [b, *(c for c in ends[b][i] if c < end)] if turns_left else [b]
            chains.append(chain)
            b = seen[b][i] if turns_left else end
        ends[a] = _earliest_from_each(chains)
        if chains and len(ends[a][0]) > longest:
            longest, first = len(ends[a][0]), a
    if not longest:
        return []

    # Follow that chain. Its next edge is the last from which its end can still be reached.
    fan, last = [first], ends[first][0][-1]
    for e in reversed(range(longest)):
        a = fan[-1]
        fan.append([b for b, end in zip(seen[a], ends[a]) if end[e : e + 1] == [last]][-1])
    return [apex, *(order[a] for a in fan)]


def _around(points: Sequence[Point], apex: int) -> list[int]:
    """The other points' indices, anticlockwise around the apex."""
    rays = [vector(points[apex], p) for p in points]

    def by_angle(a: int, b: int) -> int:
        return rays[b][0] * rays[a][1] - rays[b][1] * rays[a][0]

    right = [i for i, ray in enumerate(rays) if ray > (0, 0)]
    left = [i for i, ray in enumerate(rays) if ray < (0, 0)]
    return sorted(right, key=cmp_to_key(by_angle)) + sorted(left, key=cmp_to_key(by_angle))


def _half_turns(apex: Point, ring: Sequence[Point]) -> list[int]:
    """For each place on the ring, the first later place that is over half a turn away."""
    limits = []
    b = 0
    for a, p in enumerate(ring):
        ray = line(apex, p)
        b = max(b, a + 1)
        while b < len(ring) and side(ray, ring[b]) > 0:
            b += 1
        limits.append(b)
    return limits


def _earliest_from_each(chains: list[list[int]]) -> list[list[int]]:
    """For each i, the least entry in each position among chains[i:]."""
    best: list[int] = []
    result = []
    for chain in reversed(chains):
        shared = [min(old, new) for old, new in zip(best, chain)]
        best = shared + best[len(shared) :] + chain[len(shared) :]
        result.append(best)
    return result[::-1]
