"""A cell's settings, and the counts that stand for its games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from ...errors import InputError
from ...statistics import Sample
from ...verify.bias import parse_bias
from ...words import applying
from .. import cell
from ..cell import Game, limited

LATE_ROUND = 100  # Growing biases are ordered by their speed here.


class Settings(NamedTuple):
    """All that tells cells apart, other than k, what follows from it, and the limits."""

    ending: str
    until: str
    game: str
    bias: str
    t: int
    maker: str
    maker_version: str
    breaker: str
    breaker_version: str
    n: int  # Maker's points in the one-round game, and 0 in the others
    others: str  # any further settings, as "name = value"

    @property
    def kind(self) -> str:
        """The ending, or "one-round". Games of different kinds are never set side by side."""
        return self.game if self.game == "one-round" else self.ending

    def order(self) -> tuple[Any, ...]:
        return tuple(bias_order(v) if name == "bias" else v for name, v in self._asdict().items())

    def rules(self) -> list[str]:
        """The settings, other than the players and the ending, that are not the defaults."""
        return applying(
            (self.game != "monochromatic", self.game),
            (self.bias != "1:1", f"bias {self.bias}"),
            (self.t != 1, f"t = {self.t}"),
            (self.n != 0, f"n = {self.n}"),
            (self.others != "", self.others),
            (self.until != self.ending, f"until = {self.until} but Maker builds nothing"),
        )


class Record(NamedTuple):
    """How a game ended. Games with equal records are counted together."""

    outcome: str
    reason: str
    failure: str
    rounds: int
    surviving_hole: int  # -1 if the game has none
    strips: int  # likewise

    @property
    def held(self) -> bool:
        """Whether Breaker held out. A game that some other limit stopped shows no such thing."""
        return self.outcome == "unfinished" and self.reason == "max_rounds"

    @property
    def rank(self) -> int:
        """From Maker's best result, 0, to her worst, 5."""
        ranks = {"breaker-forfeit": 0, "maker": 1, "unfinished": 2 + self.held, "maker-forfeit": 5}
        return ranks.get(self.outcome, 4)

    def is_lost_by(self, side: str) -> bool:
        return self.rank > 2 if side == "maker" else self.rank < 2


class Steps:
    """The size of a hole in many games, kept as its changes, so that no game takes any room."""

    def __init__(self) -> None:
        # For each round, how many more games than before have each size. All start at 0.
        self.changes: dict[int, Counter[int]] = defaultdict(Counter)

    def add(self, round: int, old: int, new: int, games: int) -> None:
        self.changes[round].subtract({old: games})
        self.changes[round].update({new: games})

    def follow(self, games: int, last: int) -> list[tuple[int, int, float]]:
        """(round, largest size, mean size) in rounds 1 and `last`, and wherever they change."""
        sizes, steps = Counter({0: games}), []
        for round in sorted({1, last, *self.changes}):
            sizes.update(self.changes.get(round, {}))
            if round:
                steps.append((round, max(+sizes), mean(+sizes)))
        return steps


