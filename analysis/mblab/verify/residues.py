"""Slopes modulo primes, which rule out nearly all lines through three points.

Two points that are in line with a third have the same slope from it, modulo any prime. So a point
that shares its slope with no other, modulo some prime, is cleared.
"""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from .geometry import Point

Integers = NDArray[np.int64]


def suspects(points: Sequence[Point], first: int) -> Iterator[list[int]]:
    """For each point from `first` on, the earlier ones that may be in line with it and another."""
    planes = [_Plane(points, prime) for prime in _primes_for(points)]
    for centre in range(first, len(points)):
        left = np.arange(centre)
        for plane in planes:
            left = plane.sharing_a_slope(centre, left)
        yield left.tolist()


def _primes_for(points: Sequence[Point]) -> list[int]:
    """Three primes that divide no denominator, and are so large that most slopes differ."""
    primes = (n for n in count(6 * len(points) + 2) if all(n % d for d in range(2, isqrt(n) + 1)))
    return list(islice((prime for prime in primes if all(p.w % prime for p in points)), 3))


class _Plane:
    """The points modulo a prime."""

    def __init__(self, points: Sequence[Point], prime: int) -> None:
        inverse = [0, 1]
        for n in range(2, prime):  # Since prime = q·n + r, the inverse of n is −q/r.
            inverse.append(-(prime // n) * inverse[prime % n] % prime)
        self.prime, self.inverse = prime, np.array(inverse, np.int64)
        self.x = np.array([x * inverse[w % prime] % prime for x, _, w in points], np.int64)
        self.y = np.array([y * inverse[w % prime] % prime for _, y, w in points], np.int64)

    def sharing_a_slope(self, centre: int, others: Integers) -> Integers:
        dx, dy = self.x[others] - self.x[centre], self.y[others] - self.y[centre]
        vertical = (dx == 0).nonzero()[0]
        if not dy[vertical].all():
            return others  # A point that falls on the centre is in line with every other.
        slopes = dy * self.inverse[dx] % self.prime  # A negative index counts from the prime.
        slopes[vertical] = self.prime
        return others.compress(np.bincount(slopes)[slopes] > 1)
