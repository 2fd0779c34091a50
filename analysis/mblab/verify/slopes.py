"""The exact order of the lines through a vertex and each other point, by slope.

This is all the arithmetic that the sieve for holes needs. A correctly rounded quotient can tie with
another but never passes it, so floats give a first order, and whole numbers settle their ties.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .geometry import Point

FIRST_PRECISION = 240  # bits


def slope_ranks(points: Sequence[Point], usable: Sequence[bool]) -> NDArray[np.integer[Any]]:
    """Row r is for the r-th usable point. Its entry i is the rank of the line to point i.

    A vertical line is the steepest, and the point's own rank is 0. Points that are not usable may
    be out of order among themselves. The points must be in general position.
    """
    x, y, w = _columns(points)
    ranks = np.empty((sum(usable), len(points)), np.min_scalar_type(len(points)))
    for row, v in zip(ranks, np.flatnonzero(usable)):
        dx, dy = x * w[v] - x[v] * w, y * w[v] - y[v] * w
        # The fraction rise / length grows with the slope, from just over -1 up to 1.
        rise = np.where((dx > 0) | (dx == 0) & (dy > 0), dy, -dy)
        length = abs(dx) + abs(dy)
        rise[v], length[v] = -2, 1
        rounded = (rise / length).astype(float)
        order = np.argsort(rounded)
        bounds = np.flatnonzero(np.diff(rounded[order], prepend=-3, append=3))
        for tie in np.flatnonzero(np.diff(bounds) > 1):
            tied = order[bounds[tie] : bounds[tie + 1]]
            fractions = {i: (int(rise[i]), int(length[i])) for i in tied.tolist()}
            tied[:] = list(_in_order(list(fractions), fractions, usable, FIRST_PRECISION))
        row[order] = np.arange(len(points))
    return ranks


def _columns(points: Sequence[Point]) -> NDArray[np.generic]:
    """The points' x, y and w, in machine integers if floats can hold every `length` exactly."""
    scale = max(p.w for p in points)
    if all(scale % w == 0 and (abs(x) + abs(y)) * (scale // w) <= 2**52 for x, y, w in points):
        return np.array([(x * (scale // w), y * (scale // w), 1) for x, y, w in points], np.int64).T
    return np.array(points, object).T


def _in_order(
    group: list[int], fractions: dict[int, tuple[int, int]], usable: Sequence[bool], precision: int
) -> Iterator[int]:
    """With long coordinates this is what costs, so it divides only as finely as it must."""
    ties = defaultdict(list)
    for i in group:
        numerator, denominator = fractions[i]
        ties[(numerator << precision) // denominator].append(i)
    for _, tied in sorted(ties.items()):
        if len(tied) > 1 and any(usable[i] for i in tied):
            yield from _in_order(tied, fractions, usable, 4 * precision)
        else:
            yield from tied
