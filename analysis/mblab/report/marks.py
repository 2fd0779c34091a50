"""The marks of figures: what is observed is in colour, and what is proved is grey."""

from collections.abc import Collection, Mapping
from math import inf, nan
from typing import Any

from matplotlib.axes import Axes

from ..statistics import Estimate
from ..style import COLOURS

MARKERS = "osDphPX"  # Triangles are kept for values that are only bounded.
PROVED = "#B8B8B8"
BOUND_LINES = ["-", (0, (3, 1)), (0, (1, 1)), (0, (4, 1, 1, 1))]
TRIANGLES = "Triangles mark the least (△) and any most (▽) that a value may be"


def curve_look(number: int) -> dict[str, Any]:
    return {"color": COLOURS[number], "marker": MARKERS[number], "lw": 1, "ms": 4}


def draw_estimates(
    axes: Axes,
    points: Mapping[float, Estimate],
    look: dict[str, Any],
    hollow: Collection[float] = (),
    is_share: bool = False,
) -> list[Any]:
    """A curve with its intervals. Gives all that it drew, starting with the curve itself.

    A value that the games leave open is a triangle at each end of its range.
    """
    known = {x: nan if e.value is None else e.value for x, e in points.items()}
    drawn = list(axes.plot(list(known), list(known.values()), zorder=3, **look))
    empty = look | {"lw": 0, "mfc": "white", "zorder": 4}
    if hollow:
        drawn += axes.plot(list(hollow), [known[x] for x in hollow], **empty)
    for marker, end in (("^", "least"), ("v", "most")):
        ends = {x: getattr(e, end) for x, e in points.items()}
        if xs := [x for x, e in points.items() if e.value is None and ends[x] < inf]:
            drawn += axes.plot(xs, [ends[x] for x in xs], **empty | {"marker": marker, "ms": 5.5})
            dotted = {"color": look["color"], "lw": 0.8 * look["lw"], "ls": ":"}
            drawn += axes.plot(list(ends), list(ends.values()), **dotted) if look["lw"] else []
    # Except for a share, 0 stands for no limit, and a bar that ran down to it would pass for one.
    bars = [(x, e.low, e.high) for x, e in points.items() if e.low < e.high < inf]
    if bars := [bar for bar in bars if is_share or bar[1] > 0]:
        drawn.append(axes.vlines(*zip(*bars), color=look["color"], lw=4, alpha=0.35, zorder=2.4))
    return drawn


def draw_bound(axes: Axes, points: Mapping[float, float], number: int) -> Any:
    look = {"color": PROVED, "lw": 4, "ls": BOUND_LINES[number % len(BOUND_LINES)]}
    if len(points) == 1:  # One point makes no line.
        look |= {"marker": "_", "ms": 22, "mew": 4}
    return axes.plot(list(points), list(points.values()), solid_capstyle="butt", **look)[0]
