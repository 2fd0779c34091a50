"""Files that users have stored must open, whole, in every later release."""

import csv

import pytest


@pytest.mark.parametrize("table", ["games", "levels", "survivors"])
def test_format_1_exports_what_it_did_when_it_was_written(mblab, table):
    data = mblab.root / "tests/data"
    with open(data / f"format-1-{table}.csv") as file:
        expected = list(csv.DictReader(file))
    rows = mblab.rows("--table", table, file=data / "format-1.h5")
    assert expected and [{name: row[name] for name in expected[0]} for row in rows] == expected


def test_format_1_replays_and_is_reported(mblab):
    stored = mblab.root / "tests/data/format-1.h5"
    for row in range(8):
        mblab.verified("replay", stored, "--row", row)
    assert "Proposition 7" in mblab("report", stored, "-o", "plots").stdout
