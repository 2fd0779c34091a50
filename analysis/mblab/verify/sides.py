"""Which points lie left of the line through two vertices, as one bit for each point.

This is all the arithmetic that following Maker's holes needs. With long coordinates it is what
costs, so each direction is computed only as finely as it takes to tell it from a vertex's.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from .geometry import Point, vector

FIRST_PRECISION = 60  # bits


def left_masks(points: Sequence[Point], vertices: Sequence[int]) -> dict[int, dict[int, int]]:
    """Bit i of result[a][b] says that point i is left of a → b. Needs general position."""
    usable = set(vertices)
    return {apex: _sweep(points, usable, apex) for apex in vertices}


def _sweep(points: Sequence[Point], vertices: set[int], apex: int) -> dict[int, int]:
    """Turn a line about the apex through half a turn. Each point that it passes changes sides."""
    rays, above = {}, 0
    for i, p in enumerate(points):
        if i != apex:
            dx, dy = vector(points[apex], p)
            if (dy, dx) > (0, 0):
                above |= 1 << i
            else:
                dx = -dx
            # This fraction grows with the line's angle, from -1 to 1.
            rays[i] = -dx, abs(dx) + abs(dy)

    others = (1 << len(points)) - 1 - (1 << apex)
    left, masks = above, {}
    for i in _in_order(list(rays), rays, vertices, FIRST_PRECISION):
        left ^= 1 << i
        if i in vertices:
            masks[i] = left if above >> i & 1 else others ^ left
    return masks


def _in_order(
    group: list[int], rays: dict[int, tuple[int, int]], vertices: set[int], precision: int
) -> Iterator[int]:
    """The group by angle, except that points with no vertex between them may come in any order."""
    ties = defaultdict(list)
    for i in group:
        numerator, denominator = rays[i]
        ties[(numerator << precision) // denominator].append(i)
    for _, tied in sorted(ties.items()):
        if len(tied) == 1 or vertices.isdisjoint(tied):
            yield from tied
        else:
            yield from _in_order(tied, rays, vertices, 4 * precision)
