"""The mean of a number between 0 and 1, such as the share of the sets that Maker scores."""

import numpy as np
from scipy import special

from .estimate import CONFIDENCE, Estimate, tail
from .sample import Bounded, Tally


def mean_share(sample: Bounded, confidence: float = CONFIDENCE) -> Estimate:
    """The interval uses flat Dirichlet weights, and one imaginary extreme game for each limit.

    For shares that are all 0 or 1, that is Clopper and Pearson's interval.
    """
    least, most = _mean(sample.earliest), _mean(sample.latest)
    low = _weighted_quantile(Tally(*sample.earliest.items(), (0, 1)), tail(confidence))
    high = _weighted_quantile(Tally(*sample.latest.items(), (1, 1)), 1 - tail(confidence))
    return Estimate(least, most, min(low, least), max(high, most))


def _mean(shares: Tally) -> float:
    # By each value's fraction of the games, so that equal shares give exactly that share.
    return float(shares.rounds @ (shares.counts / shares.counts.sum()))


def _weighted_quantile(shares: Tally, p: float) -> float:
    """A quantile of the beta distribution with the weighted mean's range, mean and variance."""
    first, span = shares.rounds[0], shares.rounds[-1] - shares.rounds[0]
    if not span:
        return float(first)
    places = (shares.rounds - first) / span
    mean = np.average(places, weights=shares.counts)
    spread = np.average((places - mean) ** 2, weights=shares.counts)
    size = mean * (1 - mean) * (shares.counts.sum() + 1) / spread - 1
    return float(first + span * special.betaincinv(mean * size, (1 - mean) * size, p))
