"""A cell of games on a board: its settings, and what each of its games shows.

A game that was undecided or forfeited shows only a range, and every statistic is worked out at both
ends. A game that max_rounds cut off is a result: the target was not built in the time allowed.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import NamedTuple

from ...statistics import Ranges, Wins
from .. import cell
from .settings import Settings, describe

Range = tuple[float, float]
NEVER = 2**40  # beyond every round


class Record(NamedTuple):
    """How a game ended. Games with equal records are counted together."""

    outcome: str
    reason: str
    failure: str
    rounds: int
    score: int  # -1 unless the game is s-of-k
    sets: int  # likewise
    doubted: int  # 1 if some test of the target ran out of its budget, else 0

    @property
    def kind(self) -> str:
        """One of maker, breaker, draw, cut off, undecided and forfeit."""
        if self.outcome == "unfinished":
            return "cut off" if self.reason == "max_rounds" else "undecided"
        return "forfeit" if self.outcome.endswith("forfeit") else self.outcome

    @property
    def in_doubt(self) -> bool:
        return self.kind in ("undecided", "forfeit")

    def share(self) -> Range:
        """Score per set. On a board without sets it is 0."""
        share = max(self.score, 0) / max(self.sets, 1)
        return share, 1 if self.in_doubt else share


@dataclass(kw_only=True)
class Cell(cell.Cell):
    settings: Settings
    # The values of the formulas: the biases of the side that builds and of the other, p and coin.
    a: int
    b: int
    density: Fraction | None
    coin: Fraction | None
    roles: tuple[str, str]  # of Maker's seat and Breaker's
    least_size: int | None
    versions: tuple[str, str]  # of the strategies
    is_irregular: bool  # whether the board's file has an opening, or other sets for Breaker
    lists_sets: bool = False  # whether the target is winning sets, and not a property
    sizes: Counter[int] = field(default_factory=Counter)  # of the boards

    @property
    def game(self) -> str:
        return self.settings["game"]

    @property
    def n(self) -> int | None:
        return int(self.settings["n"]) if "n" in self.settings else None

    @property
    def is_scored(self) -> bool:
        return self.game == "s-of-k"

    @property
    def is_avoided(self) -> bool:
        """Whether Maker's seat loses by the target."""
        return self.game == "avoider-enforcer"

    @property
    def mean_size(self) -> float:
        return sum(size * count for size, count in self.sizes.items()) / self.games

    @property
    def least_rounds(self) -> int | None:
        """No target is built sooner, on any board of this cell. None if that is not known."""
        # On a random board the least size is one sample's, and the next may have smaller sets.
        is_sampled = self.density is not None and self.lists_sets
        if not self.least_size or is_sampled or self.is_irregular:
            return None
        bias = max(self.a, self.b) if self.game == "strong" else self.a  # There, either may build.
        return -(-self.least_size // bias)

    def role(self, side: str = "maker") -> str:
        name = self.roles[side == "breaker"]
        return f"the {name} player" if self.game == "strong" else name.title()

    def setting(self, name: str) -> str | None:
        values = {"a": self.a, "b": self.b, "density": self.density, "coin": self.coin}
        if name in values:
            return None if values[name] is None else str(values[name])
        if name == "bias":
            return f"{self.settings['a']}:{self.settings['b']}" if "a" in self.settings else None
        if name in ("maker_version", "breaker_version"):
            return self.versions[name == "breaker_version"]
        return self.key if name == "cell" else self.settings.get(name)

    def label(self) -> str:
        return describe(self.settings)

    def total(self, kind: str) -> int:
        return sum(games for record, games in self.records.items() if record.kind == kind)

    def winner(self, record: Record) -> str:
        """A seat, or nothing. At max_rounds, the side that opposes the target has held out."""
        if record.kind != "cut off":
            return record.kind if record.kind in cell.SIDES else ""
        if self.game == "strong":
            return ""
        return "maker" if self.is_avoided or record.score > 0 else "breaker"

    def wins(self, side: str = "maker") -> Wins:
        sure = sum(n for record, n in self.records.items() if self.winner(record) == side)
        return Wins(sure, sure + self.total("undecided") + self.total("forfeit"), self.games)

    def is_built(self, record: Record) -> bool:
        """Whether the game ended because somebody's elements had the target."""
        if self.is_scored or record.kind not in cell.SIDES:
            return False
        return self.game == "strong" or (record.kind == "maker") != self.is_avoided

    @property
    def built(self) -> int:
        return sum(games for record, games in self.records.items() if self.is_built(record))

    @cached_property
    def sample(self) -> Ranges:
        """The rounds of the games in which the target was built, or may have been."""
        # One in doubt may not belong here at all, which only the widest range allows for.
        widest = self.least_rounds or 0, inf
        return self._ranges(
            lambda record: widest if record.in_doubt else self._rounds(record),
            lambda record: self.is_built(record) or record.in_doubt,
        )

    def decisive_rounds(self) -> Ranges:
        """For every game, the round in which Maker's seat won, or in which Avoider lost."""
        is_strong = self.game == "strong"
        return self._ranges(
            lambda r: (inf, inf) if is_strong and r.kind == "breaker" else self._rounds(r)
        )

    def shares(self) -> Ranges:
        return self._ranges(Record.share)

    def costs(self) -> Ranges:
        return self._ranges(self._cost)

    def _ranges(
        self, of: Callable[[Record], Range], counts: Callable[[Record], bool] = lambda _: True
    ) -> Ranges:
        ranges: Counter[Range] = Counter()
        for record in filter(counts, self.records):
            ranges[of(record)] += self.records[record]
        return Ranges(ranges)

    def _soonest(self, record: Record) -> int:
        """The first round in which the target may have stood."""
        return min(self.least_rounds or 0, record.rounds) if record.doubted else record.rounds

    def _rounds(self, record: Record) -> Range:
        if self.is_built(record):
            return self._soonest(record), record.rounds
        return self._soonest(record) if record.in_doubt else inf, inf

    def _cost(self, record: Record) -> Range:
        """Less is better for Maker's seat: a high score; or a quick win, no target, a slow loss."""
        if self.is_scored:
            least, most = record.share()
            return 1 - most, 1 - least
        win, loss = self._soonest(record), 2 * NEVER - self._soonest(record)
        if record.in_doubt:
            can_lose = self.is_avoided or self.game == "strong"
            return NEVER if self.is_avoided else win, loss if can_lose else NEVER
        if not self.is_built(record):
            return NEVER, NEVER
        return (win, record.rounds) if record.kind == "maker" else (2 * NEVER - record.rounds, loss)

    def badness(self, record: Record) -> tuple[float, ...]:
        forfeit = {"maker-forfeit": 1, "breaker-forfeit": -1}.get(record.outcome, 0)
        least, most = self._cost(record)
        return forfeit, most, least

    def describe(self, record: Record) -> str:
        words = {"maker": "won in", "breaker": "lost in", "draw": "drawn in"}
        words |= {"cut off": "cut off after", "undecided": "undecided after"}
        text = f"{words.get(record.kind, record.outcome + ' in')} round {record.rounds}"
        if self.is_scored and not record.in_doubt:
            score = f"scored {record.score} of {record.sets}"
            text = f"{score}, {text}" if record.kind == "cut off" else score
        return text
