"""The verifier's geometry against brute force, on seeded random positions."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import factorial
from random import Random

import brute_force as brute
import pytest
from brute_force import exact, projected, random_position

from mblab.verify.general_position import PARABOLA_PRIME, find_degeneracy
from mblab.verify.holes import hole_fault, largest_hole_at
from mblab.verify.sieve import Sieve
from mblab.verify.strips import strips_fault

# The primes that the slopes of up to eight points are taken modulo all divide this.
SLOPE_PRIMES = factorial(61)


def on_grid(rng):
    return Fraction(rng.randint(-6, 6), rng.randint(1, 2)), rng.randint(-4, 4)


def near_parabola(rng):
    """Mostly on the parabola modulo its prime, with residues that repeat."""
    x = rng.randint(-3, 3)
    lift = PARABOLA_PRIME * rng.choice([0, 0, 0, 1])
    return x + lift * rng.randint(0, 1), x * x + lift * rng.randint(-1, 1) + rng.choice([0, 0, 1])


def alike_modulo_the_primes(rng):
    return tuple(c * PARABOLA_PRIME * SLOPE_PRIMES for c in on_grid(rng))


def divided_by_the_primes(rng):
    return tuple(Fraction(c) / (PARABOLA_PRIME * SLOPE_PRIMES) for c in on_grid(rng))


@pytest.mark.parametrize(
    "draw", [on_grid, near_parabola, alike_modulo_the_primes, divided_by_the_primes]
)
@pytest.mark.parametrize("plain_work", [-1, 10**9])
def test_general_position(draw, plain_work, monkeypatch):
    monkeypatch.setattr("mblab.verify.general_position.PLAIN_WORK", plain_work)
    rng, seen = Random(1), set()
    for _ in range(400):
        points = [draw(rng) for _ in range(rng.randint(0, 8))]
        found = find_degeneracy(exact(points)) or ()
        assert (not found) == brute.in_general_position(points)
        if found:
            assert len(set(found)) == len(found)
            assert not brute.in_general_position([points[i] for i in found])
        seen.add(len(found))
    assert seen == {0, 2, 3}


def test_three_points_of_the_parabola_with_one_residue_can_be_collinear():
    points = [(2 + i * PARABOLA_PRIME, 4) for i in range(3)]
    assert find_degeneracy(exact(points)) == (0, 1, 2)


def test_one_collinear_triple_among_many_long_coordinates():
    rng = Random(2)
    points = [(Fraction(rng.getrandbits(300), 3**i), rng.getrandbits(300)) for i in range(200)]
    assert find_degeneracy(exact(points)) is None
    x, y = (Fraction(2 * a + b, 3) for a, b in zip(points[7], points[150]))
    assert find_degeneracy(exact([(x, y + Fraction(1, 2**900)), *points])) is None
    assert find_degeneracy(exact([(x, y), *points])) == (0, 8, 151)


@pytest.mark.parametrize("share_usable", [1, 0.75])
def test_largest_hole_at_every_point(share_usable):
    rng, seen = Random(3), set()
    for _ in range(120):
        points = random_position(rng, rng.randint(1, 10))
        usable = [rng.random() < share_usable for _ in points]
        holes = [h for k in range(3, len(points) + 1) for h in brute.holes(points, usable, k)]
        for apex in range(len(points)):
            expected = max((len(hole) for hole in holes if apex in hole), default=0)
            hole = largest_hole_at(exact(projected(points)), usable, apex)
            assert len(hole) == expected and (not hole or sorted(hole) in holes and apex in hole)
            seen.add(expected)
    assert seen >= {0, 3, 4, 5, 6}


@pytest.mark.parametrize("share_usable", [1, 0.75])
def test_the_sieve_keeps_every_large_hole(share_usable):
    """The smaller grid has many vertical lines."""
    rng, dropped, sizes = Random(6), 0, set()
    for trial in range(20):
        points = random_position(rng, 10, size=rng.choice([5, 40]))
        usable = [rng.random() < share_usable for _ in points]
        holes = [h for k in range(3, 9) for h in brute.holes(points, usable, k)]
        sieve = Sieve(exact(projected(points) if trial % 2 else points), usable)
        for apex in filter(usable.__getitem__, range(10)):
            for least in range(3, 8):
                needed = [set(h) for h in holes if h[-1] == apex and len(h) >= least]
                groups = list(sieve.groups(apex, 10, least))
                assert groups == sorted(groups, key=lambda group: -group[0])
                for hole in needed:
                    assert any(len(hole) <= bound and hole <= set(g) for bound, g in groups)
                dropped += not groups and apex > least
                sizes |= {least} if needed else set()
    assert dropped > 50 and sizes >= {3, 4, 5, 6}


def test_a_hole_spans_less_than_half_a_turn_at_its_vertex():
    ring = [(x, x * x) for x in range(-6, 7)]
    inner = (Fraction(1, 7), Fraction(52, 3))
    points = exact([*ring, inner])
    widest = max(1 + sum(brute.turn(inner, a, b) > 0 for b in ring) for a in ring)
    assert len(largest_hole_at(points, [True] * 14, 13)) == widest + 1 < 13


def test_horton_sets_have_no_seven_hole():
    points = [(0, 0)]
    for level in range(6):
        points = [(2 * x + odd, y + odd * 9 ** (2**level)) for x, y in points for odd in (0, 1)]
    points = exact(points)
    assert find_degeneracy(points) is None
    assert max(len(largest_hole_at(points, [True] * 64, apex)) for apex in range(64)) == 6


def test_hole_witness_in_any_order():
    rng, seen = Random(4), Counter()
    for _ in range(25):
        points = random_position(rng, 7)
        for k in (3, 4, 5, 6):
            for subset in combinations(range(7), k):
                expected = brute.is_hole(points, subset)
                assert (hole_fault(exact(points), rng.sample(subset, k)) is None) == expected
                seen[k, expected] += 1
    assert len(seen) == 8


def test_strips_in_any_direction():
    """The grid is small, so points often lie straight behind each other."""
    rng, seen = Random(5), Counter()
    for _ in range(2500):
        k, t = rng.choice([(1, 1), (1, 3), (2, 1), (2, 2), (3, 1), (3, 2), (4, 1)])
        points = random_position(rng, k * t + rng.randint(0, 2), size=4)
        dx, dy = direction = rng.choice([(0, -1), (0, 2), (1, 0), (-1, 1), (2, 1), (-3, -2)])
        chosen = rng.sample(range(len(points)), k * t)
        if rng.random() < 0.8:
            chosen.sort(key=lambda i: points[i][0] * dy - points[i][1] * dx)
        strips = [rng.sample(chosen[i * k : (i + 1) * k], k) for i in rng.sample(range(t), t)]
        expected = brute.are_parallel_strips(points, direction, strips)
        *shrunk, towards = exact((Fraction(x, 6), Fraction(y, 6)) for x, y in [*points, direction])
        assert (strips_fault(shrunk, towards, strips) is None) == expected
        seen[k, t, expected] += 1
    assert len(seen) == 14
