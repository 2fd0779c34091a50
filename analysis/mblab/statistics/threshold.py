"""The threshold: where a chance that is monotone in some setting crosses 1/2.

No shape is assumed for the curve. So the interval's limits are settings that were played, and
nothing is said of what lies beyond them.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np
from scipy import special

from .estimate import CONFIDENCE, Estimate, Exact, jointly, tail
from .intervals import Wins, proportion


class Threshold(NamedTuple):
    verdict: str  # "bracketed", "exact", "not bracketed" or "not monotone"
    estimate: Estimate | None  # only for the first two
    # The confidence limits, or 0 and ∞ where the games give none. One may exist without the other.
    low: float = 0
    high: float = inf


def threshold(
    points: Mapping[float, Wins], rising: bool, confidence: float = CONFIDENCE
) -> Threshold:
    """From independent games at settings of at least 0. `rising` says that the chance grows."""
    xs = sorted(points)
    # From here on the chance falls: a rising chance to win is a falling chance not to.
    wins = [_opposite(points[x]) if rising else points[x] for x in xs]
    if _rises(wins, confidence):
        return Threshold("not monotone", None)

    above = _shown_above_half(wins, confidence)
    below = _shown_above_half([_opposite(w) for w in reversed(wins)], confidence)
    if above + below > len(xs):  # No falling curve is on both sides at one setting.
        return Threshold("not monotone", None)
    low, high = xs[above - 1] if above else 0, xs[-below] if below else inf

    games = [w.games for w in wins]
    least = _crossing(xs, _falling_fit([w.sure for w in wins], games))
    most = _crossing(xs, _falling_fit([w.possible for w in wins], games))
    if least is None or most is None:
        return Threshold("not bracketed", None, low, high)
    # Widened, if need be, to hold the estimate.
    low = min(low, max(x for x in xs if x <= least))
    high = max(high, min(x for x in xs if x >= most))
    return Threshold("bracketed", Estimate(least, most, low, high), low, high)


def exact_threshold(won: Mapping[float, bool], rising: bool) -> Threshold:
    """Finds the two settings between which the winner under best play changes."""
    xs = sorted(won)
    before = [x for x in xs if won[x] != rising]
    if before != xs[: len(before)]:
        return Threshold("not monotone", None)
    low, high = [0, *xs, inf][len(before) : len(before) + 2]
    if len(before) in (0, len(xs)):
        return Threshold("not bracketed", None, low, high)
    return Threshold("exact", Exact(low, high, low, high), low, high)


def _opposite(wins: Wins) -> Wins:
    return Wins(wins.games - wins.possible, wins.games - wins.sure, wins.games)


def _rises(wins: Sequence[Wins], confidence: float) -> bool:
    """Whether the chance is shown to be greater at some setting than at an earlier one."""
    rates = [proportion(w, jointly(confidence, len(wins))) for w in wins]
    ceilings = np.minimum.accumulate([rate.high for rate in rates])
    return any(rate.low > ceiling for rate, ceiling in zip(rates, ceilings))


def _shown_above_half(wins: Sequence[Wins], confidence: float) -> int:
    """At how many of the first settings the chance is shown to exceed 1/2.

    The tests stop at the first that fails, so only the test of the first setting whose chance is
    at most 1/2 can begin an error, and they need no correction for their number. No later setting
    has a greater chance, so that test may pool the games of 1, 2, 4, ... settings. Those share the
    error that is allowed, as 1/2, 1/4, 1/8, ... of it.
    """
    sure = np.cumsum([0, *(w.sure for w in wins)])
    games = np.cumsum([0, *(w.games for w in wins)])
    widths = 2 ** np.arange(len(wins).bit_length() + 1)
    for i in range(len(wins)):
        ends = np.minimum(i + widths, len(wins))
        by_luck = special.bdtrc(sure[ends] - sure[i] - 1, games[ends] - games[i], 0.5)
        if not (by_luck <= tail(confidence) / (2 * widths)).any():
            return i
    return len(wins)


def _falling_fit(wins: Sequence[int], games: Sequence[int]) -> list[Fraction]:
    """The likeliest chances that never rise: neighbours that break the order are pooled."""
    blocks: list[tuple[int, int, int]] = []  # wins, games and settings
    for won, played in zip(wins, games):
        width = 1
        while blocks and blocks[-1][0] * played < won * blocks[-1][1]:
            before = blocks.pop()
            won, played, width = won + before[0], played + before[1], width + before[2]
        blocks.append((won, played, width))
    return [Fraction(won, played) for won, played, width in blocks for _ in range(width)]


def _crossing(xs: Sequence[float], chances: Sequence[Fraction]) -> float | None:
    """Where straight lines between the chances pass 1/2; None unless they are on both sides."""
    half = Fraction(1, 2)
    if not chances[0] > half > chances[-1]:
        return None
    if level := [x for x, chance in zip(xs, chances) if chance == half]:
        return (level[0] + level[-1]) / 2
    i = sum(chance > half for chance in chances) - 1
    return xs[i] + (xs[i + 1] - xs[i]) * float((chances[i] - half) / (chances[i] - chances[i + 1]))
