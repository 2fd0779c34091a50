"""How each Maker's rounds grow with k, against each Breaker and in her worst case."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ...statistics import (
    Estimate,
    base_interval,
    fit_exponential,
    fit_polynomial,
    successive_ratios,
)
from ...statistics.estimate import jointly
from ...statistics.growth import FEWEST_POINTS, Exponential, Polynomial
from ...words import applying, percent
from ..measure import Measure
from ..table import Entry, Table
from .cell import Cell
from .curves import Curve, Names, worst_curves, worst_of

COLUMNS = (
    "ending rules maker against k rounds ratios base exponential exponential_misfit polynomial"
    " polynomial_misfit remark"
).split()
RATIO_COLUMNS = "ending rules maker against from_k to_k rounds_before rounds_after ratio".split()


@dataclass(frozen=True)
class Series:
    """A Maker against the same Breakers at every k. A change of Breakers would pass for growth."""

    curve: Curve
    breakers: list[str]
    is_worst: bool  # whether at some k these are all the Breakers that she met
    ks: list[int]
    rounds: list[Estimate]
    ratios: list[Estimate]
    exponential: Exponential | None
    polynomial: Polynomial | None
    bases: tuple[float, float] | None

    @property
    def fitted(self) -> list[int]:
        return self.ks[: _known(self.rounds)] if self.polynomial else []

    def names(self) -> list[Entry]:
        against = ("worst of " if len(self.breakers) > 1 else "") + "; ".join(self.breakers)
        curve = self.curve
        return [curve.settings.ending, ", ".join(curve.rules()), curve.maker, against]

    def base(self) -> Estimate | None:
        if not self.exponential:
            return None
        b = round(self.exponential.b, 4)
        return Estimate(b, b, *self.bases) if self.bases else Estimate(b, b)


def make_series(cells: Sequence[Cell], y: Measure) -> list[Series]:
    names, found = Names(cells), []
    for curve in worst_curves(cells):
        met = {x: {names.breaker(c.settings): c for c in at} for x, at in curve.points.items()}
        fields = {tuple(sorted(at)) for at in met.values()}
        alone = {(breaker,) for at in met.values() for breaker in at}
        for field in sorted(fields | alone, key=lambda f: (-len(f), f)):
            points = {x: [at[b] for b in field] for x, at in met.items() if at.keys() >= {*field}}
            if len(points) >= 3:
                part = replace(curve, points=points, breaker=worst_of({*field}))
                found.append(_series(part, list(field), field in fields, y))
    return [series for series in found if _known(series.rounds) >= 2]


def _known(rounds: list[Estimate]) -> int:
    """Up to the first k that the games leave open. Fitting later ones would favour the quick."""
    return len(list(takewhile(lambda estimate: estimate.value, rounds)))


def _series(curve: Curve, breakers: list[str], is_worst: bool, y: Measure) -> Series:
    def estimates(together: int) -> list[Estimate]:
        strict = replace(y, confidence=jointly(y.confidence, together))
        return [strict.worst(cells) for cells in curve.points.values()]

    ks, rounds = [int(x.number) for x in curve.points], estimates(1)
    exponential = polynomial = bases = None
    if (known := _known(rounds)) >= FEWEST_POINTS:
        points = ks[:known], [estimate.least for estimate in rounds[:known]]
        exponential = fit_exponential(*points)
        polynomial = fit_polynomial(*points, exponential.misfit if exponential else 0)
        bases = base_interval(ks, estimates(len(ks))) if y.has_interval else (0, float("inf"))
    ratios = successive_ratios(ks, estimates(2))
    return Series(curve, breakers, is_worst, ks, rounds, ratios, exponential, polynomial, bases)


def remark(series: Series) -> str:
    if not series.fitted:
        return f"a fit needs {FEWEST_POINTS} decided values of k"
    last = series.fitted[-1]
    remarks = applying(
        (series.fitted != series.ks, f"fitted up to k = {last}; the next is undecided"),
        (not series.exponential, "no rising exponential fits"),
        (series.exponential and not series.bases, "no a·bᵏ + c meets every interval"),
    )
    return "; ".join(remarks)


def bare(estimate: Estimate) -> str:
    return str(Estimate(estimate.least, estimate.most))


def growth_table(all_series: Sequence[Series], y: Measure) -> Table:
    rows: list[list[Entry]] = []
    for s in all_series:
        row = [*s.names(), ", ".join(map(str, s.ks))]
        row += [", ".join(map(bare, s.rounds)), ", ".join(map(bare, s.ratios)), s.base()]
        for fit in (s.exponential, s.polynomial):
            row += [str(fit), f"{fit.misfit:.2%}"] if fit else [None, None]
        rows.append([*row, remark(s)])
    note = (
        f"Observed {y.label}, fitted as a·bᵏ + c, and by the polynomial of least degree that fits"
        " as closely, if the points allow one. A misfit is the root mean square of the relative"
        f" errors. The base b has a {percent(y.confidence)} interval, where the games give one,"
        " which assumes that form. A fit proves nothing about larger k."
    )
    unprinted = ("rounds", "polynomial", "exponential")
    return Table("growth", COLUMNS, rows, "Growth with k", note, ("base",), unprinted)


def ratio_table(all_series: Sequence[Series], y: Measure) -> Table:
    rows: list[list[Entry]] = [
        [*s.names(), s.ks[i], s.ks[i + 1], s.rounds[i], s.rounds[i + 1], ratio]
        for s in all_series
        for i, ratio in enumerate(s.ratios)
    ]
    note = (
        f"The factor by which the observed {y.label} grow for each step of k, with exact"
        f" {percent(y.confidence)} confidence intervals where the games give any."
    )
    return Table("ratios", RATIO_COLUMNS, rows, "Successive ratios", note, RATIO_COLUMNS[-3:])
