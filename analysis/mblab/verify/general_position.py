"""General position: no point twice, and no three points on a line.

Arithmetic modulo a number can prove that a determinant is not zero, and that is all it is used
for here. Whatever it leaves open is settled in whole numbers.
"""

from collections import Counter
from collections.abc import Sequence
from math import gcd

from .geometry import Point, vector

PARABOLA_PRIME = 33554393
SLOPE_PRIME = 2**30 - 35  # Python is fastest on numbers of up to 30 bits.
SHEAR = 628318531  # Arbitrary. It parts the x of points that lie straight below others.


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
    xs, ys, modulus = _residues([points[i] for i in order])
    for n in range(len(on), len(order)):
        suspects = [order[i] for i in _repeated_slopes(xs[n], ys[n], xs[:n], ys[:n], modulus)]
        if pair := collinear_with(points[order[n]], [points[i] for i in suspects]):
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


def _residues(points: Sequence[Point]) -> tuple[list[int], list[int], int]:
    """The sheared points modulo a number coprime to their denominators, and that number."""
    modulus = SLOPE_PRIME
    # A prime leaves the fewest cases open, but any such modulus is sound.
    while any(gcd(p.w, modulus) != 1 for p in points):
        modulus += 2
    inverses = [pow(p.w, -1, modulus) for p in points]
    xs = [(p.x + SHEAR * p.y) * inverse % modulus for p, inverse in zip(points, inverses)]
    ys = [p.y * inverse % modulus for p, inverse in zip(points, inverses)]
    return xs, ys, modulus


def _repeated_slopes(x0: int, y0: int, xs: list[int], ys: list[int], modulus: int) -> list[int]:
    """The points whose slope from (x0, y0) is another's too. Only they can be in line with it.

    Multiplied by the product of all the dx, a slope dy/dx becomes dy times every other dx. Equal
    slopes stay equal, and two running products give them all without a single inverse.
    """
    dxs = [x - x0 for x in xs]
    product = 1
    before = [1] + [product := product * dx % modulus for dx in dxs]
    before.pop()
    after = 1
    slopes = []
    for y, dx, product in zip(reversed(ys), reversed(dxs), reversed(before)):
        slopes.append((y - y0) * product * after % modulus)
        after = after * dx % modulus
    if len(set(slopes)) == len(slopes):
        return []
    counts = Counter(slopes)
    return [i for i, slope in enumerate(reversed(slopes)) if counts[slope] > 1]
