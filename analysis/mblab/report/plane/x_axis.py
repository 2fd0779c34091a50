"""A horizontal axis for any variable: k, a bias, or a strategy's parameter."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from .. import layout
from ..variables import Value
from .variables import BIAS, K, Variable

MOST_STEPS = 14  # An axis of so many of its smallest gaps still has room for its labels.


def make_x_axis(axes: Axes, x: Variable, values: Iterable[Value]) -> dict[Value, float]:
    """Where each value lies. The closest two are at least 1 apart."""
    ordered = sorted(set(values))
    if x == K:
        ks = {value: int(value.number) for value in ordered}
        layout.whole_x_axis(axes, list(ks.values()), "k, the size of the strip or hole")
        return dict(ks)

    label = "bias, Maker : Breaker" if x == BIAS else x.name
    gap = min((b.number - a.number for a, b in zip(ordered, ordered[1:])), default=1)
    span = ordered[-1].number - ordered[0].number
    if not any(value.rank for value in ordered) and 0 < gap and span <= MOST_STEPS * gap:
        places = [float((value.number - ordered[0].number) / gap) for value in ordered]
    else:
        places = list(map(float, range(len(ordered))))
        label += " (not to scale)" if ordered[0].rank == 0 and len(ordered) > 1 else ""
    shown = slice(None, None, len(ordered) // 20 + 1)
    crowded = (places[-1] + 1) * max(len(value.text) for value in ordered) > 55
    look = {"rotation": 30, "size": 7.5} if crowded else {}
    axes.set_xticks(places[shown], [value.text for value in ordered[shown]], **look)
    if crowded:  # Turned labels would push the axis's own into the legend.
        axes.tick_params(axis="x", pad=0)
        axes.xaxis.labelpad = 1
    axes.set(xlim=(-0.6, places[-1] + 0.6), xlabel=label)
    return dict(zip(ordered, places))
