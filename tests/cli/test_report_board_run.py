"""A report on games that the program has played on a board."""

import csv

# Any five vertices of K_n are a clique, so the count alone decides each game.
COUNTING = """
games = 8
board = "complete"
n = 23
elements = "vertices"
target = "clique(k=5)"
[[sweep]]
game = ["waiter-client", "client-waiter"]
bias = ["1:2", "1:3", "1:4", "1:5"]
[[sweep]]
game = ["maker-breaker", "avoider-enforcer"]
first = ["maker", "breaker"]
bias = ["2:5", "2:6", "2:7", "2:8", "2:9", "2:10"]
"""


def test_the_counting_bound_is_tight_where_any_elements_will_do(mblab):
    mblab.run(COUNTING)
    done = mblab.python("report", "out.h5", "-o", "out", "--pictures", 1, "--threads", 1)
    with open(mblab.folder / "out/thresholds.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 6 and not done.stderr
    for row in rows:
        bound = int(row["counting_bound"])
        assert (int(row["threshold_low"]), int(row["threshold_high"])) == (bound, bound + 1)
    assert (mblab.folder / "out/game-1.png").read_bytes().startswith(b"\x89PNG")
