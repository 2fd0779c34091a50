"""The one kind of figure that boards need: panels of estimates with intervals, and grey bounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from ...partition import chunks
from ...statistics import Estimate
from .. import layout
from ..marks import PROVED, curve_look, draw_bound, draw_estimates
from ..table import Table

PANEL = (4.0, 2.9)
PANELS_PER_PAGE = 6
LOG_RATIO = 15  # An axis whose ends differ by more may be logarithmic.


@dataclass(frozen=True)
class Line:
    label: str
    points: Mapping[float, Estimate]
    hollow: Sequence[float] = ()  # the places of the markers that are not filled


@dataclass(frozen=True)
class Bound:
    label: str
    points: Mapping[float, float]


@dataclass(frozen=True)
class Wall:
    """A bound on x, which belongs to one of the lines."""

    line: int
    x: float
    is_proved: bool


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    y_label: str
    lines: Sequence[Line]
    bounds: Sequence[Bound] = ()
    walls: Sequence[Wall] = ()
    is_share: bool = False  # whether y runs from 0 to 1
    seeks_threshold: bool = False  # If so, 1/2 is marked, and no line is moved sideways.
    shows_zero: bool = True


@dataclass(frozen=True)
class Chart:
    """A figure, and the table of its values, which gives it its name and title."""

    table: Table
    caption: str
    panels: list[Panel] = field(default_factory=list)

    def pages(self) -> list[layout.Page]:
        parts = chunks(self.panels, PANELS_PER_PAGE)
        return layout.paginate(self.table.name, self.table.title, parts, _page, self.caption)


def merge_bounds(bounds: Sequence[tuple[str, str, dict[float, float]]], lines: int) -> list[Bound]:
    """From each bound's name, its line's label and its values. Bounds that agree share a line."""
    merged: list[tuple[str, list[str], dict[float, float]]] = []
    for name, label, values in bounds:
        for other, labels, known in merged:
            common = values.keys() & known.keys()
            is_constant = len({*values.values(), *known.values()}) == 1
            agrees = common and all(values[x] == known[x] for x in common)
            if other == name and (is_constant or agrees):
                labels.append(label)
                known.update(values)
                break
        else:
            merged.append((name, [label], dict(values)))
    return [
        Bound(
            name + ("" if len(labels) == lines else f" for {'; '.join(labels)}"),
            dict(sorted(known.items())),
        )
        for name, labels, known in merged
    ]


def _page(panels: Sequence[Panel], caption: str) -> layout.Drawn:
    caption += " Curves are moved apart sideways." * any(map(_step, panels))
    titles, legends = layout.lettered([p.title for p in panels]), list(map(_legend, panels))
    figure, all_axes = layout.make_page(titles, [caption], 2, PANEL, legends)
    for axes, panel, labels in zip(all_axes, panels, legends):
        handles = [_draw_line(axes, panel, i) for i in range(len(panel.lines))]
        handles += [draw_bound(axes, bound.points, i) for i, bound in enumerate(panel.bounds)]
        handles += _draw_walls(axes, panel.walls)
        _set_axes(axes, panel)
        layout.legend_below(axes, handles, labels, handlelength=2.6)
    return [caption], figure


def _legend(panel: Panel) -> list[str]:
    labels = [line.label for line in panel.lines] + [bound.label for bound in panel.bounds]
    if panel.walls:
        labels.append(counting_label(all(wall.is_proved for wall in panel.walls)))
    return labels


def counting_label(is_proved: bool) -> str:
    return "counting bound (proved)" if is_proved else "counting bound (on average)"


def _step(panel: Panel) -> float:
    """The points by which each line is moved beyond the one before, so that none hides another."""
    return 0 if panel.seeks_threshold or len(panel.lines) < 2 else min(4, 16 / len(panel.lines))


def _draw_line(axes: Axes, panel: Panel, i: int) -> Any:
    line, shift = panel.lines[i], (i - (len(panel.lines) - 1) / 2) * _step(panel)
    drawn = draw_estimates(axes, line.points, curve_look(i), line.hollow, panel.is_share)
    for artist in drawn:
        artist.set_transform(offset_copy(axes.transData, axes.figure, shift, units="points"))
    return drawn[0]


def _draw_walls(axes: Axes, walls: Sequence[Wall]) -> list[Any]:
    """Grey, each under the marker of its line."""
    handles = []
    for wall in walls:
        dashes = "-" if wall.is_proved else (0, (2, 1))
        handles.append(axes.axvline(wall.x, ymax=0.95, color=PROVED, lw=2, ls=dashes, zorder=1.6))
        look = curve_look(wall.line) | {"mfc": "white"}
        axes.plot(wall.x, 0.975, transform=axes.get_xaxis_transform(), **look)
    return handles[:1]


def _set_axes(axes: Axes, panel: Panel) -> None:
    xs = sorted({x for line in panel.lines for x in line.points} | {w.x for w in panel.walls})
    ys = [e.least for line in panel.lines for e in line.points.values()]
    ys += [y for bound in panel.bounds for y in bound.points.values()]
    # Logarithmic only if the values crowd at the low end, as those of a doubling sweep do.
    if xs[-1] > LOG_RATIO * xs[0] > 0 and xs[(len(xs) - 1) // 2] < 0.25 * xs[-1]:
        axes.set_xscale("log")
        layout.log_ticks(axes.xaxis, xs[0], xs[-1])
    elif all(float(x).is_integer() for x in xs):
        layout.whole_ticks(axes.xaxis, 8)
    if panel.is_share:
        axes.set(ylim=(-0.04, 1.12 if panel.walls else 1.04), yticks=[0, 0.25, 0.5, 0.75, 1])
    elif max(ys) > LOG_RATIO * min(ys) > 0:
        axes.set_yscale("log")
        layout.log_ticks(axes.yaxis, min(ys), max(ys))
    elif panel.shows_zero:
        axes.set_ylim(0, 1.08 * max(axes.dataLim.ymax, 1e-9))
    if panel.seeks_threshold:
        axes.axhline(0.5, color="#888888", lw=0.6, zorder=1.5)
    axes.set(xlabel=panel.x_label, ylabel=panel.y_label)
