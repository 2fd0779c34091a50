"""The effect size of a head-to-head: how often Maker wins sooner in one sample than in another."""

from math import inf

import numpy as np
from scipy import special

from .estimate import CONFIDENCE, Estimate, tail
from .sample import Bounded, Sample, Tally


def horizon(a: Sample, b: Sample) -> int | None:
    """The first round at which either sample has a game cut off. Comparisons stop there."""
    return min([*a.cut_off, *b.cut_off], default=None)


def superiority(a: Sample, b: Sample, confidence: float = CONFIDENCE) -> Estimate:
    """P(T_a < T_b) + P(T_a = T_b)/2, where games that both outlast the horizon are a tie."""
    return smaller(a, b, confidence, horizon(a, b))


def smaller(
    a: Bounded, b: Bounded, confidence: float = CONFIDENCE, last: int | None = None
) -> Estimate:
    """The chance that a's number is the smaller. Ties count half, and numbers past `last` tie."""

    def clipped(tally: Tally, *extra: tuple[float, int]) -> Tally:
        beyond = inf if last is None else last + 1
        return Tally(*((min(r, beyond), n) for r, n in tally.items()), *extra)

    least, _ = _moments(clipped(a.latest), clipped(b.earliest))
    most, _ = _moments(clipped(a.earliest), clipped(b.latest))
    # As in Clopper and Pearson's interval, each sample gets one imaginary extreme game that widens
    # the interval. So samples whose games are all alike still get an interval of some width.
    slow, fast = (inf, 1), (-inf, 1)
    low = _beta_quantile(clipped(a.latest, slow), clipped(b.earliest, fast), tail(confidence))
    high = _beta_quantile(clipped(a.earliest, fast), clipped(b.latest, slow), 1 - tail(confidence))
    return Estimate(least, most, min(low, least), max(high, most))


def _beta_quantile(a: Tally, b: Tally, p: float) -> float:
    """A quantile of the beta distribution that has the effect's mean and variance."""
    mean, variance = _moments(a, b)
    if mean in (0, 1):
        return mean
    size = mean * (1 - mean) / variance - 1
    return float(special.betaincinv(mean * size, (1 - mean) * size, p))


def _moments(a: Tally, b: Tally) -> tuple[float, float]:
    """The effect's mean and variance when each side's games get flat Dirichlet weights."""
    n, m = int(a.counts.sum()), int(b.counts.sum())
    # For each round of one sample: the other's games that tie with it, and a's score against all
    # of the other's games, with 2 points for winning sooner and 1 for a tie.
    ties_a = b.up_to(a.rounds) - b.below(a.rounds)
    ties_b = a.up_to(b.rounds) - a.below(b.rounds)
    score_a, score_b = 2 * (m - b.up_to(a.rounds)) + ties_a, 2 * a.up_to(b.rounds) - ties_b
    # In Python's integers, so that equal samples give exactly 1/2.
    mean = sum(map(int.__mul__, a.counts.tolist(), score_a.tolist())) / (2 * n * m)

    # Hoeffding's decomposition: the variance due to a's game, to b's, and to the pair.
    by_a = np.average((score_a / (2 * m) - mean) ** 2, weights=a.counts)
    by_b = np.average((score_b / (2 * n) - mean) ** 2, weights=b.counts)
    total = mean * (1 - mean) - np.average(ties_a / m, weights=a.counts) / 4
    variance = by_a / (n + 1) + by_b / (m + 1) + (total - by_a - by_b) / ((n + 1) * (m + 1))
    return mean, float(variance)
