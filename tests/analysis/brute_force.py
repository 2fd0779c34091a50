"""The definitions, applied to every subset. Points are pairs of whole numbers or Fractions."""

from fractions import Fraction
from itertools import combinations

from mblab.verify.geometry import point


def exact(points):
    return [point(Fraction(x), Fraction(y)) for x, y in points]


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def in_general_position(points):
    distinct = len(set(points)) == len(points)
    return distinct and all(turn(*triple) for triple in combinations(points, 3))


def random_position(rng, n, size=40):
    points = []
    while len(points) < n:
        p = (rng.randint(-size, size), rng.randint(-size, size))
        if p not in points and all(turn(a, b, p) for a, b in combinations(points, 2)):
            points.append(p)
    return points


def projected(points):
    """The same order type, with unrelated denominators."""
    return [(Fraction(x, 500 + x + 2 * y), Fraction(y, 500 + x + 2 * y)) for x, y in points]


def is_hole(points, vertices):
    """No triangle of the vertices holds a point: that is both convexity and emptiness."""
    for a, b, c in combinations([points[v] for v in vertices], 3):
        for p in points:
            turns = turn(a, b, p), turn(b, c, p), turn(c, a, p)
            if min(turns) > 0 or max(turns) < 0:
                return False
    return True


def holes(points, usable, k):
    candidates = [i for i in range(len(points)) if usable[i]]
    return (list(subset) for subset in combinations(candidates, k) if is_hole(points, subset))


def in_region(p, strip, direction):
    """Whether p is in conv(strip) + half-line: looking back from p meets a vertex or a chord."""
    behind = (p[0] - direction[0], p[1] - direction[1])
    for a in strip:
        along = (p[0] - a[0]) * direction[0] + (p[1] - a[1]) * direction[1]
        if turn(p, behind, a) == 0 and along >= 0:
            return True
    for a, b in combinations(strip, 2):
        if turn(p, behind, a) * turn(p, behind, b) < 0:
            if turn(a, b, p) * (turn(a, b, p) - turn(a, b, behind)) >= 0:
                return True
    return False


def are_parallel_strips(points, direction, strips):
    tiny = Fraction(1, 10**6)
    steps = [(tiny, 0), (-tiny, 0), (0, tiny), (0, -tiny)]
    shapes = [[points[v] for v in strip] for strip in strips]
    for shape in shapes:
        for x, y in shape:
            if all(in_region((x + dx, y + dy), shape, direction) for dx, dy in steps):
                return False  # a vertex in the interior
        if any(in_region(p, shape, direction) for p in points if p not in shape):
            return False
    # Two such regions meet exactly if one holds the far end of a half-line from the other.
    far = [[(x + 10**6 * direction[0], y + 10**6 * direction[1]) for x, y in s] for s in shapes]
    pairs = [(i, j) for i in range(len(shapes)) for j in range(len(shapes)) if i != j]
    return not any(in_region(p, shapes[j], direction) for i, j in pairs for p in far[i])


def are_apex_strips(points, apex, strips):
    centre = points[apex]
    if any(apex in strip for strip in strips) or len(set(map(tuple, strips))) < len(strips):
        return False
    pairs = [pair for strip in strips for pair in combinations(strip, 2)]
    if len({turn(centre, points[a], points[b]) > 0 for a, b in pairs}) > 1:
        return False
    if not all(is_hole(points, [apex, *strip]) for strip in strips):
        return False

    def covers(strip, p):
        first, last = points[strip[0]], points[strip[-1]]
        sense = turn(centre, first, last)
        return turn(centre, first, p) * sense > 0 and turn(centre, p, last) * sense > 0

    # If two open ranges of angles meet, they share the direction halfway between two points.
    probes = [[Fraction(u + v, 2) for u, v in zip(a, b)] for a, b in combinations(points, 2)]
    return all(sum(covers(strip, p) for strip in strips) < 2 for p in probes)
