"""`mblab verify` on honest transcripts, tampered ones and unreadable ones."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import brute_force as brute
import pytest
from transcripts import RULES, SQUARE, edit, failures, levels, move, moves, strips

import mblab
from mblab.__main__ import main

HOLE = edit(
    RULES,
    k=4,
    until="first-hole",
    moves=moves("MBMB", SQUARE),
    outcome="maker",
    rounds=2,
    witness={"hole": [0, 2, 1, 3]},
)
FULL = edit(
    HOLE,
    ended_by="breaker",
    points=4,
    largest_hole=4,
    coordinate_bits=4,
    max_rounds=2,
    bound=26,
    levels=levels((3, 2), (4, 2)),
)
CAPS = [(0, 0), (1, 2), (3, 1), (5, -1), (6, 3), (9, 2)]
STRIPS = edit(
    HOLE,
    k=3,
    t=2,
    until="claim",
    moves=moves("MBMBMB", CAPS),
    rounds=3,
    witness=strips([2, 0, 1], [3, 4, 5]),
)
CUT_OFF = edit(HOLE, k=5, outcome="unfinished", reason="max_rounds", max_rounds=2, witness=None)
FORFEIT = edit(HOLE, k=5, outcome="maker-forfeit", rounds=3, witness=None, rejected=move("M", 4, 4))
GIVEN = edit(HOLE, start=4, moves=moves("BBBM", SQUARE), rounds=0, levels=levels((3, 0), (4, 0)))
# The square is a 4-hole until the fifth point lands in it.
SPOILT = [*SQUARE, (1, 3)]


def with_extra_round(x, y):
    return edit(STRIPS, moves=moves("MBMBMBMB", [*CAPS, (20, 51), (x, y)]), rounds=4)


HONEST = {
    "hole": HOLE,
    "every figure": FULL,
    "strips": STRIPS,
    "a point above a strip": with_extra_round(1, 30),
    "a point between strips": with_extra_round(4, -90),
    "1-strips": edit(STRIPS, k=1, witness=strips([0], [1], direction=("1/3", "7"))),
    "2-strips": edit(STRIPS, k=2, witness=strips([0, 1], [2, 3])),
    "claim with nothing built": edit(FULL, until="claim", ending="first-hole"),
    "claimed hole": edit(
        HOLE, until="claim", k=3, moves=moves("MBM", SQUARE[:3]), witness={"hole": [0, 1, 2]}
    ),
    "levels that repeat": edit(STRIPS, levels=levels((2, 1), (2, 2), (3, 3))),
    "cut off": CUT_OFF,
    "collinear move": edit(FORFEIT, ended_by="maker"),
    "repeated move": edit(FORFEIT, rejected=move("M", "16/2", 0)),
    "Breaker forfeits": edit(
        FORFEIT,
        moves=moves("MBM", SQUARE[:3]),
        outcome="breaker-forfeit",
        rounds=2,
        rejected=move("B", 4, 4),
    ),
    "false claim": edit(FORFEIT, rejected=None, rounds=2),
    "no move came": edit(FORFEIT, rejected=None),
    "won in the start position": GIVEN,
    "a hole spoilt within the start position": edit(
        CUT_OFF,
        game="bichromatic",
        k=4,
        start=5,
        moves=moves("MMMMB", SPOILT),
        rounds=0,
        max_rounds=0,
    ),
    "play after a start position": edit(HOLE, start=3, moves=moves("BBBM", SQUARE), rounds=1),
    "fraction bits": edit(
        HOLE, moves=moves("MBMB", [("-1/1024", 0), *SQUARE[1:]]), coordinate_bits=10
    ),
    "thousands of digits": edit(HOLE, moves=moves("MBMB", [("1/" + "7" * 6000, 0), *SQUARE[1:]])),
}

TAMPERED = [
    ("turn order", edit(HOLE, moves=moves("MBBM", SQUARE))),
    ("turn order", edit(HOLE, bias="1:2")),
    ("turn order", edit(GIVEN, start=2)),
    ("rounds", edit(HOLE, rounds=3)),
    ("rounds", edit(FORFEIT, rounds=2)),
    ("rounds", edit(FORFEIT, rejected=None, rounds=4)),
    ("general position", edit(HOLE, moves=moves("MBMB", [*SQUARE[:3], ("16/2", 0)]))),
    ("general position", edit(HOLE, moves=moves("MBMB", [*SQUARE[:3], ("1/3", "1/3")]))),
    ("witness", edit(HOLE, witness={"hole": [0, 1, 2]})),
    ("witness", edit(HOLE, witness={"hole": [0, 1, 2, 2]})),
    ("witness", edit(HOLE, witness={"hole": [0, 1, 2, 4]})),
    ("witness", edit(HOLE, moves=moves("MBMB", [*SQUARE[:3], (5, 1)]))),
    ("witness", edit(HOLE, until="claim", moves=moves("MBMBM", SPOILT), rounds=3)),
    ("witness", edit(HOLE, game="bichromatic")),
    ("witness", edit(HOLE, until="claim")),
    ("witness", edit(HONEST["claimed hole"], k=2, witness={"hole": [0, 1]})),
    ("witness", edit(STRIPS, t=3)),
    ("witness", edit(STRIPS, until="first-hole")),
    ("witness", edit(STRIPS, game="bichromatic")),
    ("witness", edit(STRIPS, witness=strips([0, 1, 2], [0, 1, 2]))),
    ("witness", edit(STRIPS, witness=strips([0, 1, 2], [3, 4, 5], direction=("0", "1")))),
    ("witness", edit(STRIPS, witness=strips([0, 1, 2], [3, 4, 5], direction=("0", "0")))),
    ("witness", edit(STRIPS, k=2, witness=strips([0, 1], [1, 2]))),
    ("witness", edit(STRIPS, moves=moves("MBMBMBM", [*CAPS, (20, 51)]), rounds=4)),
    ("witness", with_extra_round(2, -90)),
    ("witness", with_extra_round(9, -90)),
    (
        "first hole",
        edit(HOLE, moves=moves("MBMBM", SPOILT), rounds=3, witness={"hole": [1, 2, 3, 4]}),
    ),
    ("first hole", edit(CUT_OFF, k=4)),
    ("first hole", edit(FORFEIT, k=4)),
    ("first hole", edit(GIVEN, moves=moves("BBBMM", SPOILT), rounds=1)),
    ("outcome", edit(HOLE, witness=None)),
    ("outcome", edit(HOLE, reason="max_rounds")),
    ("outcome", edit(STRIPS, outcome="unfinished")),
    ("outcome", edit(STRIPS, until="first-hole", ending="claim")),
    ("outcome", edit(CUT_OFF, outcome="breaker")),
    ("outcome", edit(CUT_OFF, max_rounds=3)),
    ("outcome", edit(CUT_OFF, moves=moves("MBM", SQUARE[:3]))),
    ("outcome", edit(CUT_OFF, rejected=move("M", 4, 4))),
    ("outcome", edit(FORFEIT, reason="max_rounds")),
    ("outcome", edit(FORFEIT, outcome="breaker-forfeit", rejected=None)),
    ("rejected move", edit(FORFEIT, rejected=move("M", 1, 3))),
    ("rejected move", edit(FORFEIT, rejected=move("B", 4, 4))),
    ("ended_by", edit(FULL, ended_by="maker")),
    ("ended_by", edit(FORFEIT, ended_by="breaker")),
    ("ended_by", edit(GIVEN, ended_by="maker")),
    ("points", edit(FULL, points=5)),
    ("largest_hole", edit(FULL, largest_hole=3)),
    ("coordinate_bits", edit(FULL, coordinate_bits=3)),
    ("levels", edit(FULL, levels=levels((3, 1), (4, 2)))),
    ("levels", edit(FULL, levels=[])),
    ("max_rounds", edit(FULL, max_rounds=1)),
    ("bound", edit(FULL, bound=1)),
]


@pytest.mark.parametrize("name", HONEST)
def test_honest_transcript(name):
    assert failures(HONEST[name]) == set()


@pytest.mark.parametrize("check, game", TAMPERED)
def test_tampered_transcript(check, game):
    assert check in failures(game)


@pytest.mark.parametrize(
    "bias, order",
    [
        ("1:2", "MBBMBB"),
        ("1:3/2", "MBBMBMBBMB"),
        ("1:1.5", "MBBMBMBBMB"),
        ("2:3", "MBBMBMBBMB"),
        ("2:1", "MBMMBM"),
        ("1:0", "MMM"),
        ("1:i^2", "MBMBBBBMBBBBBBBBB"),
        ("1:i/2+1", "MBBMBBMBB"),
        ("4:2^i", "MBMBMBBMBBBB"),
        ("1:i-1", "MMBMBB"),
    ],
)
def test_turn_order_at_any_bias(bias, order):
    points = [(x, x * x) for x in range(len(order))]
    game = edit(CUT_OFF, k=20, bias=bias, rounds=order.count("M"), max_rounds=order.count("M"))
    assert failures(edit(game, moves=moves(order, points))) == set()
    for i, letter in enumerate(order):
        wrong = order[:i] + ("B" if letter == "M" else "M") + order[i + 1 :]
        assert failures(edit(game, moves=moves(wrong, points))) == {"turn order"}


@pytest.mark.parametrize("game, k", [("monochromatic", 5), ("bichromatic", 3)])
def test_only_the_first_hole_ends_a_random_game(game, k):
    rng, verdicts = Random(6), set()
    for _ in range(20):
        points, letters = brute.random_position(rng, 10), "MB" * 5
        usable = [game == "monochromatic" or letter == "M" for letter in letters]
        over = False
        for n in range(1, 11):
            hole = next(brute.holes(points[:n], usable, k), None)
            played = edit(HOLE, game=game, k=k, moves=moves(letters[:n], points[:n]))
            played = edit(
                played,
                rounds=(n + 1) // 2,
                outcome="maker" if hole else "unfinished",
                witness={"hole": hole} if hole else None,
            )
            assert failures(played) == ({"first hole"} if over else set())
            verdicts.add((over, bool(hole)))
            over = over or bool(hole)
    assert verdicts >= {(False, False), (False, True), (True, True)}


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "not JSON"),
        (b"\x89HDF\r\n", "not JSON"),
        (b"[" * 100000, "not JSON"),
        ([], "not a transcript"),
        (edit(HOLE, version=2), "newer"),
        (edit(HOLE, k=None), "k must be"),
        (edit(HOLE, k=2), "at least 3"),
        (edit(HOLE, t=True), "t must be"),
        (edit(HOLE, game="strong"), "game must be"),
        (edit(HOLE, game="one-round"), "n must be"),
        (edit(HOLE, game="one-round", n=2, bias="1:i"), "constant"),
        (edit(HOLE, bias="0:1"), "bias must be"),
        (edit(HOLE, bias="1:1/(2-i)"), "divides by zero in round 2"),
        (edit(HOLE, survivors=[{"round": 3}]), "survivors[0].hole"),
        (edit(HOLE, start=5), "only 4 moves"),
        (edit(HOLE, moves=[7]), "moves[0] must be"),
        (edit(HOLE, moves=[move("M", "1/0", 0)]), "moves[0].x"),
        (edit(HOLE, moves=[{"player": "maker", "x": "1", "y": 0.1}]), "moves[0].y"),
        (edit(HOLE, witness={"hole": [0, 1, 2, -1]}), "witness.hole"),
        (edit(HOLE, witness={}), "witness must"),
        (edit(STRIPS, witness=strips([0], direction=["1"])), "witness.direction"),
        (edit(HOLE, levels=[{"level": 3}]), "round"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_transcript(tmp_path, capsys, content, cause):
    path = tmp_path / "game.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    assert main(["verify", str(path)]) == 2
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1
    assert str(path) in err and cause in err


@pytest.mark.parametrize("arguments", [[], ["dance"], ["verify"], ["verify", "absent.json"]])
def test_bad_usage(capsys, arguments):
    assert main(arguments) == 2
    assert capsys.readouterr().err.count("\n") == 1


def run_without_libraries(*arguments, game=None):
    return subprocess.run(
        [sys.executable, "-S", "-m", "mblab", *arguments],
        cwd=Path(mblab.__file__).parents[1],
        env={},
        input=json.dumps(game),
        capture_output=True,
        text=True,
    )


def test_verify_reads_a_pipe_and_needs_no_library():
    done = run_without_libraries("verify", "-", game=edit(STRIPS, levels=levels((3, 3))))
    assert (done.returncode, done.stderr) == (0, "")
    assert "2 parallel 3-strips" in done.stdout and "not checked  levels" in done.stdout
    assert done.stdout.endswith("\nvalid\n")


def test_json_verdict():
    done = run_without_libraries("verify", "--json", "-", game=edit(FULL, points=9))
    verdict = json.loads(done.stdout)
    assert done.returncode == 1 and verdict["valid"] is False
    assert [check["name"] for check in verdict["checks"] if not check["passed"]] == ["points"]
    assert "standard input: points" in done.stderr


def test_help_has_an_example():
    done = run_without_libraries("verify", "--help")
    assert done.stdout.startswith("usage: mblab verify") and "example:" in done.stdout


def test_a_missing_library_is_named():
    done = run_without_libraries("report", "out.h5", "-o", "report")
    assert done.returncode == 2 and "needs the Python package" in done.stderr
