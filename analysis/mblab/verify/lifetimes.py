"""How long Maker's holes last in the bichromatic game.

A hole appears with its latest vertex, and is a fan of triangles at that vertex. It ends with the
first move into one of them. So one search at each of Maker's points settles the whole game.
"""

from collections.abc import Iterator, Sequence

from .geometry import Point
from .sides import left_masks

Masks = dict[int, dict[int, int]]


def lifetimes(
    points: Sequence[Point], usable: Sequence[bool], start: int
) -> Iterator[dict[int, int]]:
    """For each move, the holes that have it as their latest vertex, as {size: end}.

    `end` is the move that lands in the longest-lived of that size, or len(points) if none does.
    The first `start` points appear all at once.
    """
    left = left_masks(points, [i for i in range(len(points)) if usable[i]])
    earlier = 0  # a bit for each vertex so far
    for apex in range(len(points)):
        if usable[apex]:
            triangles = _triangles(left, apex, earlier, max(apex, start), len(points))
            yield _fans(left, apex, triangles)
            earlier |= 1 << apex
        else:
            yield {}


def _lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def _triangles(left: Masks, apex: int, earlier: int, born: int, never: int) -> Masks:
    """result[a][b] is the end of the anticlockwise triangle (apex, a, b), if it is born empty."""
    ends: Masks = {}
    for a, beside in left[apex].items():
        if a > apex:
            continue
        ends[a] = {}
        candidates = beside & earlier
        while candidates:
            b = candidates.bit_length() - 1
            inside = beside & left[a][b] & left[b][apex]
            if (end := _lowest(inside) if inside else never) >= born:
                ends[a][b] = end
            # The triangle with any vertex behind b would hold b.
            candidates &= ~(1 << b | left[apex][b] & left[b][a])
    return ends


def _fans(left: Masks, apex: int, triangles: Masks) -> dict[int, int]:
    """For each size, the latest end of a convex fan that spans less than half a turn."""
    latest: dict[int, int] = {}
    onward = {a: sum(1 << b for b in ends) for a, ends in triangles.items()}
    for first, ends in triangles.items():
        # Of the fans with the same size and last edge, only the longest-lived matters.
        fans, size = {(first, b): end for b, end in ends.items()}, 3
        while fans:
            latest[size] = max(latest.get(size, 0), *fans.values())
            longer: dict[tuple[int, int], int] = {}
            for (a, b), end in fans.items():
                candidates = onward[b] & left[a][b] & left[apex][first]
                while candidates:
                    c = candidates.bit_length() - 1
                    candidates ^= 1 << c
                    longer[b, c] = max(longer.get((b, c), 0), min(end, triangles[b][c]))
            fans, size = longer, size + 1
    return latest
