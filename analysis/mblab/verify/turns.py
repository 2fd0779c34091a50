"""Whose turn it is, and which round each move belongs to.

A round is one point of Maker's and then Breaker's points before her next. At bias 1:s, Breaker
has placed ⌈ms⌉ points when round m is over.
"""

from dataclasses import dataclass
from fractions import Fraction


@dataclass
class Turns:
    speed: Fraction  # Breaker's points for each of Maker's
    round: int = 0  # which is also the number of Maker's points
    breaker_points: int = 0

    @property
    def round_is_over(self) -> bool:
        return self.breaker_points * self.speed.denominator >= self.round * self.speed.numerator

    @property
    def next_player(self) -> str:
        return "maker" if self.round_is_over else "breaker"

    @property
    def next_round(self) -> int:
        """The round in which the next move falls."""
        return self.round + 1 if self.round_is_over else self.round

    def advance(self) -> None:
        if self.round_is_over:
            self.round += 1
        else:
            self.breaker_points += 1
