"""`mblab verify` on surviving holes, the one-round game and games that a limit stopped."""

from fractions import Fraction
from random import Random

import brute_force as brute
import pytest
from transcripts import RULES, SQUARE, edit, failures, levels, move, moves

from mblab.verify.holes import HoleSearch, largest_hole, largest_hole_at
from mblab.verify.slopes import slope_ranks


@pytest.fixture(params=["plain", "sieved"])
def either_search(request, monkeypatch):
    if request.param == "sieved":
        monkeypatch.setattr("mblab.verify.holes.PLAIN_POINTS", 0)
        monkeypatch.setattr("mblab.verify.holes.SIEVE_AHEAD", 0)


def survivors(*pairs):
    return [{"round": round, "hole": hole} for round, hole in pairs]


def brute_largest(points, letters):
    usable = [letter == "M" for letter in letters]
    sizes = range(3, sum(usable) + 1)
    return max((k for k in sizes if any(brute.holes(points, usable, k))), default=0)


def test_slopes_in_tight_clusters():
    rng = Random(1)
    points = [(0, 0), (0, 5), (7, 0)]  # with a vertical and a horizontal line
    while len(points) < 14:
        (x, y), scale = rng.choice(points), Fraction(1, 3 ** rng.choice([0, 50, 700]))
        points.append((x + scale * rng.getrandbits(20), y - scale * rng.getrandbits(20)))
    assert brute.in_general_position(points)
    check_slopes(points, [0, 1, 2, 5, 8, 11, 13])


@pytest.mark.parametrize("bits", [50, 51, 52, 53, 62])
def test_slopes_that_floats_cannot_tell_apart(bits):
    n = 2**bits
    check_slopes([(0, 0), (n - 1, n - 2), (n - 2, n - 3), (4 - n, 5 - n), (1, 3)], range(5))


def check_slopes(points, vertices):
    ranks = slope_ranks(brute.exact(points), [i in vertices for i in range(len(points))])
    for row, a in zip(ranks, vertices, strict=True):
        rays = [(x - points[a][0], y - points[a][1]) for x, y in points]
        slopes = [Fraction(dy) / dx if dx else float("inf") for dx, dy in rays]
        slopes[a] = -float("inf")
        for b in vertices:
            assert [rank < row[b] for rank in row] == [slope < slopes[b] for slope in slopes]


@pytest.mark.parametrize("share_usable", [1, 0.6])
def test_the_sieve_changes_no_answer_in_a_large_game(share_usable):
    rng = Random(4)
    points = brute.exact((rng.getrandbits(40), rng.getrandbits(40)) for _ in range(130))
    usable = [rng.random() < share_usable for _ in points]
    search, sizes = HoleSearch(points, usable), set()
    for apex in range(len(points)):
        count = rng.randint(apex + 1, len(points))
        vertices = [usable[i] and i <= apex for i in range(count)]
        size = len(largest_hole_at(points[:count], vertices, apex))
        assert len(search.largest(apex, count, size - rng.randint(0, 1))) == size
        assert search.largest(apex, count, size + 1) == []
        sizes.add(size)
    assert max(sizes) >= 8


def test_largest_hole_of_a_position(either_search):
    rng, seen = Random(2), set()
    for _ in range(100):
        points, letters = brute.random_position(rng, 8, size=5), rng.choices("MMMB", k=8)
        expected = brute_largest(points, letters)
        assert largest_hole(brute.exact(points), [c == "M" for c in letters]) == expected
        seen.add(expected)
    assert seen >= {0, 3, 4, 5}


@pytest.mark.parametrize(
    "bias, given, turns",
    [
        ("1:1", "", ["MB"] * 7),
        ("1:1/2", "", ["MB", "M"] * 4),
        ("1:2", "MMBMMM", ["MBB"] * 3),
        ("1:0", "B", ["M"] * 8),
    ],
)
def test_surviving_holes_of_random_games(bias, given, turns, either_search):
    rng, letters, seen = Random(3), given + "".join(turns), set()
    for _ in range(12):
        points = brute.random_position(rng, len(letters))
        n, changes, size = len(given), [], 0
        first = {level: 0 for level in range(3, brute_largest(points[:n], letters[:n]) + 1)}
        for r, turn in enumerate(turns, 1):
            for level in range(3, brute_largest(points[: n + 1], letters[: n + 1]) + 1):
                first.setdefault(level, r)
            n += len(turn)
            if size != (size := brute_largest(points[:n], letters[:n])):
                changes.append((r, size))
        most = max((hole for _, hole in changes), default=0)
        game = edit(RULES, game="bichromatic", k=20, bias=bias, until="first-hole")
        game |= dict(
            start=len(given), moves=moves(letters, brute.projected(points)), rounds=len(turns)
        )
        game |= dict(outcome="unfinished", reason="max_rounds", levels=levels(*first.items()))
        game |= dict(surviving_hole=most, hole_bound=most, survivors=survivors(*changes))
        assert failures(game) == set()
        assert failures(edit(game, surviving_hole=most + 1)) == {"surviving_hole"}
        seen.add(tuple(changes))
    assert len(seen) > 3


