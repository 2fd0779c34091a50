"""Holes among points in general position: checking a given one, and finding the largest.

A hole with vertex p is a fan of empty triangles at p whose outer edges turn left and span less
than half a turn. So the search sorts the points around p, finds the edges that close an empty
triangle with p, and extends chains of them. It never lists holes or subsets.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cmp_to_key

from .geometry import Point, coordinates, line, orientation, side, vector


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
    for i, p in enumerate(points):
        if all(side(edge, p) > 0 for edge in edges):
            return f"move {i} lies inside it"
    return None


def largest_hole(points: Sequence[Point], usable: Sequence[bool]) -> int:
    """The size of the largest hole with only `usable` vertices; 0 if none."""
    # A hole is found from its leftmost vertex, and no point left of that can be inside it.
    order = sorted(range(len(points)), key=lambda i: coordinates(points[i]))
    points, usable = [points[i] for i in order], [usable[i] for i in order]
    return max((largest_hole_at(points[i:], usable[i:], 0) for i in range(len(order))), default=0)


def largest_hole_at(points: Sequence[Point], usable: Sequence[bool], apex: int) -> int:
    """The size of the largest hole with vertex `apex` and only `usable` vertices; 0 if none."""
    if not usable[apex] or len(points) < 3:
        return 0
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
    longest = 0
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
        if chains:
            longest = max(longest, len(ends[a][0]))
    return longest + 2 if longest else 0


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
