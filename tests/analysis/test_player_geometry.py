"""The geometry that mblab.player offers, against the definitions."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path
from random import Random

import brute_force as brute
import pytest

from mblab.player import Board, Plan, Strips
from mblab.player.messages import read_plan


def board_of(points, two_colours=False):
    board = Board(two_colours=two_colours)
    for i, p in enumerate(points):
        board.add(p, "breaker" if i % 4 == 3 else "maker")
        list(board.holes(3))  # so that what it remembers has to keep up
    return board


@pytest.mark.parametrize("two_colours", [False, True])
def test_holes_are_those_of_the_definition_and_counterclockwise(two_colours):
    for seed, k in product(range(4), (3, 4, 5)):
        points = brute.random_position(Random(seed), 10)
        usable = [not two_colours or i % 4 != 3 for i in range(10)]
        expected = list(brute.holes(points, usable, k))
        *before, last = brute.projected(points)
        board = board_of(before, two_colours)
        assert sorted(map(sorted, board.holes_with(last, k))) == [h for h in expected if 9 in h]
        board.add(last)
        holes = list(board.holes(k))
        assert sorted(map(sorted, holes)) == expected
        assert all(brute.turn(*t) > 0 for h in holes for t in combinations(board.polygon(h), 3))


def test_legality_on_a_grid_full_of_lines():
    points = [(0, 0), (1, 1), (2, 4), (-1, 1), (2, -1)]
    for count in (1, 4, 5):  # The first four are on the parabola.
        board = board_of(points[:count])
        for p in product([Fraction(i, 2) for i in range(-6, 10)], repeat=2):
            assert board.is_legal(p) == brute.in_general_position([*points[:count], p])


@pytest.mark.parametrize("radius", [1000, 1, Fraction(1, 3), Fraction(1, 2**3000)])
def test_near_is_near_and_legal_even_where_the_target_is_not(radius):
    board = board_of([(0, 0), (1, 1), (Fraction(-1, 3), 5)])
    for x, y in board.points[:3] * 3:
        p = board.near((x, y), radius)
        assert (p.x - x) ** 2 + (p.y - y) ** 2 < radius**2
        board.add(p)
    assert brute.in_general_position(board.points)


@pytest.mark.parametrize("points", [[(0, 0), (1, 0), (0, 1), (1, 1)], 3, 5, 6])
def test_there_is_one_cell_for_each_region_between_the_lines(points):
    if isinstance(points, int):
        points = brute.projected(brute.random_position(Random(points), points, size=5))
    lines = list(combinations(points, 2))
    # Euler's formula: a crossing of m lines adds m - 1 regions.
    crossings = Counter()
    for i, (a, b) in enumerate(lines):
        on_this_line = set()
        for c, d in lines[:i]:
            if (u := brute.turn(c, d, a)) != (v := brute.turn(c, d, b)):
                on_this_line.add(Fraction(u) / (u - v))
        crossings[i] = len(on_this_line)
    board = board_of(points)
    inner = [board.inside(cell) for cell in board.cells()]
    assert all(brute.turn(a, b, p) for a, b in lines for p in inner)
    patterns = {tuple(brute.turn(a, b, p) > 0 for a, b in lines) for p in inner}
    assert len(inner) == len(patterns) == 1 + len(lines) + crossings.total()


def test_cells_within_a_polygon_and_a_point_inside_a_sliver():
    square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    board = board_of(square)
    assert len(board.cells(within=square)) == 4
    a, b, c = (0, 0), (1, 1), (1, 1 + Fraction(1, 2**500))
    p = board.inside([c, b, a])
    assert brute.turn(a, b, p) > 0 and brute.turn(b, c, p) > 0 and brute.turn(c, a, p) > 0
    with pytest.raises(ValueError, match="convex"):
        board.inside([a, b, (2, 2)])


def test_strips_are_those_of_the_definition():
    points = sorted(brute.random_position(Random(5), 8, size=6))
    board, answers = board_of(points), Counter()
    for strip in (s for k in (1, 2, 3) for s in combinations(range(8), k)):
        if len({points[i][0] for i in strip}) == len(strip):
            assert board.is_strip(strip) == brute.are_parallel_strips(points, (0, -1), [strip])
            answers[len(strip), board.is_strip(strip)] += 1
    assert len(answers) == 6


def test_a_plan_reads_as_it_is_written():
    for plan in (
        Plan(Strips([[0, 2], [5, 1]], Fraction(-1, 8)), 2, [(Fraction(1, 3), 2)]),
        Plan(Strips([[3], [4]], apex=0, first=1), 1, gaps=[1, 2]),
    ):
        assert read_plan(plan.line().split()[1:]) == plan


def test_the_module_needs_only_the_standard_library():
    code = "import mblab.player, sys; print(*{name.split('.')[0] for name in sys.modules})"
    analysis = Path(__file__).resolve().parents[2] / "analysis"
    modules = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=analysis, text=True)
    assert set(modules.split()) - sys.stdlib_module_names == {"__main__", "mblab"}