@dataclass(kw_only=True)
class Cell(cell.Cell):
    settings: Settings
    k: int
    hole_bound: int | None
    maker_theorem: str
    breaker_theorem: str
    has_foresight: bool = False  # whether Breaker knows Maker's moves in advance
    # How many games ended in each round. Each game is in exactly one of the five.
    won: Counter[int] = field(default_factory=Counter)
    lost: Counter[int] = field(default_factory=Counter)  # Breaker's wins in the one-round game
    cut_off: Counter[int] = field(default_factory=Counter)  # by max_rounds: Breaker held out
    stopped: Counter[int] = field(default_factory=Counter)  # by max_bits or max_points
    forfeited: Counter[int] = field(default_factory=Counter)
    # Claim games. For each level: how often each number of strips was kept, and the guarantee.
    strips: dict[int, Counter[int]] = field(default_factory=dict)
    guaranteed: dict[int, int] = field(default_factory=dict)
    margins: set[int] = field(default_factory=set)  # strips kept beyond a guarantee above 0
    # First-hole games that Breaker held: the largest hole so far, and after each Breaker turn.
    stood: Steps = field(default_factory=Steps)
    survived: Steps = field(default_factory=Steps)
    # One-round games that Breaker won: how many of them took each number of Breaker's points.
    breaker_points: Counter[int] = field(default_factory=Counter)

    @property
    def max_rounds(self) -> int:
        return self.limits["max_rounds"]

    @cached_property
    def sample(self) -> Sample:
        return Sample(self.won, self.cut_off, self.stopped + self.forfeited, self.lost.total())

    def add(self, first: Game, games: int) -> None:
        super().add(first, games)
        record = first.record
        unfinished = self.cut_off if record.held else self.stopped
        tallies = {"maker": self.won, "breaker": self.lost, "unfinished": unfinished}
        tallies.get(record.outcome, self.forfeited)[record.rounds] += games

    def not_played_out(self) -> dict[str, int]:
        return {
            "cut off": self.cut_off.total(),
            "stopped by a size limit": self.stopped.total(),
            "forfeited": self.forfeited.total(),
        }

    def other_settings(self) -> str:
        """For tables, which give max_rounds a column of its own."""
        limits = [f"{n} = {v}" for n, v in self.chosen_limits().items() if n != "max_rounds"]
        return ", ".join(filter(None, [self.settings.others, *limits]))

    def badness(self, record: Record) -> tuple[float, ...]:
        """A leaf is judged for the side that is tested, as `mblab exhaust` does."""
        if not self.tested:
            return record.rank, record.rounds, record.surviving_hole
        sign, shown = 1 if self.tested == "maker" else -1, max(record.strips, record.surviving_hole)
        return sign * record.rank, sign * record.rounds, -sign * shown

    def describe(self, record: Record) -> str:
        words = {"maker": "won", "breaker": "lost", "unfinished": f"stopped by {record.reason}"}
        how = "cut off after" if record.held else f"{words.get(record.outcome, record.outcome)} in"
        whose = "Maker " if self.tested and record.outcome in cell.SIDES else ""
        return f"{whose}{how} round {record.rounds}"

    def setting(self, name: str) -> str | None:
        if name == "n" and not self.settings.n:
            return None
        own = {"k": self.k, "max_rounds": self.max_rounds, "cell": self.key}
        return str(own[name] if name in own else getattr(self.settings, name))

    def broken_bounds(self) -> dict[str, str]:
        holes = f"broke the proved bound of {self.hole_bound} on surviving holes"
        return super().broken_bounds() | {"hole_bound": holes}

    def label(self) -> str:
        s = self.settings
        ending = ["claim"] if s.ending == "claim" else []
        phrases = [f"k = {self.k}", f"{s.maker} vs {s.breaker}", *s.rules(), *ending]
        return limited(", ".join(phrases), [self])


def longest(cells: Iterable[Cell]) -> list[Cell]:
    """One cell for each way to play: the one whose games went furthest.

    Cells that differ only in their limits may hold the same games, so they cannot be added up.
    """
    played = (cell for cell in cells if cell.games)
    ranked = sorted(played, key=lambda c: (c.leeway(), c.games, c.settings.until != "claim"))
    chosen = {(c.settings._replace(until=""), c.k): c for c in ranked}
    return sorted(chosen.values(), key=lambda c: (c.settings.order(), c.k))


def mean(tally: Counter[int]) -> float:
    return sum(value * count for value, count in tally.items()) / tally.total()


@cache
def bias_order(text: str) -> tuple[int, Fraction, str]:
    """Constant biases by size, then growing ones, then any that cannot be evaluated."""
    try:
        bias = parse_bias(text)
        return int(bias.grows), bias.speed(LATE_ROUND), text
    except InputError:
        return 2, Fraction(0), text
