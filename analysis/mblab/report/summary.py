"""Result files boiled down to counts for each cell.

Only one file's games are in memory at a time, and only a slice of its levels or survivors.
"""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..results import SLICE, Provenance, partial_note, read_games, read_kept, read_slices
from ..snapshot import gathered
from .cell import Cell, Game, Record, Settings

DEFAULT_MAX_BITS = 100_000
DEFAULT_TIMEOUT_MS = 10_000


@dataclass(frozen=True)
class Failure:
    """The failing games of one cell in one file."""

    path: str
    cell: Cell
    expect: str
    first_index: int
    kinds: Counter[str]  # by the word in the `failure` column

    @property
    def replay(self) -> str:
        return self.cell.replay_command(self.path, self.first_index)


@dataclass(frozen=True)
class Source:
    provenance: Provenance
    asked: int  # games that the experiment asks for
    games: int  # games in the file
    repeats: int  # those of them that an earlier file had too
    failures: list[Failure]

    def partial(self) -> str:
        """A warning if there are fewer games than were asked for, and otherwise nothing."""
        note = partial_note(self.provenance.path, self.games, self.asked)
        return note if self.games < self.asked else ""


def summarise(paths: Sequence[str]) -> tuple[list[Cell], list[Source]]:
    pool = _Pool()
    sources = []
    for path in paths:
        with gathered(path) as whole:
            sources.append(pool.add(path, whole))
    cells = sorted(pool.cells.values(), key=lambda c: (c.settings.order(), c.k, c.max_rounds))
    return cells, sources


class _Pool:
    def __init__(self) -> None:
        self.cells: dict[tuple[str, Settings, int], Cell] = {}
        self.files: dict[str, str] = {}
        # A game is its cell, seed and index. These are the indices counted so far.
        self.counted: dict[tuple[int, int], Any] = {}

    def add(self, path: str, whole: str) -> Source:
        """Count the games of the file `whole`, which the user knows as `path`."""
        provenance, rows, games = read_games(whole)
        provenance = replace(provenance, path=path)
        cells = [self.cell_for(row) for row in rows.to_dict("records")]
        for cell, asked in zip(cells, rows["games"]):
            if cell.tested:
                cell.leaves[provenance.seed] = int(asked)
        for c, index in read_kept(whole):
            cells[c].kept.add((path, index))
        new = self.mark_new(cells, provenance.seed, games)
        held = new & (games["reason"] == "max_rounds").to_numpy()
        cell_of = games["cell"].to_numpy()

        for part in _slices(games):
            _add_games(path, cells, part[new[part.index]])
        for part in read_slices(whole, "levels"):
            row, claim = part["row"].to_numpy(), part["strips"].notna().to_numpy()
            part = part.assign(cell=cell_of[row])
            _add_strips(cells, part[new[row] & claim])
            for (c, r, size), n in _count(part[held[row] & ~claim], ["cell", "round", "level"]):
                cells[c].stood.add(r, size - 1 if size > 3 else 0, size, n)
        for part in _with_previous_hole(read_slices(whole, "survivors")):
            row = part["row"].to_numpy()
            part = part.assign(cell=cell_of[row])[held[row]]
            for (c, r, old, size), n in _count(part, ["cell", "round", "previous", "hole"]):
                cells[c].survived.add(r, old, size, n)

        # Repeated games are searched too, since this file may expect more of them.
        failures = _failures(path, cells, list(rows["expect"]), games)
        repeats = len(games) - int(new.sum())
        return Source(provenance, int(rows["games"].sum()), len(games), repeats, failures)

    def cell_for(self, row: dict[str, Any]) -> Cell:
        row = {name: None if pd.isna(value) else value for name, value in row.items()}
        key, k, max_rounds = str(row.pop("key")), int(row.pop("k")), int(row.pop("max_rounds"))
        bound, hole_bound = (_whole(row.pop(name)) for name in ("bound", "hole_bound"))
        theorems = str(row.pop("maker_theorem")), str(row.pop("breaker_theorem"))
        del row["games"], row["expect"]
        if row["max_bits"] == DEFAULT_MAX_BITS:
            del row["max_bits"]
        if row.get("timeout_ms") == DEFAULT_TIMEOUT_MS:
            del row["timeout_ms"]
        tested = {"maker": "breaker", "breaker": "maker"}.get(row.get("side", ""), "")
        outside = set()
        for side in ("maker", "breaker", "finisher"):
            # It counts as part of the version, so that two edits of a player are never pooled.
            if fingerprint := row.pop(f"{side}_fingerprint", ""):
                row[f"{side}_version"] = f"{row[f'{side}_version']}+{fingerprint}"
                outside.add(row[side].partition("(")[0])
        # A strategy has another file for each k, so only a second one for the same cell is named.
        files = " and ".join(
            filter(None, (row.pop(f"{s}_source", "") for s in ("maker", "breaker")))
        )
        if self.files.setdefault(key, files) != files:
            row["source"] = files
        search = _search(row) if tested else ""
        if points := row.pop("start_points", ""):
            # Two files of one name may hold different positions, which must not share a curve.
            row["start"] += f" #{zlib.crc32(points.encode()):08x}"

        t, n = int(row.pop("t")), int(row.pop("n") or 0)
        words = {name: str(row.pop(name)) for name in Settings._fields if name in row}
        phrases = [f"{name} = {v}" for name, v in row.items() if v not in (None, "")]
        others = ", ".join(filter(None, [*phrases, search]))
        settings = Settings(t=t, n=n if words["game"] == "one-round" else 0, others=others, **words)
        cell = Cell(
            key,
            settings,
            k,
            max_rounds,
            bound,
            hole_bound,
            *theorems,
            tested,
            outside=sorted(outside),
        )
        # The key leaves out versions and limits, but either changes what a game's record says.
        return self.cells.setdefault((key, settings, max_rounds), cell)

    def mark_new(self, cells: list[Cell], seed: int, games: pd.DataFrame) -> Any:
        """For each game, whether no earlier file had it."""
        new = np.ones(len(games), bool)
        indices = games["index"].to_numpy()
        starts = games["cell"].searchsorted(np.arange(len(cells) + 1, dtype=np.int32))
        for cell, rows in zip(cells, map(slice, starts, starts[1:])):
            cell.seeds.add(seed)
            before = self.counted.get((id(cell), seed), indices[:0])
            new[rows] = ~np.isin(indices[rows], before)
            self.counted[id(cell), seed] = np.concatenate([before, indices[rows][new[rows]]])
        return new


