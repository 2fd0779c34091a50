import json
import struct

import pytest


def test_json_has_exact_numbers_colours_and_places(mblab, tmp_path):
    (tmp_path / "p.csv").write_bytes('x;y;colour\r\n0,375;-12;É\r\n3/8;-12;É\r\n1;2;"\\"'.encode())
    done = mblab("convert", "p.csv", "--json")
    assert json.loads(done.stdout) == {
        "sets": 1,
        "points": [
            {"x": "3/8", "y": "-12", "colour": "É", "place": 0},
            {"x": "1", "y": "2", "colour": "\\", "place": 2},
        ],
    }
    assert "warning: p.csv: line 3 repeats the point of line 2" in done.stderr


def test_a_transcript_gives_its_moves(mblab):
    transcript = mblab("play", "-k", 4).stdout
    lines = mblab("convert", "-", input=transcript).stdout.splitlines()
    assert lines == ["{x} {y} {player}".format(**move) for move in json.loads(transcript)["moves"]]


def test_options_settle_an_ambiguous_file_for_good(mblab):
    text = "Figure 3\n1,234;5;1\n"
    assert "--skip-lines 1" in mblab("convert", "-", input="Figure 3\n1 2", status=2).stderr
    options = ["--skip-lines", 1, "--columns", "x,y,colour", "--decimal", "comma"]
    plain = mblab("convert", "-", *options, input=text).stdout
    assert plain == "# x y colour\n617/500 5 1\n"
    assert mblab("convert", "-", input=plain).stdout == plain


def test_one_set_is_picked_from_a_file_as_large_as_that_of_nine_points(mblab, tmp_path):
    sets = 158_817
    last = struct.pack("<18H", *range(60_000, 60_018))
    (tmp_path / "otypes09.b16").write_bytes(struct.pack("<18H", *range(18)) * (sets - 1) + last)
    assert f"{sets} sets: pick one with --nth" in mblab("convert", "otypes09.b16", status=2).stderr
    picked = json.loads(mblab("convert", "otypes09.b16", "--nth", sets - 1, "--json").stdout)
    assert picked["sets"] == sets
    assert picked["points"][8] == {"x": "60016", "y": "60017", "place": 8}


@pytest.mark.parametrize(
    "name, words", [("otypes10.b16", "limit of 500000 sets"), ("p.txt", "limit of 128 MiB")]
)
def test_a_huge_file_is_refused(mblab, tmp_path, name, words):
    with open(tmp_path / name, "wb") as file:
        file.truncate(14_309_547 * 40)
    assert words in mblab("convert", name, status=2).stderr


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("nothing.txt", "cannot read nothing.txt"),
        ("otypes08.b08", "otypes08.b08: cannot read"),
        ("- --decimal koma", "did you mean 'comma'"),
        ("- --nth 1", "the last set is 0"),
        ("- --nth first", "whole number"),
        ("- --points-per-set 3", "only for .b08"),
    ],
)
def test_bad_usage_exits_2(mblab, arguments, words):
    assert words in mblab("convert", *arguments.split(), input="1 2", status=2).stderr
