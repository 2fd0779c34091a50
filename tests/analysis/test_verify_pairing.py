"""The verifier accepts the bundled pairings, and rejects every kind of false claim."""

import json
import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from mblab.errors import InputError
from mblab.verify.pairing.checks import verify_pairing
from mblab.verify.pairing.replies import least_total

FOLDER = Path(__file__).resolve().parents[2] / "data/pairings"
SIZES = {"triangle": 3, "square": 4, "rhombus": 4, "hexagon": 6}


def bundled(name):
    return json.loads((FOLDER / f"{name}.json").read_text())


def failures(data):
    verdict = verify_pairing({"format": "mblab-pairing", **data})
    return [check.name for check in verdict.checks if not check.passed]


@pytest.mark.parametrize("grid, s", [(g, s + 1) for g, k in SIZES.items() for s in range(k)])
def test_bundled_pairings_are_valid(grid, s):
    data = bundled(f"{grid}-{s}")
    verdict = verify_pairing(data)
    assert (data["grid"], data["s"], verdict.valid) == (grid, s, True)
    assert {"weights", "lower", "upper", "score"} <= {check.name for check in verdict.checks}


def test_least_total_is_that_of_plain_enumeration():
    chance = random.Random(1)
    for _ in range(100):
        ends = {v: (v // 2, v % 2 == 1) for v in range(12)}  # 12 and 13 are unpaired
        terms = [
            (chance.randint(-5, 5), chance.randint(0, 3), chance.sample(range(14), 4))
            for _ in range(chance.randint(0, 12))
        ]
        totals = (
            sum(weight for weight, need, vertices in terms if len({*own} & {*vertices}) >= need)
            for own in product(*((v, v + 1) for v in range(0, 12, 2)))
        )
        assert least_total(terms, ends.get) == min(totals)


def test_false_claims_about_the_grid_are_rejected():
    def changed(change):
        data = bundled("square-2")
        change(data)
        return failures(data)

    def raise_lower(data):
        data["lower"] = str(Fraction(data["lower"]) + Fraction(1, 10**6))

    def repeat_windows(data):
        data["certificate"]["windows"] *= 2

    def add_free_weight(data):
        data["certificate"]["windows"].append([[1, 0, [[0, 0, 0]]]])

    def pair_a_translate(data):
        (x, y, _), _ = data["periodic_pairs"][0]
        data["periodic_pairs"].append([[x + data["period"][0][0], y, 0], [x + 50, y + 1, 0]])

    def take_everything(data):
        data["reply"]["maker"], data["upper"] = [], "0"

    assert changed(raise_lower) == ["lower"]
    assert changed(repeat_windows) == changed(add_free_weight) == ["weights"]
    assert changed(pair_a_translate) == ["periodic_pairs"]
    assert "lower" in changed(lambda data: data["periodic_pairs"].pop())
    assert "weights" in changed(lambda data: data.update(grid="rhombus", s=3))
    assert changed(lambda data: data.update(upper="1/2")) == changed(take_everything) == ["upper"]
    assert changed(lambda data: data["reply"].update(period=[[1, 0], [0, 1]])) == ["upper"]


def on_a_board(**changes):
    layout = {"size": 5, "sets": [[0, 2], [0, 3], [1, 2], [1, 3], [0, 3, 4], [3]]}
    fields = {"score": 1, "pairs": [[0, 1], [2, 3]], "worst": [0, 2], "winner": "maker"}
    return {"version": 1, "layout": layout, **fields, **changes}


@pytest.mark.parametrize(
    "changes, failed",
    [
        ({}, []),
        ({"score": 2, "worst": [0, 3]}, ["score"]),
        ({"pairs": [[0, 1], [1, 2]]}, ["pairs"]),
        ({"worst": [0, 3]}, ["worst"]),
        ({"worst": [3]}, ["worst"]),
        ({"winner": "breaker"}, ["winner"]),
    ],
)
def test_claims_about_a_board(changes, failed):
    assert failures(on_a_board(**changes)) == failed


@pytest.mark.parametrize(
    "field, value",
    [
        ("version", 2),
        ("grid", "cube"),
        ("lower", "1/0"),
        ("lower", 0.5),
        ("period", [[0, 0], [0, 2]]),
        ("period", [[10**6, 0], [0, 10**6]]),
        ("periodic_pairs", [[[0, 0, 0], [0, 1, 1]]]),
        ("periodic_pairs", [[[0, 0, 0]]]),
        ("certificate", None),
        ("certificate", {"unit": 0, "windows": []}),
        ("certificate", {"unit": 1, "windows": [[[2**63, 1, [[0, 0, 0]]]]]}),
        ("certificate", {"unit": 1, "windows": [[[1, 1, []]]]}),
        ("certificate", {"unit": 1, "windows": [[[1, 1, [[x, 0, 0] for x in range(0, 300, 5)]]]]}),
    ],
)
def test_malformed_fields_are_named(field, value):
    with pytest.raises(InputError, match=field):
        verify_pairing({**bundled("square-2"), field: value})
