"""Files that users have stored must open, whole, in every later release."""

import csv

import pytest


@pytest.mark.parametrize(
    "stored, table, exported",
    [
        ("format-1.h5", "games", "format-1-games.csv"),
        ("format-1.h5", "levels", "format-1-levels.csv"),
        ("format-1.h5", "survivors", "format-1-survivors.csv"),
        ("format-1-board.h5", "games", "format-1-board.csv"),
        ("format-1-stopped.h5", "games", "format-1-stopped.csv"),
        ("format-1-stopped.h5", "levels", "format-1-stopped-levels.csv"),
    ],
)
def test_format_1_exports_what_it_did_when_it_was_written(mblab, stored, table, exported):
    data = mblab.root / "tests/data"
    with open(data / exported) as file:
        expected = list(csv.DictReader(file))
    rows = mblab.rows("--table", table, file=data / stored)
    assert expected and [{name: row[name] for name in expected[0]} for row in rows] == expected


def test_format_1_replays_and_is_reported(mblab):
    stored = mblab.root / "tests/data/format-1.h5"
    for row in range(8):
        mblab.verified("replay", stored, "--row", row)
    assert "Proposition 7" in mblab.python("report", stored, "-o", "plots").stdout


def test_format_1_replays_games_on_boards(mblab):
    for row in 0, 3, 6:
        mblab.verified("replay", mblab.root / "tests/data/format-1-board.h5", "--row", row)
