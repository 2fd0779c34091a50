"""Result files boiled down to counts for each cell. Only one file is in memory at a time."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..results import SLICE, Provenance, Results, read_results


class Settings(NamedTuple):
    """All that tells cells apart, other than k and what follows from it. Sorts as reports do."""

    ending: str
    until: str
    game: str
    bias: str
    t: int
    maker: str
    maker_version: str
    breaker: str
    breaker_version: str
    others: str  # any further columns of /cells, as "name = value"


@dataclass
class Cell:
    key: str
    settings: Settings
    k: int
    max_rounds: int
    bound: int | None
    seeds: set[int] = field(default_factory=set)
    # How many games ended in each round. Each game is in exactly one of the four.
    won: Counter[int] = field(default_factory=Counter)
    cut_off: Counter[int] = field(default_factory=Counter)
    forfeited: Counter[int] = field(default_factory=Counter)
    not_won: Counter[int] = field(default_factory=Counter)  # Breaker's wins, and draws
    # For each level of a claim game: how many games kept each number of strips, and the guarantee.
    survivors: dict[int, Counter[int]] = field(default_factory=dict)
    guaranteed: dict[int, int] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return (self.won + self.cut_off + self.forfeited + self.not_won).total()

    def tally_of(self, outcome: str) -> Counter[int]:
        if outcome.endswith("-forfeit"):
            return self.forfeited
        return {"maker": self.won, "unfinished": self.cut_off}.get(outcome, self.not_won)


@dataclass(frozen=True)
class Source:
    provenance: Provenance
    asked: int  # games that the experiment asks for
    games: int  # games in the file
    repeats: int  # those of them that an earlier file had too


def mean(tally: Counter[int]) -> float:
    return sum(value * count for value, count in tally.items()) / tally.total()


def summarise(paths: Sequence[str]) -> tuple[list[Cell], list[Source]]:
    pool = _Pool()
    sources = [pool.add(read_results(path)) for path in paths]
    return sorted(pool.cells.values(), key=lambda c: (c.settings, c.k, c.max_rounds)), sources


class _Pool:
    def __init__(self) -> None:
        self.cells: dict[tuple[str, Settings, int], Cell] = {}
        # A game is its cell, seed and index. These are the indices counted so far.
        self.counted: dict[tuple[int, int], Any] = {}

    def add(self, results: Results) -> Source:
        seed, games = results.provenance.seed, results.games
        cells = [self.cell_for(row) for row in results.cells.to_dict("records")]
        new = self.mark_new(cells, seed, games)

        for part in _slices(games):
            part = part[new[part.index]]
            for (c, outcome, rounds), n in _count(part, ["cell", "outcome", "rounds"]):
                cells[c].tally_of(outcome)[int(rounds)] += n

        cell_of = games["cell"].to_numpy()
        for part in _slices(results.levels):
            part = part[new[part["row"].to_numpy()] & part["strips"].notna().to_numpy()]
            part = part.assign(cell=cell_of[part["row"].to_numpy()])
            for (c, level, strips), n in _count(part, ["cell", "level", "strips"]):
                cells[c].survivors.setdefault(int(level), Counter())[int(strips)] += n
            for (c, level, least), _ in _count(part, ["cell", "level", "guaranteed"]):
                known = cells[c].guaranteed
                known[int(level)] = min(int(least), known.get(int(level), int(least)))

        asked = int(results.cells["games"].sum())
        return Source(results.provenance, asked, len(games), len(games) - int(new.sum()))

    def cell_for(self, row: dict[str, Any]) -> Cell:
        key, k, max_rounds, bound = (row.pop(name) for name in ("key", "k", "max_rounds", "bound"))
        del row["games"]
        t = int(row.pop("t"))
        if points := row.pop("start_points", ""):
            # Two files of one name may hold different positions, which must not share a curve.
            row["start"] += f" #{zlib.crc32(points.encode()):08x}"
        words = {name: str(row.pop(name)) for name in Settings._fields if name in row}
        others = [f"{name} = {v}" for name, v in row.items() if not pd.isna(v) and v != ""]
        settings = Settings(t=t, others=", ".join(others), **words)
        cell = Cell(
            str(key), settings, int(k), int(max_rounds), None if pd.isna(bound) else int(bound)
        )
        # The key leaves out versions and limits, but either changes what a game's record says.
        return self.cells.setdefault((cell.key, settings, cell.max_rounds), cell)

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


def _slices(table: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (table.iloc[start : start + SLICE] for start in range(0, len(table), SLICE))


def _count(table: pd.DataFrame, columns: list[str]) -> list[tuple[Any, int]]:
    """How often each combination of values occurs, leaving out those with an empty one."""
    sizes = table[columns].dropna().groupby(columns, observed=True).size()
    return [(values, int(n)) for values, n in sizes.items()]
