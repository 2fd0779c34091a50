"""Strips round an apex, among points in general position.

A strip lists its vertices in angular order round the apex, and together they are a hole. So it is
a fan of empty triangles at the apex, and strips may share an end but no open range of angles.
"""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction

from .geometry import Point, orientation, vector


def angle(apex: Point, p: Point) -> Fraction:
    """A number from 0 up to 4 that grows with p's angle round the apex, by 1 a quarter turn."""
    dx, dy = vector(apex, p)
    cosine = Fraction(dx, abs(dx) + abs(dy))
    return 1 - cosine if (dy, dx) > (0, 0) else 3 + cosine


def apex_strips_fault(
    points: Sequence[Point], apex: int, strips: Sequence[Sequence[int]]
) -> str | None:
    """Why these lists of indices are not strips round the apex; None if they are."""
    centre = points[apex]
    senses, first_with = set(), dict[tuple[int, ...], int]()
    # (angle of a, strip, a, b) for each triangle (apex, a, b), with a before b anticlockwise
    triangles = []
    for number, strip in enumerate(strips):
        if centre in (points[v] for v in strip):
            return f"strip {number} has the apex as a vertex"
        if (twin := first_with.setdefault(tuple(strip), number)) != number:
            return f"strips {twin} and {number} are the same"
        if len(strip) < 2:
            continue
        anticlockwise = orientation(centre, points[strip[0]], points[strip[1]]) > 0
        senses.add(anticlockwise)
        fan = strip if anticlockwise else strip[::-1]
        if fault := _shape_fault(centre, [points[v] for v in fan]):
            return f"strip {number} {fault}"
        triangles += [(angle(centre, points[a]), number, a, b) for a, b in zip(fan, fan[1:])]
    if len(senses) > 1:
        return "the strips do not all go the same way round the apex"
    if not triangles:
        return None

    triangles.sort()
    starts = [start for start, *_ in triangles]
    # Each triangle must end before the next begins. After the last comes the first, a turn later.
    for i, (start, number, _, b) in enumerate(triangles):
        following = starts[i + 1] if i + 1 < len(starts) else starts[0] + 4
        if start + (angle(centre, points[b]) - start) % 4 > following:
            other = triangles[(i + 1) % len(triangles)][1]
            return f"the angles of strips {number} and {other} overlap"

    for i, p in enumerate(points):
        if p != centre:
            # Before the first start, this gives -1: the last triangle may reach round to there.
            _, number, a, b = triangles[bisect_right(starts, angle(centre, p)) - 1]
            edges = (centre, points[a]), (points[a], points[b]), (points[b], centre)
            if all(orientation(u, v, p) > 0 for u, v in edges):
                return f"move {i} lies between strip {number} and the apex"
    return None


def _shape_fault(apex: Point, fan: Sequence[Point]) -> str | None:
    """Why the apex and then these points are not a convex polygon, anticlockwise."""
    if any(orientation(apex, a, b) <= 0 for a, b in zip(fan, fan[1:])):
        return "is not in angular order"
    if any(orientation(apex, fan[0], p) <= 0 for p in fan[1:]):
        return "spans half a turn or more"
    if any(orientation(a, b, c) <= 0 for a, b, c in zip(fan, fan[1:], fan[2:])):
        return "is not in convex position with the apex"
    return None
