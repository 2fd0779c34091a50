"""Outside players, most of whom misbehave."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import h5py
import pytest

MOCK = ["--player", "mock=sh mock.sh"]
SOME_CRASH = "k = 6\ngames = 40\nbreaker = ['mock', 'mock(act=crash,every=5)']"


@pytest.fixture(autouse=True)
def processes(mblab, monkeypatch):
    """Lists the processes that this test has started. None may be left at its end."""
    shutil.copy(mblab.root / "tests/cli/mock_player.sh", mblab.folder / "mock.sh")
    monkeypatch.setenv("STARTS", str(mblab.folder / "starts"))

    def running():
        found = []
        for folder in Path("/proc").glob("[0-9]*"):
            try:
                if f"STARTS={mblab.folder}/starts\0".encode() in (folder / "environ").read_bytes():
                    found.append(int(folder.name))
            except OSError:
                pass
        return found

    yield running
    mblab.wait_until(lambda: not running(), poll=0.01)


def starts(mblab):
    return len((mblab.folder / "starts").read_text().split())


def edit(mblab):
    with open(mblab.folder / "mock.sh", "a") as file:
        file.write("# edited\n")


def kept(mblab, file):
    with h5py.File(mblab.folder / file) as result:
        return {name: column[:].tolist() for name, column in result["kept"].items()}


def start_run(mblab, act, *arguments):
    """A run that has reached the move in which the mock misbehaves."""
    (mblab.folder / "e.toml").write_text(f"k = 6\ngames = 1\nbreaker = 'mock(act={act})'")
    run = mblab.start("run", "e.toml", "-o", "out.h5", *MOCK, *arguments)
    mblab.wait_until((mblab.folder / "hidden").exists, poll=0.005)
    return run


def scripted(mblab, greeting, *answers):
    """A player who gives these answers to `move` and `show`, in turn."""
    (mblab.folder / "answers").write_text("".join(f"{answer}\n" for answer in answers))
    (mblab.folder / "scripted.sh").write_text(
        f"""exec 3< answers
        while read -r word rest; do case $word in
          mblab) printf '{greeting}\\nready\\n' ;;
          begin) echo ready ;;
          move | show) read -r answer <&3; echo "$answer" | tr ';' '\\n' ;;
        esac; done"""
    )
    return ["--player", "mine=sh scripted.sh"]


@pytest.mark.parametrize(
    "act, reason, detail",
    [
        ("crash", "crash", "mock exited with status 3"),
        ("kill", "crash", "was ended by signal 9"),
        ("fork", "crash", "exited with status 1"),
        ("close", "crash", "closed its output"),
        ("stall", "timeout", "gave no answer, and slept for 1.15 s"),
        ("drip", "timeout", "gave no answer"),
        ("shout", "crash", "status 1, after saying: the end"),
        ("flood", "long answer", "longer than 1048768 bytes"),
        ("garbage", "bad answer", "said 'hello ?[2J"),
        ("zero", "bad answer", "divides by zero"),
        ("pass", "bad answer", "is 'point X Y'"),
        ("repeat", "repeated point", "repeats move 0"),
    ],
)
def test_misbehaviour_forfeits_and_leaves_no_process(mblab, processes, act, reason, detail):
    limit = ["--timeout-ms", 50] if reason == "timeout" else []
    game = mblab.verified("play", "-k", 6, "--breaker", f"mock(act={act})", *MOCK, *limit)
    assert (game["outcome"], game["reason"], game["rounds"]) == ("breaker-forfeit", reason, 2)
    assert detail in game["detail"] and not processes()


def test_each_worker_keeps_its_process_and_sweeps_reach_the_player(mblab):
    mblab.run("k = 5\ngames = 60\nmaker = 'mock(every=1..3)'", *MOCK, "--threads=2")
    assert {row["maker"] for row in mblab.rows()} == {"mock", "mock(every=2)", "mock(every=3)"}
    assert 2 <= starts(mblab) <= 3  # The first only greets.
    lines = mblab("replay", "out.h5", "--row", 179, *MOCK, "--trace").stderr
    assert "mock < parameters act=none every=3\n" in lines
    error = mblab.run("k = 5\nmaker = 'mock(every=0)'", *MOCK, output="o.h5", status=2).stderr
    assert "from 1 to 100" in error


def test_what_a_player_does_after_a_game_costs_no_other_game(mblab):
    mblab.run("k = 5\ngames = 4\nmaker = 'mock(act=[leave,chatter])'", *MOCK, "--threads=1")
    assert [row["outcome"] for row in mblab.rows()] == ["maker"] * 8


def test_forfeits_are_results_and_the_same_games_are_kept_however_a_run_is_cut(mblab):
    note = mblab.run(SOME_CRASH, *MOCK, "--threads=1").stderr
    rows = mblab.rows()
    forfeits = [row for row in rows if row["outcome"] == "breaker-forfeit"]
    assert 3 < len(forfeits) < 20 and {(r["reason"], r["failure"]) for r in forfeits} == {
        ("crash", "")
    }
    assert f"--cell {forfeits[0]['cell']} --index {forfeits[0]['index']}" in note

    mblab.run(SOME_CRASH, *MOCK, "--set", "games=3", "--threads=3", output="grown.h5")
    mblab.run(SOME_CRASH, *MOCK, "--threads=2", output="grown.h5")
    for shard in range(2):
        mblab.run(SOME_CRASH, *MOCK, f"--shard={shard}/2", output=f"m.shard-{shard}-of-2.h5")
    mblab("merge", "-o", "m.h5")
    for file in ("grown.h5", "m.h5"):
        assert mblab.rows(file=file) == rows and kept(mblab, file) == kept(mblab, "out.h5")

    wins = [[row for row in cell if row["outcome"] == "maker"] for cell in (rows[:40], rows[40:])]
    worst = [max(cell, key=lambda row: int(row["rounds"])) for cell in wins]
    assert len(kept(mblab, "m.h5")["index"]) == 5
    for row in worst + forfeits[:3]:
        replay = ["replay", "m.h5", "--row", row["row"]]
        assert mblab(*replay, *MOCK).stdout == mblab(*replay).stdout
    replay = ["replay", "m.h5", "--row", forfeits[3]["row"]]
    assert "add --player mock=COMMAND" in mblab(*replay, status=2).stderr
    assert "status 3" in mblab(*replay, *MOCK).stdout


def test_a_crash_is_shown_once_and_its_last_line_is_kept(mblab):
    experiment = "k = 6\ngames = 12\nbreaker = 'mock(act=complain)'"
    messages = mblab.run(experiment, *MOCK, "--threads=2").stderr
    # Each game is played twice, to see whether its crash recurs.
    assert (messages.count("thinking\n"), messages.count("Traceback\n")) == (24, 1)
    assert messages.count("goes on crashing") == 1
    game = json.loads(mblab("replay", "out.h5", "--row", 2).stdout)
    assert game["detail"] == "mock exited with status 1, after saying: out of ideas"


def test_an_exception_in_python_costs_one_game_and_one_process(mblab):
    (mblab.folder / "mine.py").write_text(
        "from mblab.player import Player, serve\n"
        "open('starts', 'a').write('1 ')\n"
        "class Mine(Player):\n"
        "    def __init__(self, game): assert game.k != 4\n"
        "    def move(self): return self.game.board.near((0, 1 // (self.game.k - 5)))\n"
        "serve(Mine)"
    )
    player = ["--player", f"mine={sys.executable} mine.py"]
    messages = mblab.run("k = '3..6'\ngames = 5\nmaker = 'mine'", *player, "--threads=1").stderr
    assert [row["reason"] for row in mblab.rows()] == [""] * 5 + ["crash"] * 10 + [""] * 5
    assert (messages.count("Traceback"), starts(mblab)) == (2, 2 + 10)
    assert "ZeroDivisionError" in mblab("replay", "out.h5", "--row", 10).stdout


def test_the_report_names_games_that_replay_without_the_player(mblab, monkeypatch):
    monkeypatch.syspath_prepend(mblab.root / "analysis")
    from mblab import cell_statistics

    mblab.run("k = 6\ngames = 20\nbreaker = 'mock'", *MOCK)
    (command,) = cell_statistics(mblab.folder / "out.h5")["replay"]
    assert json.loads(mblab(*command.split()[1:]).stdout)["breaker"] == "mock"
    with h5py.File(mblab.folder / "out.h5", "r+") as file:
        del file["kept"]
    (command,) = cell_statistics(mblab.folder / "out.h5")["replay"]
    assert command.endswith(" --player mock=COMMAND")


def test_the_first_failure_is_kept_too(mblab):
    experiment = "k = 6\ngames = 20\nbreaker = 'mock'\nexpect = 'rounds < 3'"
    command = mblab.run(experiment, *MOCK, status=1).stderr.splitlines()[-1]
    assert json.loads(mblab(*command.split()[1:]).stdout)["index"] == 0


def test_a_released_file_can_grow_by_an_outside_player(mblab):
    old = shutil.copy(mblab.root / "tests/data/format-1.h5", mblab.folder / "out.h5")
    with h5py.File(old) as file:
        experiment = file.attrs["experiment"].decode()
    more = "[[sweep]]\nk = 6\nbreaker = 'mock(act=garbage)'"
    assert "8 games stored, 2 to play" in mblab.run(experiment + more, *MOCK).stderr
    mblab("merge", "-o", "both.h5", mblab.root / "tests/data/format-1.h5", "out.h5")
    assert mblab.rows(file="both.h5")[-1]["reason"] == "bad answer"


def test_timeouts_survive_a_resume_and_a_longer_limit_plays_them_again(mblab):
    experiment = "k = 6\ngames = 1\nbreaker = 'mock(act=wait)'\ntimeout_ms = 50"
    mblab.run(experiment, *MOCK)
    (mblab.folder / "go").touch()
    assert "no answer" in mblab("replay", "out.h5", "--row", 0, *MOCK).stdout
    mblab.run(experiment, *MOCK, "--set", "games=2")
    assert mblab.rows()[0]["reason"] == "timeout"
    mblab.run(experiment, *MOCK, "--set", "games=2", "--set", "timeout_ms=60000")
    assert [row["outcome"] for row in mblab.rows()] == ["maker", "maker"]


def test_an_edited_player_is_refused_by_resume_merge_and_replay(mblab):
    experiment = "k = 5\ngames = 40\nbreaker = 'mock'"
    mblab.run(experiment, *MOCK, "--shard=0/2", output="out.shard-0-of-2.h5")
    mblab.run(experiment, *MOCK, output="whole.h5")
    shutil.copy(mblab.folder / "mock.sh", mblab.folder / "moved here.sh")
    mblab("replay", "whole.h5", "--row", 0, "--player", "mock=sh 'moved here.sh'")
    edit(mblab)
    mblab.run(experiment, *MOCK, "--shard=1/2", output="out.shard-1-of-2.h5")
    for refused in (
        mblab.run(experiment, *MOCK, "--set", "games=50", output="whole.h5", status=2),
        mblab("merge", "-o", "out.h5", status=2),
        mblab("replay", "whole.h5", "--row", 0, *MOCK, status=2),
    ):
        assert "that player has been edited" in refused.stderr


def test_an_edit_during_a_run_ends_it_and_keeps_the_games_before(mblab):
    experiment = "k = 6\ngames = 60\nbreaker = 'mock(act=edit,every=20)'"
    error = mblab.run(experiment, *MOCK, "--threads=1", status=2).stderr
    assert "edited while in use: mock.sh has changed" in error
    assert {row["outcome"] for row in mblab.rows()} == {"maker"}


def test_a_task_refuses_a_player_that_was_edited_after_submit(mblab):
    (mblab.folder / "e.toml").write_text("k = 5\ngames = 9\nbreaker = 'mock'")
    text = mblab("submit", "e.toml", "-o", "out.h5", "--shards", 1, "--dry-run", *MOCK).stdout
    script = text.partition("# ---- merge.sh")[0]
    (copy,) = (word for word in script.split() if word.endswith(".toml"))
    Path(copy).parent.mkdir()
    shutil.copy(mblab.folder / "e.toml", copy)

    def task():
        environment = {**os.environ, "SLURM_ARRAY_TASK_ID": "0"}
        return subprocess.run(["sh", "-c", script], env=environment, capture_output=True, text=True)

    original = (mblab.folder / "mock.sh").read_text()
    edit(mblab)
    assert (refused := task()).returncode == 2 and "has been edited" in refused.stderr
    (mblab.folder / "mock.sh").write_text(original)
    assert task().returncode == 0 and len(mblab.rows(file="out.shard-0-of-1.h5")) == 9


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_run_that_is_ended_takes_every_process_with_it(mblab, processes, stop):
    with start_run(mblab, "hide") as run:
        assert len(processes()) >= 5
        run.send_signal(stop)
        assert run.wait() == (75 if stop == signal.SIGINT else -stop)
    assert mblab.rows() == []


def test_a_signal_that_reaches_the_player_first_is_no_forfeit(mblab, processes):
    with start_run(mblab, "trap") as run:
        player = int((mblab.folder / "starts").read_text().split()[-1])
        os.kill(player, signal.SIGTERM)
        while Path(f"/proc/{player}").exists():
            time.sleep(0.001)
        run.terminate()
        assert run.wait() == 75
    assert mblab.rows() == []


def test_time_in_suspension_does_not_count(mblab):
    with start_run(mblab, "wait", "--set", "timeout_ms=100") as run:
        run.send_signal(signal.SIGSTOP)
        time.sleep(1.4)  # longer than she may sleep
        run.send_signal(signal.SIGCONT)
        time.sleep(0.05)
        (mblab.folder / "go").touch()
        assert "did not recur" not in run.stderr.read() and run.wait() == 0
    assert mblab.rows()[0]["outcome"] == "maker"


def test_an_estimate_cuts_a_stalled_player_short(mblab):
    experiment = "k = 6\nmax_rounds = 3\ngames = 3\nbreaker = ['mock', 'mock(act=hide)']"
    text = mblab.run(experiment, *MOCK, "--estimate", "--time-limit=0.3", "--json").stdout
    assert json.loads(text)["cells"][1]["basis"] == "lower bound"


@pytest.mark.parametrize(
    "definition, cause",
    [
        ("sh mock.sh", "write NAME=COMMAND"),
        ("mock=", "the command is empty"),
        ("mock=./nothing", "No such file"),
        ("mock=./mock.sh | cat", "write a script"),
        ("mock=sh -c 'exit 4'", "exited with status 4"),
        ("mock=cat", "said 'mblab 1'"),
        ("mock=sleep 600", "flush its output"),
        ("mock=yes claims", "mock"),
        ("mock=echo parameter a 0 1..2", "'0' is not a whole number from 1 to 2"),
        (r"mock=printf 'sides left\nready\n'", "the sides are maker and breaker"),
        (r"mock=printf 'file gone\nready\n'", "cannot read its file 'gone'"),
        ("random=sh mock.sh", "choose another name"),
    ],
)
def test_a_command_that_is_no_player_is_bad_input(mblab, definition, cause):
    limit = ["--startup-limit=0.1"] if "sleep" in definition else []
    done = mblab.run("k = 5\nbreaker = 'mock'", "--player", definition, *limit, status=2)
    assert cause in done.stderr and not list(mblab.folder.glob("out.h5*"))


def test_no_file_can_name_a_command(mblab):
    assert "unknown key" in mblab.run("k = 5\nplayer = 'mock=sh mock.sh'", status=2).stderr
    assert not (mblab.folder / "starts").exists()


# She plays 0, 2 and 4, far from Breaker's unit square.
OPENING = ["point 10 -100", "pass", "point 12 -100.5", "strips size=1 vertices=0,2"]
PLAN = "plan size=1 vertices=0,2 group=2 windows=10,12"
CLAIM = ["play", "--until", "claim", "--maker", "mine", "--max-rounds", 3]


@pytest.mark.parametrize(
    "answers, outcome, detail",
    [
        (["point 11 -1e1 top", "strips size=3 vertices=0,4,2"], "maker", ""),
        (["hole 0,2,4;point 11 -10"], "maker", ""),
        (["point 11 -200", "strips size=3 vertices=0,4,2"], "maker-forfeit", "is no strip"),
        (["point 11 -10", "strips size=3 vertices=0,4,99"], "maker-forfeit", "is no strip"),
        (["point 11 -10", "strips size=0 vertices="], "maker-forfeit", "not a whole number"),
        (["hole 0,2,9;point 11 -10"], "maker-forfeit", "no 3-hole"),
        ([f"{PLAN};{PLAN}"], "maker-forfeit", "at most one plan"),
        ([PLAN.replace("10,12", "9,11")], "maker-forfeit", "window 0"),
        ([PLAN.replace("0,2", "0,7")], "maker-forfeit", "plan is unsound"),
        (["plan apex=0 first=9 size=1 vertices=2 group=1 gaps="], "maker-forfeit", "apex and"),
    ],
)
def test_a_makers_claims_are_checked(mblab, answers, outcome, detail):
    game = mblab.verified(*CLAIM, "-k", 3, *scripted(mblab, "claims", *OPENING, *answers))
    assert game["outcome"] == outcome and detail in game.get("detail", "")


@pytest.mark.parametrize("breaker, note", [("stabber", "stab"), ("flanker", "flank")])
@pytest.mark.parametrize(
    "plan", [PLAN, "plan apex=0 first=2 size=1 vertices=2 group=1 gaps=1"], ids=["shear", "apex"]
)
def test_built_in_breakers_read_an_outside_plan(mblab, breaker, note, plan):
    player = scripted(mblab, "claims", *OPENING, f"{plan};point 11 -101", "pass")
    game = json.loads(mblab(*CLAIM, "-k", 4, "--breaker", breaker, *player).stdout)
    assert game["reason"] == "max_rounds" and game["moves"][5]["note"] == note


def test_an_outside_breaker_reads_plans_and_may_end_the_one_round(mblab):
    play = ["play", "-k", 3, "--until", "claim", "--breaker", "mock", *MOCK, "--trace"]
    lines = mblab(*play).stderr
    assert "mock < plan shear=0 size=2 vertices=" in lines and "mock < tip " in lines
    player = scripted(mblab, "sides breaker", "point 5 7", "pass")
    game = mblab.verified("play", "-k3", "-n4", "--game=one-round", "--breaker=mine", *player)
    assert (game["outcome"], game["points"]) == ("maker", 5)


def test_the_check_finds_a_player_who_remembers_or_crashes(mblab):
    text = (mblab.folder / "mock.sh").read_text()
    for act, cause in [("remember", "played the same game differently"), ("crash", "status 3")]:
        (mblab.folder / "mock.sh").write_text(text.replace("act none", f"act {act}"))
        assert cause in mblab("check-player", *MOCK, status=1).stdout


@pytest.mark.parametrize("example", ["arch_maker.py", "centre_breaker.py", "parabola.sh"])
def test_the_examples_pass_the_check(mblab, example):
    program = sys.executable if example.endswith(".py") else "sh"
    player = f"mine={program} '{mblab.root}/examples/players/{example}'"
    report = json.loads(mblab("check-player", "--player", player, "--json").stdout)
    assert report["passed"] and len(report["trials"]) > 8


def test_a_python_player_may_print_and_her_imports_count_as_part_of_her(mblab):
    shutil.copy(mblab.root / "examples/players/arch_maker.py", mblab.folder)
    (mblab.folder / "mine.py").write_text(
        "import sys, arch_maker\n"
        "arch_maker.Arch.end = lambda self, outcome: print(outcome, 'numpy' in sys.modules)\n"
        "arch_maker.serve(arch_maker.Arch)"
    )
    player = ["--player", f"mine={sys.executable} -B mine.py"]
    done = mblab("play", "-k", 4, "--until", "claim", "--maker", "mine", *player)
    game = json.loads(done.stdout)
    assert done.stderr == "maker False\n" and game["witness"]["strips"] == [[0, 2, 4, 6]]
    assert game["maker_fingerprint"] in mblab("list", *player).stdout
    with open(mblab.folder / "arch_maker.py", "a") as file:
        file.write("# edited\n")
    assert game["maker_fingerprint"] not in mblab("list", *player).stdout