def _search(row: dict[str, Any]) -> str:
    """Takes the settings of an exhaustive search out of the row, and puts them in words."""
    side, depth, after, trunk = (row.pop(name) for name in ("side", "depth", "after", "trunk"))
    finisher, version = row.pop("finisher"), row.pop("finisher_version")
    words = f"{side.title()} branches to depth = {depth}"
    words += f" after {after} points" if after else ""
    words += f", trunk = {trunk}" if trunk else ""
    words += f", finisher = {finisher} v{version}" if finisher != row[side] else ""
    return words + (f", tree v{tree}" if (tree := row.pop("tree_version")) != 1 else "")


def _add_games(path: str, cells: list[Cell], games: pd.DataFrame) -> None:
    indices = games["index"].to_numpy()
    for (c, *record), n, first in _groups(games, ["cell", *Record._fields]):
        cells[c].add(Game(Record(*record), path, cells[c].key, int(indices[first])), n)
    for (c, points), n in _count(games[games["outcome"] == "breaker"], ["cell", "points"]):
        cells[c].breaker_points[points - cells[c].settings.n] += n


def _add_strips(cells: list[Cell], levels: pd.DataFrame) -> None:
    for (c, level, strips, least), n in _count(levels, ["cell", "level", "strips", "guaranteed"]):
        cell = cells[c]
        cell.strips.setdefault(level, Counter())[strips] += n
        if least >= 0:
            cell.guaranteed[level] = min(least, cell.guaranteed.get(level, least))
        if least > 0:
            cell.margins.add(strips - least)


def _with_previous_hole(parts: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    """Adds the size before each change. A game's rows may lie in two parts."""
    last_row, last_hole = -1, 0
    for part in parts:
        rows, holes = np.append(last_row, part["row"]), np.append(last_hole, part["hole"])
        yield part.assign(previous=np.where(rows[1:] == rows[:-1], holes[:-1], 0))
        last_row, last_hole = rows[-1], holes[-1]


def _failures(
    path: str, cells: list[Cell], expects: list[str], games: pd.DataFrame
) -> list[Failure]:
    found: dict[int, Failure] = {}
    for part in _slices(games):
        part = part[part["failure"].notna()]
        firsts = part.drop_duplicates("cell")
        for c, index in zip(firsts["cell"], firsts["index"]):
            found.setdefault(c, Failure(path, cells[c], expects[c], int(index), Counter()))
        for (c, kind), n in _count(part, ["cell", "failure"]):
            found[c].kinds[kind] += n
    return list(found.values())


def _whole(value: Any) -> int | None:
    return None if value is None else int(value)


def _slices(table: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (table.iloc[start : start + SLICE] for start in range(0, len(table), SLICE))


def _count(table: pd.DataFrame, columns: list[str]) -> Iterator[tuple[list[Any], int]]:
    return ((values, n) for values, n, _ in _groups(table, columns))


def _groups(table: pd.DataFrame, columns: list[str]) -> Iterator[tuple[list[Any], int, int]]:
    """Each combination of values, how often it occurs, and the position of its first row.

    An empty label is "", and an empty number -1.
    """
    codes, labels = {}, {}
    for name in columns:
        if table[name].dtype == "category":
            codes[name] = table[name].cat.codes.to_numpy()
            labels[name] = [*table[name].cat.categories, ""]  # The code of an empty one is -1.
        else:
            codes[name] = table[name].fillna(-1).to_numpy(np.int64)
    positions = pd.DataFrame(codes).reset_index(names="position").groupby(columns)["position"]
    for values, n, first in positions.agg(["size", "min"]).itertuples():
        yield [labels[c][v] if c in labels else int(v) for c, v in zip(columns, values)], n, first
