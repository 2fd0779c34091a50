"""One view, painted on one pair of axes."""

from collections.abc import Sequence
from math import sqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.patheffects import withStroke

from .scene import Floats, Group, Scene, View

SHADE = {"facecolor": "#FAEFA8", "edgecolor": "#6B6020", "linewidth": 0.7}
RASTER_FROM = 5000  # points of a kind, beyond which a vector file grows large and slow to open
MOST_NUMBERED = 20
GRID = 32  # squares along a side, for judging how crowded a place is
FINDABLE = 3.0  # a marker size, in points


def marker_style(group: Group, size: float) -> dict[str, Any]:
    stroked = group.hollow or group.marker == "x"
    return {
        "linestyle": "none",
        "marker": group.marker,
        "markersize": size * (1.8 if group.marker == "x" else 1),  # A cross may lie on a point.
        "markerfacecolor": "none" if group.hollow else group.colour,
        "markeredgecolor": group.colour,
        "markeredgewidth": size / 5 if stroked else 0,
    }


def paint(axes: Axes, scene: Scene, view: View, zoomed: Sequence[int], inches: float) -> None:
    """`zoomed` are the points that have a zoom, and so are numbered wherever they appear."""
    left, right, bottom, top = view.extent or (-1, 1, -1, 1)

    def placed(positions: Floats) -> Floats:
        return np.asarray((positions + 1) / 2 * (right - left, top - bottom) + (left, bottom))

    _frame(axes, view)
    axes.set(xlim=(left, right), ylim=(bottom, top))
    for outline in view.outlines:
        if len(outline):
            axes.add_patch(Polygon(placed(outline), joinstyle="round", **SHADE))

    seen, positions = view.in_frame(), placed(view.positions)
    count = int(seen.sum())
    size = min(5.5, max(0.6, 18 * inches / sqrt(max(count, 1))))
    is_vertex = np.zeros(len(seen), dtype=bool)
    is_vertex[scene.witness.vertices if scene.witness else []] = True
    vertex_size = max(size, FINDABLE)
    if is_vertex.any():
        # Large, unless they would bury the witness.
        breadth = np.ptp(view.positions[is_vertex], axis=0).max() * inches
        vertex_size = max(vertex_size, min(6, 12 * breadth / sqrt(is_vertex.sum())))
    sizes = _sizes(view, size, inches)
    # In reverse, so that Maker's points lie on top of the fences around them.
    for group in reversed(scene.groups):
        members = np.array(group.members)
        members = members[seen[members]]
        vertices, others = members[is_vertex[members]], members[~is_vertex[members]]
        if 200 * len(members) < count:  # such as the one rejected move
            sizes[others] = max(size, FINDABLE)
        for step in np.unique(sizes[others]):
            style = marker_style(group, step)
            part = others[sizes[others] == step]
            axes.plot(*positions[part].T, rasterized=len(others) > RASTER_FROM, **style)
        style = marker_style(group, vertex_size)
        if not group.hollow:
            style.update(markeredgecolor="black", markeredgewidth=0.7)
        axes.plot(*positions[vertices].T, zorder=3, **style)

    numbered = {i for i in zoomed if seen[i]}
    if view.centre is not None and count <= MOST_NUMBERED:
        numbered.update(np.flatnonzero(seen).tolist())
    for i in sorted(numbered):
        across, up = np.where(view.positions[i] > 0.8, -1, 1)  # away from the frame
        axes.annotate(
            str(scene.numbers[i]),
            tuple(positions[i]),
            xytext=(3 * across, 3 * up),
            ha="left" if across > 0 else "right",
            va="bottom" if up > 0 else "top",
            textcoords="offset points",
            size=7.5,
            weight="bold" if i in zoomed else "normal",
            path_effects=[withStroke(linewidth=2, foreground="white")],
            zorder=4,
        )


def _sizes(view: View, usual: float, inches: float) -> Floats:
    """Each marker's size. Where a crowded picture is sparse they grow, so as not to be lost."""
    columns, rows = np.clip((view.positions + 1) / 2 * GRID, 0, GRID - 1).astype(int).T + 1
    counts = np.zeros((GRID + 2, GRID + 2))
    np.add.at(counts, (columns, rows), view.in_frame())
    near = sum(counts[columns + i, rows + j] for i in (-1, 0, 1) for j in (-1, 0, 1))
    sizes = 30 * inches / GRID / np.sqrt(np.maximum(near, 1))
    # Few different sizes, since each takes a plot of its own.
    return np.asarray(np.maximum(usual, np.minimum(np.round(sizes * 4) / 4, FINDABLE)))


def _frame(axes: Axes, view: View) -> None:
    for spine in axes.spines.values():
        spine.set(visible=True, color="#888888", linewidth=0.6)
    axes.set_xlabel(view.axis_labels[0])
    axes.set_ylabel(view.axis_labels[1])
    if view.extent:
        axes.locator_params(nbins=5)
        axes.ticklabel_format(style="plain", useOffset=False)
        axes.tick_params(labelsize=7.5, color="#888888")
        # Turned, so that long numbers fit in the margin.
        axes.tick_params(axis="y", labelrotation=90)
        for label in axes.get_yticklabels():
            label.set_verticalalignment("center")
    else:
        axes.set(xticks=[], yticks=[])
