"""What the cells of every family have in common."""

import shlex
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from ..snapshot import as_argument
from ..statistics import Bounded

SIDES = ("maker", "breaker")


class Game(NamedTuple):
    """One game, and where to find it."""

    record: Any  # how it ended, as its family's Record
    path: str
    number: int  # its index in the cell


@dataclass(kw_only=True)
class Cell(ABC):
    """One combination of settings, with the games that all the files have of it."""

    key: str
    bound: int | None  # proved, on Maker's rounds
    tested: str = ""  # in an exhaustive search, the side that does not branch
    seeds: set[int] = field(default_factory=set)
    outside: list[str] = field(default_factory=list)  # the names of its outside players
    kept: set[tuple[str, int]] = field(default_factory=set)  # games that replay without those
    records: Counter[Any] = field(default_factory=Counter)  # how many games ended in each way
    worst: Game | None = None

    @property
    def games(self) -> int:
        return self.records.total()

    @property
    @abstractmethod
    def sample(self) -> Bounded:
        """The rounds of its games. To be read only once every game has been added."""

    @abstractmethod
    def setting(self, name: str) -> str | None:
        """None if it does not apply to this cell."""

    @abstractmethod
    def label(self) -> str:
        """The settings in words."""

    @abstractmethod
    def describe(self, record: Any) -> str:
        """How a game went for Maker."""

    @abstractmethod
    def badness(self, record: Any) -> tuple[float, ...]:
        """The greater, the worse for Maker."""

    def add(self, first: Game, games: int) -> None:
        """Count this game and the others with its record."""

        def rank(game: Game) -> tuple[Any, ...]:
            return bool(game.record.failure), self.badness(game.record), -game.number

        self.records[first.record] += games
        self.worst = max(self.worst or first, first, key=rank)

    def worst_entries(self) -> list[str | None]:
        """For tables: the worst game in words, and the command that replays it."""
        if not self.worst:
            return [None, None]
        record, path, index = self.worst
        failure = f", FAILED: {record.failure}" if record.failure else ""
        return [self.describe(record) + failure, self.replay_command(path, index)]

    def identity(self) -> list[str]:
        """For tables: its seeds and its key."""
        return [" ".join(map(str, sorted(self.seeds))), self.key]

    def broken_bounds(self) -> dict[str, str]:
        """In words, each `failure` that breaks something proved."""
        return {"bound": f"broke the proved bound of {self.bound} rounds"}

    def replay_command(self, path: str, index: int) -> str:
        words = ["mblab", "replay", as_argument(path), "--cell", self.key, "--index", str(index)]
        if (path, index) not in self.kept:
            words += [word for name in self.outside for word in ("--player", f"{name}=COMMAND")]
        return shlex.join(words)


C = TypeVar("C", bound=Cell)


def samples(cells: Iterable[C]) -> list[C]:
    """Those whose games are independent trials, and not the leaves of a search."""
    return [cell for cell in cells if not cell.tested]
