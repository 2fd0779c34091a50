"""General position: no point twice, and no three points on a line.

Arithmetic modulo a number can prove that a determinant is not zero, and that is all it is used
for here. Whatever it leaves open is settled in whole numbers.
"""

from collections.abc import Iterable, Sequence
from math import gcd

from .geometry import Point, vector

PARABOLA_PRIME = 33554393
PLAIN_WORK = 5_000_000  # bits that `collinear_with` can read in the time that NumPy takes to load


def find_degeneracy(points: Sequence[Point]) -> tuple[int, ...] | None:
    """The indices of two equal points or of three collinear ones, if there are any."""
    first: dict[Point, int] = {}
    for i, p in enumerate(points):
        if first.setdefault(p, i) != i:
            return first[p], i

    on, off = _split_by_parabola(points)
    if not off:
        return None
    # A collinear triple has a point off the parabola. Look from the last one, in this order.
    order = on + off
    ordered = [points[i] for i in order]
    earlier: Iterable[Sequence[int]] = map(range, range(len(on), len(order)))
    if len(off) * sum(c.bit_length() for p in points for c in p) > PLAIN_WORK:
        from . import residues  # Only large games need NumPy.

        earlier = residues.suspects(ordered, len(on))
    for n, places in enumerate(earlier, len(on)):
        suspects = [order[i] for i in places]
        if pair := collinear_with(ordered[n], [points[i] for i in suspects]):
            return tuple(sorted([suspects[pair[0]], suspects[pair[1]], order[n]]))
    return None


def collinear_with(p: Point, others: Sequence[Point]) -> tuple[int, int] | None:
    """The indices of two of `others` that lie on one line with p. None of them may equal p."""
    first: dict[tuple[int, int], int] = {}
    for i, q in enumerate(others):
        dx, dy = vector(p, q)
        divisor = gcd(dx, dy) if (dx, dy) > (0, 0) else -gcd(dx, dy)
        j = first.setdefault((dx // divisor, dy // divisor), i)
        if j != i:
            return j, i
    return None


def _split_by_parabola(points: Sequence[Point]) -> tuple[list[int], list[int]]:
    """Indices of points with y ≡ x² and distinct x modulo the prime, and of all the others.

    Three points of the first kind have a Vandermonde determinant that is not zero modulo the
    prime, so they are not collinear.
    """
    on, off, taken = [], [], set()
    for i, (x, y, w) in enumerate(points):
        if w % PARABOLA_PRIME:
            inverse = pow(w, -1, PARABOLA_PRIME)
            x, y = x * inverse % PARABOLA_PRIME, y * inverse % PARABOLA_PRIME
            if x * x % PARABOLA_PRIME == y and x not in taken:
                taken.add(x)
                on.append(i)
                continue
        off.append(i)
    return on, off
