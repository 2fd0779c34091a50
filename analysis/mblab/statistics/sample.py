"""What some games show about T, the round in which Maker wins, or about any other number."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, Protocol

import numpy as np


class Tally:
    """A multiset of rounds, in which infinity stands for never."""

    def __init__(self, *parts: tuple[float, int]) -> None:
        rounds, counts = np.array([part for part in parts if part[1]], float).reshape(-1, 2).T
        self.rounds, places = np.unique(rounds, return_inverse=True)
        self.counts = np.bincount(places, counts).astype(np.int64)
        self._running = np.append(0, self.counts.cumsum())

    def items(self) -> list[tuple[float, int]]:
        return list(zip(self.rounds.tolist(), self.counts.tolist()))

    def up_to(self, rounds: Any) -> Any:
        """How many members are at most this, or at most each of these."""
        return self._running[self.rounds.searchsorted(rounds, "right")]

    def below(self, rounds: Any) -> Any:
        return self._running[self.rounds.searchsorted(rounds, "left")]

    def ranked(self, rank: int) -> float:
        """The member of this rank, counted from 1. Before the first is 0, after the last ∞."""
        if rank > self._running[-1]:
            return inf
        return float(self.rounds[self._running.searchsorted(rank) - 1]) if rank else 0.0


class Bounded(Protocol):
    """Independent games, each of which confines a number to a range."""

    @property
    def games(self) -> int:
        """The number of games."""

    @property
    def earliest(self) -> Tally:
        """The least value that each game allows."""

    @property
    def latest(self) -> Tally:
        """The greatest value that each game allows."""


class Ranges:
    """A Bounded sample, given by the number of games with each range (least, most)."""

    def __init__(self, counts: Counter[tuple[float, float]]) -> None:
        self.games = counts.total()
        if not self.games:
            raise ValueError("a sample needs at least one game")
        self.earliest = Tally(*((least, n) for (least, _), n in counts.items()))
        self.latest = Tally(*((most, n) for (_, most), n in counts.items()))


@dataclass(frozen=True)
class Sample:
    """Independent games of one cell, counted by the round r in which they ended.

    A game that Maker did not win confines T to a range. Every statistic is worked out at both ends
    of those ranges, so it assumes nothing about why a game stopped.
    """

    won: Counter[int] = field(default_factory=Counter)  # T = r
    cut_off: Counter[int] = field(default_factory=Counter)  # T > r
    interrupted: Counter[int] = field(default_factory=Counter)  # T ≥ r: a size limit or a forfeit
    lost: int = 0  # T = ∞: Breaker's wins in the one-round game

    def __post_init__(self) -> None:
        if not self.games:
            raise ValueError("a sample needs at least one game")

    @classmethod
    def from_games(cls, games: Any) -> "Sample":
        """From the rows of `load(...).games` that belong to one cell of the plane."""
        if "undecided_tests" in games:
            raise ValueError("these games are on a board: use mblab.cell_statistics, or Ranges")
        if games["cell"].nunique() > 1:
            raise ValueError("the games of a sample must all belong to one cell")
        won, lost = games["outcome"] == "maker", games["outcome"] == "breaker"
        cut_off = games["reason"] == "max_rounds"
        kinds = won, cut_off, ~(won | lost | cut_off)
        a, b, c = (Counter(games["rounds"][kind].value_counts().to_dict()) for kind in kinds)
        return cls(a, b, c, int(lost.sum()))

    @cached_property
    def games(self) -> int:
        return self.won.total() + self.cut_off.total() + self.interrupted.total() + self.lost

    @cached_property
    def earliest(self) -> Tally:
        """The least T that each game allows."""
        beyond = ((r + 1, n) for r, n in self.cut_off.items())
        return Tally(*self.won.items(), *beyond, *self.interrupted.items(), (inf, self.lost))

    @cached_property
    def latest(self) -> Tally:
        """The greatest T that each game allows."""
        return Tally(*self.won.items(), (inf, self.games - self.won.total()))
