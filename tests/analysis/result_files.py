"""Made-up result files, laid out as docs/formats.md says."""

import hashlib

import h5py
import numpy as np

LABELS = {
    "outcome": ["maker", "breaker", "draw", "unfinished", "maker-forfeit", "breaker-forfeit"],
    "reason": ["", "max_rounds", "illegal-move"],
    "ended_by": ["maker", "breaker"],
}
GAMES = "cell index outcome reason ended_by rounds strips largest_hole points coordinate_bits"
LEVELS = "row level round strips guaranteed"


def game(rounds, outcome="maker", levels=()):
    """`levels` holds (level, round, strips, guaranteed)."""
    return rounds, outcome, levels


def cell(games, first_index=0, **settings):
    row = dict(game="monochromatic", k=5, t=1, bias="1:1", until="first-hole")
    row |= dict(maker="strips", breaker="random")
    row |= {name: settings[name] for name in row if name in settings}
    row["key"] = hashlib.sha256(repr(row).encode()).hexdigest()[:16]
    builds = row["maker"] == "strips"
    bound = (5 * 4 ** (row["k"] - 2) - 2) // 3 * row["t"] if builds else -1
    row |= dict(games=len(games), bound=bound, max_rounds=bound if builds else 1000)
    row |= dict(ending=row["until"] if builds else "first-hole", maker_version=1, breaker_version=1)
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
    games, levels = [], []
    for c, (row, played) in enumerate(cells):
        claim = row["ending"] == "claim"
        for index, (rounds, outcome, shown) in played:
            levels += [(len(games), *level) for level in shown]
            reason = 0 if outcome == "maker" else 1 if outcome == "unfinished" else 2
            codes = LABELS["outcome"].index(outcome), reason, 1
            sizes = (shown[-1][2] if shown else -1, -1) if claim else (-1, row["k"])
            games.append((c, index, *codes, rounds, *sizes, 2 * rounds, 50))

    root = dict(format="mblab-results", format_version=1, program_version="0.1", commit="abc123")
    root |= dict(family="plane", experiment="# Erdős\nseed = 1\n", overrides="", seed=1)
    with h5py.File(path, "w", libver=("v110", "v110")) as file:
        for name, value in (root | attributes).items():
            file.attrs[name] = np.bytes_(value.encode()) if isinstance(value, str) else value
        for name in cells[0][0]:
            values = [row[name] for row, _ in cells]
            values = [v.encode() if isinstance(v, str) else v for v in values]
            _write_column(file, f"cells/{name}", np.array(values))
        for table, names, rows in (("games", GAMES, games), ("levels", LEVELS, levels)):
            for i, name in enumerate(names.split()):
                _write_column(file, f"{table}/{name}", np.array([r[i] for r in rows], np.int64))
        for name, labels in LABELS.items():
            file[f"games/{name}"].attrs["labels"] = np.array(labels, "S")
    return str(path)


def _write_column(file, name, values):
    file.create_dataset(name, data=values, maxshape=(None,), compression="gzip", fletcher32=True)
