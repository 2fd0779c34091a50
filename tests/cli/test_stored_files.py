"""Files that users have stored must open, whole, in every later release."""

import csv
import json
import os
import shutil

import h5py
import pytest

from mblab import load


@pytest.mark.parametrize(
    "stored, table, exported",
    [
        ("format-1.h5", "games", "format-1-games.csv"),
        ("format-1.h5", "levels", "format-1-levels.csv"),
        ("format-1.h5", "survivors", "format-1-survivors.csv"),
        ("format-1-board.h5", "games", "format-1-board.csv"),
        ("format-1-rules.h5", "games", "format-1-rules.csv"),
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


def stored_rules(mblab):
    """A run and its transcripts from before Client-Waiter and Walker had their published rules."""
    data = mblab.root / "tests/data"
    shutil.copy(data / "format-1-rules.h5", mblab.folder / "old.h5")
    with h5py.File(data / "format-1-rules.h5") as file:
        experiment = file.attrs["experiment"].decode()
    return experiment, (data / "format-1-rules.jsonl").read_text().splitlines()


def test_games_under_the_first_rules_replay_verify_and_say_what_they_were(mblab):
    _, transcripts = stored_rules(mblab)
    labels = [("strict", "")] * 8 + [("", "edge")] * 4
    assert [(row["rules"], row["walker_start"]) for row in mblab.rows(file="old.h5")] == labels
    cells = load(mblab.folder / "old.h5").cells
    assert list(zip(cells["rules"], cells["walker_start"])) == labels[::2]

    for row, text in enumerate(transcripts):
        said = mblab.python("verify", "-", input=text).stdout
        assert ("strict rules" if row < 8 else "starting on an edge") in said
        game = mblab.verified("replay", "old.h5", "--row", row)
        assert (game.pop("rules", ""), game.pop("walker_start", "")) == labels[row]
        assert game == json.loads(text)


def test_games_under_the_first_rules_are_not_taken_for_the_published_ones(mblab):
    experiment, _ = stored_rules(mblab)
    before = mblab.rows(file="old.h5")
    refused = mblab.run(experiment, output="old.h5", status=2)
    assert "rules is strict in the file and monotone now" in refused.stderr
    strict = 'rules = "strict"\n' + experiment
    refused = mblab.run(strict, output="old.h5", status=2)
    assert "walker_start is edge in the file and vertex now" in refused.stderr

    mblab.run(experiment, "--reuse", "old.h5", output="new.h5")
    mblab("merge", "-o", "both.h5", "old.h5", "new.h5", status=2)
    mblab.python("report", "old.h5", "new.h5", "-o", "plots")
    with open(mblab.folder / "plots/cells.csv") as file:
        summary = list(csv.DictReader(file))
    # Only the two cells of Avoider-Enforcer are the same in both files.
    assert [row["games"] for row in summary] == ["2"] * 10

    mblab.run(strict + 'walker_start = "edge"\n', "--set", "games=3", output="old.h5")
    grown = [row for row in mblab.rows(file="old.h5") if row["index"] != "2"]
    assert [{**row, "row": ""} for row in grown] == [{**row, "row": ""} for row in before]


def test_an_update_keeps_the_fingerprint_of_a_python_player(mblab):
    data = mblab.root / "tests/data"
    shutil.copy(data / "format-1-python.h5", mblab.folder / "old.h5")
    shutil.copy(data / "format-1-python-player.txt", mblab.folder / "near.py")
    player = ["--player", "near=/usr/bin/env python3 near.py"]
    environment = {**os.environ, "PYTHONPATH": str(mblab.root / "analysis")}
    for row in range(4):
        mblab("replay", "old.h5", "--row", row, *player, env=environment)
    with open(mblab.folder / "near.py", "a") as file:
        file.write("# edited\n")
    refused = mblab("replay", "old.h5", "--row", 3, *player, env=environment, status=2)
    assert "has been edited" in refused.stderr


def description(path):
    with h5py.File(path) as file:
        # Release 0.1 had no Breaker with foresight, and so no such column.
        fields = sorted(f for f in zip(*file["cells"].attrs.values()) if b"foresight" not in f)
        kinds = {name: column.attrs.get("kind") for name, column in file["games"].items()}
        return len(fields[0]), fields, kinds, file["games"].attrs["rows"]


@pytest.mark.parametrize(
    "stored, experiment",
    [("format-1-python.h5", "k = 3"), ("format-1-rules.h5", 'board = "mnk(k=3)"\nn = 3')],
)
def test_a_released_file_gets_the_description_that_a_new_one_has(mblab, stored, experiment):
    mblab("merge", "-o", "old.h5", mblab.root / "tests/data" / stored)
    mblab.run(experiment, "--set", "games=1")
    assert description(mblab.folder / "old.h5") == description(mblab.folder / "out.h5")


@pytest.mark.parametrize("name", ["format-1", "format-1-outside", "format-1-rules"])
def test_python_and_the_program_describe_a_released_file_alike(mblab, name):
    old = mblab.root / f"tests/data/{name}.h5"
    mblab("merge", "-o", "new.h5", old)
    with h5py.File(mblab.folder / "new.h5") as file:
        assert "rows" in file["games"].attrs
    assert load(old).schema == load(mblab.folder / "new.h5").schema
