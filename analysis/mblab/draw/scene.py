"""What is drawn, in exact numbers, and what a view turns it into."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..verify.geometry import Point

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Group:
    """Points that look alike and share a line of the legend."""

    label: str
    members: list[int]
    colour: str
    marker: str
    hollow: bool = False


@dataclass(frozen=True)
class Witness:
    """Regions to shade. Each is the hull of its vertices, swept along `direction` if given."""

    label: str
    regions: list[list[int]]
    direction: Point | None = None

    @property
    def vertices(self) -> list[int]:
        return list(dict.fromkeys(vertex for region in self.regions for vertex in region))


@dataclass(frozen=True)
class Scene:
    title: str
    points: list[Point]
    noun: str  # "move" or "point"
    numbers: list[int]  # what the user calls each point
    groups: list[Group]
    witness: Witness | None
    caption: list[str]
    warnings: list[str] = field(default_factory=list)  # for the caption and standard error
    # Only a game has the rest.
    rounds: list[int] = field(default_factory=list)  # of each move
    notes: dict[int, str] = field(default_factory=dict)
    apex: int | None = None
    first: int | None = None  # the first move of the rounds that the user chose


@dataclass(frozen=True)
class View:
    """A scene as one panel shows it. The panel's frame is the square from -1 to 1."""

    label: str
    positions: Floats  # a row for each point, whether or not it is in the frame
    outlines: list[Floats]  # a polygon for each region; empty if it misses the frame
    axis_labels: tuple[str, str] = ("", "")
    extent: tuple[float, float, float, float] | None = None  # the frame's x and y, for ticks
    centre: int | None = None  # the point that a zoom looks at
    matrix: list[list[int]] | None = None  # of a straight view: takes (x, y, w) into the frame

    def in_frame(self) -> NDArray[np.bool_]:
        return np.asarray((np.abs(self.positions) <= 1).all(axis=1))
