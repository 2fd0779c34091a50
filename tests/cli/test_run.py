import json
import os
import pty
import re
import resource
import subprocess

import pytest

MIXED = """
seed = 5
games = 6
[[sweep]]
k = "3..5"
until = ["first-hole", "claim"]
breaker = ["random(where=[box,triangle,near])", "stabber", "spoiler(trick=any,bits=9)", "piercer"]
[[sweep]]
k = 6
maker = "random"
max_rounds = 4
games = 5000
"""
LONG = "k = [6, 7]\nmaker = 'random'\ngames = 150_000"


def test_the_export_is_the_same_on_any_number_of_threads(mblab):
    for threads in (1, 2, 128):
        mblab.run(MIXED, "--threads", threads, output=f"{threads}.h5")
    assert mblab.exports("1.h5") == mblab.exports("2.h5") == mblab.exports("128.h5")
    assert len(mblab.rows(file="1.h5")) == 3 * 2 * 6 * 6 + 5000


def test_a_game_does_not_depend_on_the_rest_of_its_experiment(mblab):
    def games(file):
        return [{**row, "row": ""} for row in mblab.rows(file=file) if row["k"] == "7"]

    mblab.run("k = 7", output="alone.h5")
    mblab.run("k = '5..8'\ngames = 300", output="among.h5")
    mblab.run("k = 7\nseed = 2", output="reseeded.h5")
    assert games("alone.h5") == games("among.h5")[:100] != games("reseeded.h5")


def test_strips_claims_in_the_rounds_of_the_theorem(mblab):
    mblab.run("k = '3..8'\nt = [1, 3]\nuntil = 'claim'\nbreaker = ['random', 'stabber']\ngames = 3")
    rounds = {"3": 6, "4": 26, "5": 106, "6": 426, "7": 1706, "8": 6826}
    rows = mblab.rows()
    assert len(rows) == 72
    for row in rows:
        expected = rounds[row["k"]] * int(row["t"])
        assert (row["outcome"], row["largest_hole"]) == ("maker", "")
        assert int(row["rounds"]) == int(row["bound"]) == int(row["points"]) / 2 == expected
    for level in mblab.rows("--table", "levels"):
        surplus = int(level["strips"]) - int(level["guaranteed"])
        assert surplus == 0 if rows[int(level["row"])]["breaker"] == "stabber" else surplus >= 0


@pytest.mark.parametrize("threads", [1, 2])
def test_every_cell_gets_games_before_a_time_limit(mblab, threads):
    endless = "k = [3, 5, 8]\nmaker = 'random'\ngames = 500_000_000"
    done = mblab.run(endless, "--time-limit", 1, "--threads", threads, "--json", status=75)
    played = [cell["games"] for cell in json.loads(done.stdout)["cells"]]
    stored = [
        cell["done"] for cell in json.loads(mblab("status", "out.h5", "--json").stdout)["cells"]
    ]
    assert min(played) > 0 and stored == played


def test_the_summary_agrees_with_the_export(mblab):
    experiment = "k = 6\nmaker = 'random'\ngames = 500"
    (cell,) = json.loads(mblab.run(experiment, "--json").stdout)["cells"]
    won = [int(row["rounds"]) for row in mblab.rows() if row["outcome"] == "maker"]
    assert len(won) == 500
    assert (cell["wins"], cell["unfinished"], cell["bound"]) == (500, 0, None)
    assert cell["mean_rounds"] == pytest.approx(sum(won) / len(won))
    figures = [500, 500, 0, 0, min(won), f"{sum(won) / len(won):.2f}", max(won), "-"]
    assert mblab.run(experiment).stdout.splitlines()[-1].split() == list(map(str, figures))


def test_a_replayed_row_is_the_stored_game_and_verifies(mblab):
    mblab.run(MIXED)
    rows = mblab.rows()
    for row in rows[:216:7] + rows[-3:]:
        game = mblab.verified("replay", "out.h5", "--row", row["row"])
        assert all(str(game.get(name, "")) == row[name] for name in row if name != "row")
        assert len(game["moves"]) == int(row["points"])
    by_row = mblab("replay", "out.h5", "--row", len(rows) - 1).stdout
    assert mblab("replay", "out.h5", "--cell", row["cell"], "--index", 4999).stdout == by_row
    flags = "-k 6 --maker random --max-rounds 4 --seed 5 --index 4999".split()
    assert mblab("play", *flags).stdout == by_row


def test_growing_an_experiment_plays_only_what_is_new(mblab):
    mblab.run("k = 6\ngames = 50")
    assert "50 games stored, 110 to play" in mblab.run("k = [5, 6]\ngames = 80").stderr
    mblab.run("k = [5, 6]\ngames = 80", output="fresh.h5")
    assert mblab.exports("out.h5") == mblab.exports("fresh.h5")


@pytest.mark.parametrize("other", ["k = 6", "k = 5\nseed = 2", "k = 5\ngames = 9"])
def test_results_of_another_experiment_are_never_overwritten(mblab, other):
    mblab.run("k = 5")
    before = (mblab.folder / "out.h5").read_bytes()
    assert "another experiment" in mblab.run(other, status=2).stderr
    assert (mblab.folder / "out.h5").read_bytes() == before
    assert sorted(os.listdir(mblab.folder)) == ["e.toml", "out.h5"]


@pytest.mark.parametrize(
    "experiment, output, words",
    [
        ("\nk = 5\nbreakr = 'random'", "out.h5", "e.toml:3: unknown key 'breakr': did you mean"),
        ("k = 5", "missing/out.h5", "cannot write missing/out.h5: No such file"),
        ("k = 5", "e.toml/out.h5", "cannot write"),
        ("k = 5", ".", "it is a folder"),
        ("k = 5", "e.toml", "not an mblab result file"),
    ],
)
def test_bad_input_is_refused_before_any_work(mblab, experiment, output, words):
    refused = mblab.run(experiment, output=output, status=2)
    assert words in refused.stderr and refused.stdout == ""
    assert os.listdir(mblab.folder) == ["e.toml"]


def test_the_memory_limit_of_the_process_is_respected(mblab):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    refused = mblab.run("k = 13\nuntil = 'claim'", status=2, preexec_fn=limit_memory)
    assert "e.toml:1: one game needs" in refused.stderr


def test_the_thread_budget_follows_slurm_and_survives_pinning(mblab):
    def threads(**variables):
        return re.search(r"on (\d+) thread", mblab.run("k = 3", env=variables).stderr)[1]

    assert threads(SLURM_CPUS_PER_TASK="1") == "1"
    assert threads(OMP_PROC_BIND="true") == threads()


def test_progress_is_one_line_on_a_terminal_and_plain_lines_in_a_log(mblab):
    log = mblab.run(LONG).stderr
    assert "300000 of 300000 games" in log and "\r" not in log and "\033" not in log
    ours, theirs = pty.openpty()
    command = [mblab.path, "run", "e.toml", "-o", "other.h5", "--set", "games=100_000_000"]
    with subprocess.Popen(command, cwd=mblab.folder, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        while b", ETA" not in shown:
            shown += os.read(ours, 1000)
        process.kill()
    os.close(ours)
    assert b"\r\033[K" in shown
