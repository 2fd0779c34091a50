"""Made-up result files, laid out as docs/formats.md says."""

import hashlib

import h5py
import numpy as np

LABELS = {
    "outcome": ["maker", "breaker", "draw", "unfinished", "maker-forfeit", "breaker-forfeit"],
    "reason": ["", "max_rounds", "max_bits", "max_points", "illegal-move"],
    "failure": ["", "forfeit", "bound", "hole_bound", "expect"],
    "ended_by": ["maker", "breaker"],
}
GAMES = (
    "cell index outcome reason ended_by rounds strips largest_hole points coordinate_bits"
    " surviving_hole failure"
)
LEVELS = "row level round strips guaranteed"
SURVIVORS = "row round hole"


def game(rounds, outcome="maker", levels=(), survivors=None, **columns):
    """`levels` holds (level, round, strips, guaranteed), and `survivors` (round, hole)."""
    reason = "illegal-move" if "forfeit" in outcome else ""
    row = dict(outcome=outcome, reason="max_rounds" if outcome == "unfinished" else reason)
    row |= dict(rounds=rounds, ended_by="breaker", failure="", points=2 * rounds)
    hole = -1 if survivors is None else max((hole for _, hole in survivors), default=0)
    return row | dict(coordinate_bits=50, surviving_hole=hole) | columns, levels, survivors or ()


def cell(games, first_index=0, **settings):
    row = dict(game="monochromatic", k=5, t=1, bias="1:1", until="first-hole")
    row |= dict(maker="strips", breaker="random", n=-1)
    row |= {name: settings[name] for name in row if name in settings}
    row["key"] = hashlib.sha256(repr(row).encode()).hexdigest()[:16]
    builds = row["maker"] == "strips"
    bound = (5 * 4 ** (row["k"] - 2) - 2) // 3 * row["t"] if builds else -1
    row |= dict(games=len(games), bound=bound, max_rounds=bound if builds else 1000)
    row |= dict(ending=row["until"] if builds else "first-hole", maker_version=1, breaker_version=1)
    row |= dict(max_bits=100000, expect="", hole_bound=-1, maker_theorem="", breaker_theorem="")
    return row | settings, list(enumerate(games, first_index))


def claim_cell(k, surplus=(0,), t=1, **settings):
    """A game for each surplus, by which every level's survivors exceed the guarantee."""
    rounds = (5 * 4 ** (k - 2) - 2) // 3 * t
    guarantees = [(level, t * 4 ** (k - level)) for level in range(2, k + 1)]
    games = [
        game(rounds, levels=[(level, rounds, n + extra, n) for level, n in guarantees])
        for extra in surplus
    ]
    return cell(games, k=k, t=t, until="claim", **settings)


def write_results(path, cells, **attributes):
    games, levels, survivors = [], [], []
    for c, (row, played) in enumerate(cells):
        claim = row["ending"] == "claim"
        for index, (record, shown, changes) in played:
            levels += [(len(games), *level) for level in shown]
            survivors += [(len(games), *change) for change in changes]
            record = record | {name: words.index(record[name]) for name, words in LABELS.items()}
            record |= dict(cell=c, index=index, largest_hole=-1 if claim else row["k"])
            record["strips"] = shown[-1][2] if claim and shown else -1
            games.append([record[name] for name in GAMES.split()])

    root = dict(format="mblab-results", format_version=1, program_version="0.1", commit="abc123")
    root |= dict(family="plane", experiment="# Erdős\nseed = 1\n", overrides="", seed=1)
    with h5py.File(path, "w", libver=("v110", "v110")) as file:
        for name, value in (root | attributes).items():
            file.attrs[name] = np.bytes_(value.encode()) if isinstance(value, str) else value
        for name in cells[0][0]:
            values = [row[name] for row, _ in cells]
            values = [v.encode() if isinstance(v, str) else v for v in values]
            _write_column(file, f"cells/{name}", np.array(values))
        tables = dict(games=(GAMES, games), levels=(LEVELS, levels))
        for table, (names, rows) in (tables | dict(survivors=(SURVIVORS, survivors))).items():
            for i, name in enumerate(names.split()):
                _write_column(file, f"{table}/{name}", np.array([r[i] for r in rows], np.int64))
        for name, labels in LABELS.items():
            file[f"games/{name}"].attrs["labels"] = np.array(labels, "S")
    return str(path)


def _write_column(file, name, values):
    file.create_dataset(name, data=values, maxshape=(None,), compression="gzip", fletcher32=True)