# Maker's triangle stands after round 3, and Breaker's last point misses it.
TRIANGLE = [(0, 0), (20, 1), (8, 0), (21, 5), (0, 8), (1000, 3)]
HELD = edit(
    RULES,
    game="bichromatic",
    k=4,
    until="first-hole",
    moves=moves("MBMBMB", TRIANGLE),
    outcome="unfinished",
    reason="max_rounds",
    rounds=3,
    max_bits=10,
    surviving_hole=3,
    survivors=survivors((3, 3)),
)
TOO_LONG = edit(HELD, reason="max_bits", max_bits=9, surviving_hole=0, survivors=[])
WON = edit(
    HELD,
    moves=moves("MBMBMBM", [*TRIANGLE, (6, 7)]),
    outcome="maker",
    reason=None,
    rounds=4,
    witness={"hole": [0, 2, 4, 6]},
)
ONE_ROUND = edit(
    RULES,
    game="one-round",
    k=3,
    n=4,
    bias="1:5/8",
    until="first-hole",
    moves=moves("MMMMB", [*SQUARE, (1, 3)]),
    outcome="maker",
    rounds=1,
    witness={"hole": [0, 1, 2]},
    ended_by="breaker",
    largest_hole=3,
    surviving_hole=3,
    levels=[],
    survivors=survivors((1, 3)),
)
BLOCKED = edit(
    ONE_ROUND,
    moves=moves("MMMMBB", [*SQUARE, (1, 3), (7, 4)]),
    outcome="breaker",
    witness=None,
    largest_hole=0,
    surviving_hole=0,
    hole_bound=0,
    survivors=[],
)
UNOPPOSED = edit(BLOCKED, k=5, moves=moves("MMMM", SQUARE), start=4, ended_by=None, hole_bound=None)
UNOPPOSED |= dict(largest_hole=4, surviving_hole=4, survivors=survivors((1, 4)))
FORFEIT = edit(BLOCKED, moves=ONE_ROUND["moves"], outcome="breaker-forfeit")
FORFEIT |= dict(rejected=move("B", 4, 4))

HONEST = {
    "held": HELD,
    "the winning hole is no survivor": WON,
    "Breaker's point is too long": TOO_LONG,
    "Maker's point is too long": edit(
        TOO_LONG, moves=moves("MBM", [(0, 0), (1, 0), (0, 512)]), rounds=2
    ),
    "too many points": edit(TOO_LONG, moves=HELD["moves"][:5], reason="max_points"),
    "Maker wins one round": ONE_ROUND,
    "Breaker wins one round": BLOCKED,
    "Breaker stops early": edit(BLOCKED, bias="1:2"),
    "Maker's points are given": edit(BLOCKED, start=3),
    "nobody moves": UNOPPOSED,
    "a forfeit in the one round": FORFEIT,
}

TAMPERED = [
    ("surviving_hole", edit(WON, surviving_hole=4)),
    ("surviving_hole", edit(TOO_LONG, surviving_hole=3)),
    ("survivors", edit(HELD, survivors=survivors((2, 3)))),
    ("survivors", edit(HELD, survivors=[])),
    ("hole_bound", edit(HELD, hole_bound=2, surviving_hole=None)),
    ("max_bits", edit(TOO_LONG, max_bits=10)),
    ("max_bits", edit(TOO_LONG, max_bits=4)),
    ("max_bits", edit(HELD, max_bits=9)),
    ("max_bits", edit(WON, max_bits=9)),
    ("outcome", edit(TOO_LONG, outcome="maker-forfeit")),
    ("outcome", edit(UNOPPOSED, n=5)),
    ("outcome", edit(BLOCKED, outcome="unfinished", reason="max_rounds")),
    ("outcome", edit(FORFEIT, bias="1:1/4")),
    ("turn order", edit(BLOCKED, bias="1:0.49")),
    ("turn order", edit(BLOCKED, n=3, bias="1:1")),
    ("turn order", edit(BLOCKED, n=5, start=5)),
    ("rounds", edit(UNOPPOSED, rounds=0)),
    ("no hole", edit(ONE_ROUND, outcome="breaker", witness=None)),
    ("witness", edit(ONE_ROUND, witness={"hole": [0, 2, 3]})),
    ("witness", edit(ONE_ROUND, witness={"hole": [0, 3, 4]})),
    ("largest_hole", edit(ONE_ROUND, largest_hole=4)),
    ("hole_bound", edit(ONE_ROUND, hole_bound=0)),
    ("levels", edit(ONE_ROUND, levels=levels((3, 1)))),
    ("ended_by", edit(UNOPPOSED, ended_by="maker")),
]


@pytest.mark.parametrize("name", HONEST)
def test_honest_transcript(name, either_search):
    assert failures(HONEST[name]) == set()


@pytest.mark.parametrize("check, game", TAMPERED)
def test_tampered_transcript(check, game, either_search):
    assert check in failures(game)
