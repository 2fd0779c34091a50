"""Exhaustive searches, as a command and as a sweep."""

import csv
import json
import sys
from collections import Counter

import pytest

import mblab as package

GENERIC = ["0 0", "401 97", "113 509", "907 773", "-311 1103", "1709 -2309", "10103 3701"]
SWEEP = "k = 5\nmaker = 'random'\nbreaker = 'piercer'\ndepth = 3\n"
FLAGS = "-k 5 --maker random --breaker piercer --depth 3".split()


def exhaust(mblab, *arguments, **options):
    return json.loads(mblab("exhaust", *arguments, "--json", **options).stdout)


def counts(result, *columns):
    tally = Counter()
    for row in result["histogram"]:
        tally[tuple(row[column] for column in columns)] += row["leaves"]
    return tally


def table(mblab, name):
    with open(mblab.folder / "plots" / f"{name}.csv") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "points, cells",
    [
        *(("\n".join(GENERIC[:n]), cells) for n, cells in enumerate([7, 18, 41, 85, 162], 3)),
        ("0 0\n1 0\n1 1\n0 1\n", 16),
        ("1 0\n1 1\n0 1\n-1 0\n-1 -1\n0 -1\n", 72),
    ],
)
def test_one_move_has_a_leaf_for_each_cell(mblab, points, cells):
    (mblab.folder / "start.txt").write_text(points)
    flags = "-k 9 --side maker --depth 1 --max-rounds 1 --start start.txt".split()
    assert exhaust(mblab, *flags)["leaves"] == cells


def test_no_line_of_the_last_level_beats_strips(mblab):
    done = mblab("run", mblab.root / "experiments/exhaust.toml", "-o", "out.h5", "--json")
    cells = json.loads(done.stdout)["cells"]
    level = cells[0]
    assert (level["maker"], level["k"], level["after"], level["depth"]) == ("strips", 3, 8, 2)
    assert level["wins"] == level["games"] > 478 * 1145  # the cells without any side lines
    assert level["max_rounds_won"] == level["bound"] == 6
    assert not any(cell["failures"] or cell["forfeits"] for cell in cells)


def test_a_false_conjecture_is_refuted_by_the_worst_line(mblab):
    flags = "-k 4 --maker random --depth 2 --worst worst.json".split()
    done = mblab("exhaust", *flags, "--expect", "rounds <= 2", status=1)
    assert "FAILURE in 4 of 7 leaves" in done.stderr  # 3 of a triangle's cells make it convex
    assert "can refute a strategy and cannot prove one" in done.stdout
    mblab("verify", "worst.json")
    assert json.loads((mblab.folder / "worst.json").read_text())["rounds"] == 3


def test_maker_branches_to_test_a_breaker(mblab):
    flags = "--game one-round -k 3 -n 5 --side maker --depth 5".split()
    sound = exhaust(mblab, *flags, "--bias", "1:2", "--breaker", "blocker")
    assert (sound["tested"], sound["leaves"], sound["lost"]) == ("breaker", 2 * 7 * 18, 0)
    assert sound["breaker_theorem"] == "Proposition 7"
    # Five points need 2n - 2 - h stabs, which is more than 3 unless all are on the hull.
    short = exhaust(mblab, *flags, "--bias", "1:3/5", "--breaker", "piercer")
    assert short["lost"] > 200 and short["breaker_theorem"] is None
    assert short["worst"]["outcome"] == "maker"
    mblab("verify", "-", input=json.dumps(short["worst"]))


def test_a_sweep_in_shards_has_the_leaves_of_the_command(mblab):
    result = exhaust(mblab, *FLAGS, "--threads", 2)
    assert result == exhaust(mblab, *FLAGS, "--threads", 1)
    assert "cannot prove one" in mblab.run(SWEEP + "games = 5", output="whole.h5").stdout
    for shard in range(2):
        mblab.run(SWEEP, "--shard", f"{shard}/2", output=f"out.shard-{shard}-of-2.h5")
    mblab("merge", "-o", "out.h5")
    assert mblab.exports("out.h5") == mblab.exports("whole.h5")
    assert json.loads(mblab.run(SWEEP, "--json").stdout)["played"] == 0
    assert Counter((int(row["rounds"]),) for row in mblab.rows()) == counts(result, "rounds")
    leaf = result["worst"]["index"]
    assert mblab.verified("replay", "out.h5", "--row", leaf) == result["worst"]
    assert json.loads(mblab("play", *FLAGS, "--index", leaf).stdout) == result["worst"]
    # Another limit may make another tree, whose leaves must not be mixed with these.
    assert "another experiment" in mblab.run(SWEEP + "max_rounds = 2000", status=2).stderr


