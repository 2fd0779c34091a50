"""A pair of axes at a known scale, and the marks that every kind of board picture is made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba

from ...style import COLOURS
from ..scene import Floats, Group
from ..sheet import RASTER_FROM, SHADE
from .scenes import GREY, Scene

WIDEST, TALLEST = 5.9, 6.5  # inches
FAINT, PAIR = "#C4C4C4", COLOURS[2]
LARGEST_MARKER, SMALLEST_TEXT = 17, 4.5  # points


def marker_style(group: Group, size: float) -> dict[str, Any]:
    hollow = group.hollow and size > 2  # A smaller ring would vanish.
    return {
        "linestyle": "none",
        "marker": group.marker,
        "markersize": size * (0.88 if group.marker == "s" else 1),  # for an equal area
        "markerfacecolor": "white" if hollow else FAINT if group.hollow else group.colour,
        "markeredgecolor": group.colour,
        "markeredgewidth": size * hollow / (20 if group.colour == GREY else 8),
    }


class Canvas:
    def __init__(self, axes: Axes, scene: Scene) -> None:
        self.axes, self.scene = axes, scene
        self.inches = (WIDEST, WIDEST)
        self.unit = 1.0  # the distance between neighbours, in points
        self.notes: list[str] = []  # for the caption
        self.draws_edges = False  # whether elements are lines, which the legend must know
        axes.set_axis_off()

    def fit(self, places: Floats, unit: float, most: float = 0.6, border: float = 0.5) -> None:
        """Frames the places, with at most `most` inches between neighbours."""
        low, high = places.min(axis=0) - border * unit, places.max(axis=0) + border * unit
        scale = min(most / unit, *((WIDEST, TALLEST) / (high - low)))
        self.inches = (high - low)[0] * scale, (high - low)[1] * scale
        self.unit = unit * scale * 72
        self.axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))

    def lines(self, paths: Sequence[Any], colour: Any, width: float, **style: Any) -> None:
        style = {"capstyle": "round", "zorder": 1, "rasterized": len(paths) > RASTER_FROM, **style}
        self.axes.add_collection(
            LineCollection(paths, colors=colour, linewidths=width, clip_on=False, **style)
        )

    def faces(self, rings: Sequence[Floats]) -> None:
        style = {**SHADE, "linewidth": min(SHADE["linewidth"], self.unit / 20)}
        many = len(rings) > RASTER_FROM
        self.axes.add_collection(PolyCollection(rings, zorder=1.5, rasterized=many, **style))

    def halo(self, places: Floats, paths: Sequence[Any], disc: float, width: float) -> None:
        """Shades round some places and along some paths, with one outline for them all."""
        for colour, rim, z in ((SHADE["edgecolor"], 1.2, 1.5), (SHADE["facecolor"], 0, 1.6)):
            self.lines(paths, colour, width + rim, zorder=z)
            self.dots(places, marker="o", ms=disc + rim, color=colour, mew=0, ls="none", zorder=z)

    def dots(self, places: Floats, **style: Any) -> None:
        many = len(places) > RASTER_FROM
        self.axes.plot(*places.reshape(-1, 2).T, rasterized=many, clip_on=False, **style)

    def elements(self, elements: Any, places: Floats, size: float, faded: bool = False) -> None:
        """A marker at each place, in the look of the element that stands there."""
        for group in self.scene.groups:
            style = marker_style(group, size)
            if faded:
                for key in ("markerfacecolor", "markeredgecolor"):
                    style[key] = tuple(0.62 + 0.38 * np.array(to_rgba(style[key])[:3]))
            self.dots(places[np.isin(elements, group.members)], zorder=3, **style)

    def label(
        self, places: Floats, marker: float, above: bool = False, copies: Sequence[Any] = ()
    ) -> None:
        """Writes the scene's labels inside the markers, or next to them if they are long.

        Each of the `copies` is an element and a further place for it.
        """
        labels = self.scene.labels
        letters = max([2, *map(len, labels.values())])
        inside = letters <= 4
        size = min(8, 1.3 * marker / (letters + 0.4) if inside else 1.5 * self.unit / letters)
        if not labels or size < SMALLEST_TEXT:
            return
        self.notes.append(self.scene.label_note)
        for group in self.scene.groups:
            for element in filter(labels.__contains__, group.members):
                ink = "white" if inside and not group.hollow else "black"
                drop = 0 if inside else ((marker + size) / 2 + 1) * (-1 if above else 1)
                self.text(places[element], labels[element], size, drop, color=ink)
        for element, place in copies:
            if inside and element in labels:
                self.text(place, labels[element], size, color=GREY)

    def text(self, place: Any, words: str, size: float, drop: float = 0, **style: Any) -> None:
        self.axes.annotate(
            words,
            tuple(place),
            xytext=(0, -drop),
            textcoords="offset points",
            size=size,
            annotation_clip=False,
            **{"ha": "center", "va": "center_baseline", "zorder": 5, **style},
        )

    def pairs(self, ends: Floats, unit: float, bend: float = 0.18) -> None:
        """Joins neighbours by bars, and others by arcs, which miss the elements between."""
        t = np.linspace(0, 1, 24)[:, None]
        paths = []
        for a, b in ends:
            far = np.hypot(*(b - a)) > 1.05 * unit
            bulge = 4 * t * (1 - t) * bend * far * np.array([a[1] - b[1], b[0] - a[0]])
            paths.append(a + t * (b - a) + bulge if far else np.array([a, b]))
        self.lines(paths, PAIR, min(3.5, self.unit / 7), zorder=2)
