"""`mblab verify` on strips round an apex, and on a hole claimed after building them."""

from collections import Counter
from math import atan2
from random import Random

import brute_force as brute
import pytest
from transcripts import RULES, apex_strips, edit, failures, levels, moves

from mblab.errors import InputError
from mblab.verify.apex_strips import apex_strips_fault
from mblab.verify.transcript import read_transcript

# Move 0 is the apex. Maker's other points are an arc round it, and Breaker's lie beyond the arc.
ARC = [(0, 0), (50, 1), (20, 2), (41, 30), (17, 11), (3, 60), (10, 18), (-31, 43), (1, 21)]
ARC += [(-70, 9), (-12, 16), (33, 71)]
FAN = edit(
    RULES,
    k=3,
    t=2,
    until="claim",
    moves=moves("MB" * 6, ARC),
    outcome="maker",
    rounds=6,
    witness=apex_strips(0, [2, 4, 6], [6, 8, 10]),
)
CLAIMED = edit(
    FAN,
    k=4,
    t=1,
    ending="claim",
    moves=FAN["moves"][:-1],
    witness={"hole": [0, 6, 8, 10]},
    apex=0,
    levels=[{"level": 2, "round": 4, "strips": 3}],
)


def showing(*lists, apex=0, **fields):
    return edit(FAN, k=len(lists[0]), t=len(lists), witness=apex_strips(apex, *lists), **fields)


def with_last_move(x, y):
    return edit(FAN, moves=moves("MB" * 6, [*ARC[:-1], (x, y)]))


@pytest.mark.parametrize(
    "game",
    [
        edit(FAN, apex=0, levels=levels((2, 3), (3, 6))),
        edit(FAN, game="bichromatic"),
        showing([10, 8, 6], [6, 4, 2]),
        showing([8, 10], [2, 4]),
        showing([2, 4, 6, 8, 10]),
        showing([2], [3], [11]),
        with_last_move(-5, -7),
        CLAIMED,  # although moves 0, 2, 4 and 6 were a 4-hole long before
        edit(CLAIMED, witness={"hole": [4, 6, 8, 10]}),
    ],
)
def test_true_witness(game):
    assert failures(game) == set()


@pytest.mark.parametrize(
    "check, game",
    [
        ("witness", showing([2, 4, 6], [10, 8, 6])),
        ("witness", showing([2, 4, 6], [4, 6, 8])),
        ("witness", showing([2, 6, 4])),
        ("witness", showing([2, 4, 6], [6, 8])),
        ("witness", showing([2], [2])),
        ("witness", showing([2], [0])),
        ("witness", showing([2, 4], apex=12)),
        ("witness", showing([2], apex=1, game="bichromatic")),
        ("witness", showing([1], game="bichromatic")),
        ("witness", with_last_move(2, 9)),
        ("witness", edit(FAN, t=3)),
        ("witness", edit(FAN, moves=FAN["moves"][:-1])),
        ("witness", edit(CLAIMED, moves=FAN["moves"])),
        ("witness", edit(CLAIMED, t=2)),
        ("apex", edit(FAN, apex=2)),
        ("apex", edit(CLAIMED, apex=11)),
        ("apex", edit(CLAIMED, apex=1, game="bichromatic")),
    ],
)
def test_false_witness(check, game):
    assert failures(game) == {check}


def test_strips_do_not_win_a_game_to_the_first_hole():
    assert "witness" in failures(edit(FAN, until="first-hole"))


@pytest.mark.parametrize(
    "game, cause",
    [
        (edit(FAN, witness={"strips": [[2]]}), 'either "direction" or "apex"'),
        (edit(FAN, witness={**FAN["witness"], "direction": ["0", "1"]}), "either"),
        (showing([2], apex="0"), "witness.apex must be"),
        (edit(FAN, apex=-1), "apex must be"),
    ],
)
def test_unreadable_apex(game, cause):
    with pytest.raises(InputError, match=cause):
        read_transcript(game)


def test_a_strip_may_not_wind_round_the_apex():
    spiral = [(0, 0), (10, 0), (-4, 9), (-5, -9), (9, -1), (4, 6)]
    assert "half a turn" in apex_strips_fault(brute.exact(spiral), 0, [[1, 2, 3, 4, 5]])


def test_against_brute_force():
    """Mostly runs of angular neighbours, which start anywhere and may go all the way round."""
    rng, seen = Random(6), Counter()
    for _ in range(1200):
        k, t = rng.choice([(1, 2), (2, 1), (2, 2), (2, 4), (3, 1), (3, 2), (4, 1)])
        points = brute.random_position(rng, rng.randint(k + 1, 8), size=6)
        (x, y), n = points[0], len(points) - 1
        ring = sorted(range(1, n + 1), key=lambda i: atan2(points[i][1] - y, points[i][0] - x))
        place, sense, lists = rng.randrange(n), rng.choice([1, -1]), []
        for _ in range(t):
            strip = []
            for _ in range(k):
                strip.append(ring[place % n])
                place += sense * rng.choice([1, 1, 1, 1, 2])
            place -= sense * rng.choice([0, 1, 1, 1, 2])
            lists.append(rng.sample(strip, k) if rng.random() < 0.1 else strip)
        if any(len(set(strip)) < k for strip in lists):
            continue
        rng.shuffle(lists)
        expected = brute.are_apex_strips(points, 0, lists)
        for placed in (points, brute.projected(points)):
            assert (apex_strips_fault(brute.exact(placed), 0, lists) is None) == expected
        seen[k, t, expected] += 1
    assert len(seen) == 14