def test_a_stored_game_is_the_trunk(mblab):
    mblab.run("seed = 7\nk = 3\nuntil = 'claim'\nbreaker = 'stabber'\ngames = 4")
    stored = json.loads(mblab("replay", "out.h5", "--row", 3).stdout)
    result = exhaust(mblab, "out.h5", "--row", 3, "--after", 11, "--depth", 1)
    assert result["worst"]["moves"][:11] == stored["moves"][:11]
    # She has stabbed one twin, and can kill the other, but not both of the second pair.
    assert set(counts(result, "outcome", "strips")) == {("maker", 1), ("maker", 2)}
    assert result["worst"]["strips"] == 1
    mblab("verify", "-", input=json.dumps(result["worst"]))


def test_an_outside_maker_is_refuted(mblab):
    script = mblab.root / "examples/players/arch_maker.py"
    player = ["--player", f"arch={sys.executable} {script}"]
    flags = "-k 3 --until claim --maker arch --after 5 --depth 1 --max-rounds 3".split()
    result = exhaust(mblab, *flags, *player, "--threads", 1)
    assert 0 < result["lost"] == counts(result, "reason")[("max_rounds",)] < result["leaves"]
    assert result["worst"]["outcome"] == "unfinished"
    # Counting leaves her process running, and the samples must neither share it nor wait for it.
    sweep = "k = 3\nuntil = 'claim'\nmaker = 'arch'\nafter = 3\ndepth = 1\nmax_rounds = 3"
    estimate = mblab.run(sweep, "--estimate", "--json", *player)
    assert (
        json.loads(estimate.stdout)["cells"][0]["games"] == 25 and "failed" not in estimate.stderr
    )


def test_an_outside_breaker_finishes_the_turn(mblab):
    script = mblab.root / "examples/players/centre_breaker.py"
    flags = "-k 9 --bias 1:3 --max-rounds 1 --maker random --depth 1 --finisher centre".split()
    done = mblab("exhaust", *flags, "--player", f"centre={sys.executable} {script}", "--trace")
    assert "move 1 2" in done.stderr and "move 1 3" not in done.stderr


def test_the_report_counts_leaves_and_gives_them_no_intervals(mblab):
    mblab.run(SWEEP)
    mblab.python("report", "out.h5", "-o", "plots")
    result = exhaust(mblab, *FLAGS)
    (row,) = table(mblab, "leaves")
    assert (row["leaves"], row["missing"]) == (str(result["leaves"]), "0")
    assert row["replay"].endswith(f"--index {result['worst']['index']}")
    plotted = {(int(r["rounds"]),): int(r["leaves"]) for r in table(mblab, "leaf-counts")}
    assert plotted == counts(result, "rounds")
    assert [file.name for file in (mblab.folder / "plots").glob("*.png")] == ["leaves.png"]
    page = (mblab.folder / "plots/index.html").read_text()
    assert "cannot prove one" in page and "confidence" not in page
    with pytest.raises(package.InputError, match="no random sample"):
        package.cell_statistics(mblab.folder / "out.h5")


@pytest.mark.parametrize(
    "command, words",
    [
        ("exhaust -k 5", "--depth D"),
        ("exhaust --game zeckendorf", "not for 'zeckendorf': in the other games, `solve`"),
        ("exhaust -k 30 --maker random --depth 6", "about 2.5e+10 leaves"),
        ("exhaust -k 5 --until claim --after 150 --depth 1", "branches at 151 points"),
        ("exhaust -k 3 --after 8 --depth 1", "the game ends at 3 points"),
        ("exhaust -k 5 --depth 1 --row 3", "give its result file"),
        ("exhaust out.h5 -k 5 --depth 1 --row 3", "the stored game decides k"),
        ("exhaust -k 5 --depth 1 --worst no/such/folder", "cannot write no/such/folder"),
        ("exhaust -k 8 --depth 1 --game bichromatic --bias 1:12 --breaker fence", "set finisher"),
        ("exhaust -k 5 --depth 1 --finisher twins", "for the other side"),
        ("play -k 5 --after 3", "set depth"),
        ("play -k 4 --maker random --depth 2 --index 7", "from 0 to 6"),
    ],
)
def test_bad_input_names_its_cause(mblab, command, words):
    assert words in mblab(*command.split(), status=2).stderr


def test_a_stored_game_of_another_family_is_left_to_solve(mblab):
    mblab.run('game = "zeckendorf"\ngames = 1\nseed = 1\n')
    done = mblab("exhaust", "out.h5", "--row", 0, "--depth", 1, status=2)
    assert "not for 'zeckendorf': in the other games, `solve`" in done.stderr
