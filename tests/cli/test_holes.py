import csv
import json
import math
from pathlib import Path

import pytest

# Published point sets belong to their authors, and are not part of the project.
REFERENCE = Path(__file__).resolve().parents[3] / "shared/points"
needs_reference = pytest.mark.skipif(
    not REFERENCE.is_dir(), reason="the published point sets are not beside this checkout"
)

# A square round a point near its centre.
SQUARE = "0 0 red\n10 0 red\n10 10 red\n0 10 blue\n4 5 blue\n"


def holes(mblab, text, *arguments):
    (mblab.folder / "p.txt").write_text(text)
    return json.loads(mblab("holes", "p.txt", "--json", *arguments).stdout)


def counts(census):
    return ",".join(map(str, census["holes"].values()))


def test_counts_beyond_64_bits_are_json_integers(mblab):
    census = holes(mblab, mblab("points", "convex", "-n", 200).stdout)
    assert census["holes"] == {str(k): math.comb(200, k) for k in range(3, 201)}
    assert sorted(census["largest"]) == list(range(200))


@pytest.mark.parametrize("kind", ["horton", "erdos-szekeres", "square", "disk", "triangle"])
def test_generated_sets_meet_the_alternating_sum_on_any_threads(mblab, kind):
    text = mblab("points", kind, "-n", 300).stdout
    census = holes(mblab, text, "--threads", 1)
    total = sum((-1) ** (int(k) + 1) * count for k, count in census["holes"].items())
    assert (census["points"], total) == (300, math.comb(300, 2) - 300 + 1)
    assert holes(mblab, text, "--threads", 3) == census


def test_colours_a_vertex_and_the_list(mblab):
    assert holes(mblab, SQUARE)["holes"] == {"3": 8, "4": 2}
    assert holes(mblab, SQUARE, "--colour", "RED")["holes"] == {"3": 1}
    assert holes(mblab, SQUARE, "--colour", "blue")["holes"] == {}
    assert holes(mblab, SQUARE, "--one-colour")["holes"] == {"3": 1}
    assert holes(mblab, SQUARE, "--at", 4)["holes"] == {"3": 6, "4": 2}
    listed = holes(mblab, SQUARE, "--list", 4)["list"]
    assert sorted(map(sorted, listed)) == [[0, 1, 2, 4], [1, 2, 3, 4]]
    census = holes(mblab, SQUARE)
    del census["holes"]
    assert holes(mblab, SQUARE, "--largest") == census
    assert mblab("holes", "p.txt", "--list", 4, "--at", 0).stdout == "0 1 2 4\n"
    assert "did you mean 'blue'" in mblab("holes", "p.txt", "--colour", "blu", status=2).stderr
    assert "no point 5" in mblab("holes", "p.txt", "--at", 5, status=2).stderr


def test_collinear_and_repeated_points_are_counted_right_and_named(mblab):
    census = holes(mblab, "0 0\n0.1 0.3\n-0 0.0\n0.3 0.9\n1 0\n")
    assert (census["points"], census["holes"], census["collinear_triples"]) == (4, {"3": 2}, 1)
    assert 4 in census["largest"]  # numbered as in the file
    notes = mblab("holes", "p.txt").stderr
    assert "not in general position" in notes
    assert any("1" in line and "3" in line and "line" in line for line in notes.splitlines())


def test_the_census_of_a_transcript_agrees_with_the_referee(mblab):
    assert len(holes(mblab, mblab("play", "-k", 9).stdout)["largest"]) == 9


def test_a_game_from_a_start_position_verifies_and_replays_without_its_file(mblab):
    (mblab.folder / "sets").mkdir()
    (mblab.folder / "sets/=h.txt").write_text(mblab("points", "horton", "-n", 32).stdout)
    settled = mblab.verified("play", "-k", 5, "--start", "sets/=h.txt")
    assert (settled["rounds"], settled["largest_hole"], len(settled["moves"])) == (0, 6, 32)

    experiment = (
        "start = '=h.txt'\ngames = 2\n[[sweep]]\nk = [6, 8]\n[[sweep]]\nk = 4\nuntil = 'claim'"
    )
    (mblab.folder / "sets/e.toml").write_text(experiment)
    mblab("run", "sets/e.toml", "-o", "out.h5")
    (mblab.folder / "sets/=h.txt").write_text("0 0\n")
    assert "another experiment" in mblab("run", "sets/e.toml", "-o", "out.h5", status=2).stderr
    for row in mblab.rows():
        game = mblab.verified("replay", "out.h5", "--row", row["row"])
        assert (row["start"], game["start"], game["outcome"]) == ("'=h.txt", 32, "maker")
    assert game["rounds"] == 11  # the base is there already, and the levels take 8 + 2
    mblab.python("report", "out.h5", "-o", "plots")


def test_a_start_position_must_be_in_general_position(mblab):
    (mblab.folder / "p.txt").write_text("0 0\n5 1\n1 1\n2 2\n")
    message = mblab("play", "-k", 5, "--start", "p.txt", status=2).stderr
    assert all(f"on line {line}" in message for line in (1, 3, 4))


@needs_reference
def test_published_point_sets(mblab):
    with open(REFERENCE / "answers.tsv") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        census = json.loads(mblab("holes", REFERENCE / row["file"], "--json").stdout)
        found = (str(census["points"]), str(census["collinear_triples"]), counts(census))
        assert found == (row["points"], row["collinear_triples"], row["holes_of_size_3_4_5"])
        if row["one_colour_holes"]:
            one = mblab("holes", REFERENCE / row["file"], "--json", "--one-colour").stdout
            assert (counts(json.loads(one)) or "0") == row["one_colour_holes"]


@needs_reference
def test_totals_over_the_order_types_of_eight_points(mblab):
    census = json.loads(mblab("holes", REFERENCE / "otypes08.b08", "--json").stdout)
    assert (census["sets"], counts(census)) == (3315, "115041,55583,10979,849,28,1")
