"""Moves, strips and plans, and the lines of the protocol that stand for them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from .points import Number, Pair, exact, fraction


class Strips(NamedTuple):
    """Strips of one size, from left to right, that are open towards (shear, -1) or an apex."""

    strips: Sequence[Sequence[int]]
    shear: Number = 0
    apex: int | None = None
    first: int | None = None  # round an apex, the point whose ray is the leftmost

    def words(self) -> str:
        frame = f"shear={fraction(self.shear)}"
        if self.apex is not None:
            first = self.strips[0][0] if self.first is None else self.first
            frame = f"apex={self.apex} first={first}"
        if len({len(strip) for strip in self.strips}) != 1:
            raise ValueError("there must be at least one strip, and all of one size")
        return f"{frame} size={len(self.strips[0])} vertices={_listed(chain(*self.strips))}"


class Plan(NamedTuple):
    """The strips that Maker is extending, and where their tips will go."""

    row: Strips
    group: int = 2
    windows: Sequence[Sequence[Number]] = ()
    gaps: Sequence[int] = ()  # in place of windows, round an apex

    def line(self) -> str:
        sites = f"windows={_listed(fraction(column) for column in chain(*self.windows))}"
        if self.row.apex is not None:
            sites = f"gaps={_listed(self.gaps)}"
        return f"plan {self.row.words()} group={self.group} {sites}"


class Move(NamedTuple):
    """A point, with an optional note, claim or plan."""

    point: Pair
    note: str = ""
    hole: Sequence[int] = ()  # Maker's claim, counterclockwise
    plan: Plan | None = None

    def lines(self) -> list[str]:
        x, y = exact(self.point)
        return [
            *([self.plan.line()] if self.plan else []),
            *([f"hole {_listed(self.hole)}"] if self.hole is not None and len(self.hole) else []),
            " ".join(["point", str(x), str(y), *self.note.split()]),
        ]


def read_number(word: str) -> Fraction:
    top, _, bottom = word.partition("/")
    return Fraction(int(top), int(bottom or 1))


def read_values(words: Iterable[str]) -> dict[str, str]:
    return {name: value for name, _, value in (word.partition("=") for word in words)}


def read_plan(words: Iterable[str]) -> Plan:
    values = read_values(words)
    lists = {name: text.split(",") if text else [] for name, text in values.items()}
    vertices, size = [int(word) for word in lists["vertices"]], int(values["size"])
    strips = [vertices[i : i + size] for i in range(0, len(vertices), size)]
    if "apex" in values:
        row = Strips(strips, apex=int(values["apex"]), first=int(values["first"]))
        return Plan(row, int(values["group"]), gaps=[int(word) for word in lists["gaps"]])
    columns = [read_number(word) for word in lists["windows"]]
    windows = list(zip(columns[::2], columns[1::2]))
    return Plan(Strips(strips, read_number(values["shear"])), int(values["group"]), windows)


def _listed(values: Iterable[object]) -> str:
    return ",".join(map(str, values))
