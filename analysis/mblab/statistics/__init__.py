"""Estimates, intervals and fits for the round of Maker's win. docs/statistics.md explains them."""

from .effect import horizon, superiority
from .estimate import CONFIDENCE, Estimate
from .growth import base_interval, fit_exponential, fit_polynomial, successive_ratios
from .intervals import greatest, maximum, mean, minimum, quantile, ratio, survival, win_rate
from .sample import Sample

__all__ = [
    "CONFIDENCE",
    "Estimate",
    "Sample",
    "base_interval",
    "fit_exponential",
    "fit_polynomial",
    "greatest",
    "horizon",
    "maximum",
    "mean",
    "minimum",
    "quantile",
    "ratio",
    "successive_ratios",
    "superiority",
    "survival",
    "win_rate",
]
