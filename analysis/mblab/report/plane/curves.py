"""Curves, which are cells that differ in one variable, and the words that tell them apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...partition import group_by
from ..cell import limited, limits_reached
from ..variables import Value
from .cell import Cell, Settings, longest
from .variables import K, Variable


@dataclass(frozen=True)
class Curve:
    settings: Settings  # with the variable erased
    k: int | None  # unless it is the variable
    points: dict[Value, list[Cell]]  # in order; a worst case has a cell for each Breaker
    # Names come from here, so that a version is mentioned only if the report has several.
    maker: str
    breaker: str

    @property
    def cells(self) -> list[Cell]:
        return [cell for cells in self.points.values() for cell in cells]

    def rules(self) -> list[str]:
        """The settings, other than the players and the ending, that are not the defaults."""
        return ([] if self.k is None else [f"k = {self.k}"]) + self.settings.rules()

    def label(self) -> str:
        return limited(", ".join([f"{self.maker} vs {self.breaker}", *self.rules()]), self.cells)


class Names:
    """The strategies' names, with a version only for those that come in several."""

    def __init__(self, cells: Sequence[Cell], x: Variable = K) -> None:
        settings = [x.erase(s) for s in {cell.settings for cell in cells}]
        self.makers = {(s.maker, s.maker_version) for s in settings}
        self.breakers = {(s.breaker, s.breaker_version) for s in settings}

    def maker(self, s: Settings) -> str:
        return _name(s.maker, s.maker_version, self.makers)

    def breaker(self, s: Settings) -> str:
        return _name(s.breaker, s.breaker_version, self.breakers)

    def pairing(self, s: Settings) -> str:
        """The game, the players and each unusual setting but the bias."""
        rules = s._replace(game="monochromatic", bias="1:1").rules()
        return ", ".join([f"{s.game}: {self.maker(s)} vs {self.breaker(s)}", *rules])


Key = tuple[Settings, int]  # the settings and k, with the variable erased


def make_curves(cells: Sequence[Cell], x: Variable = K, one_round: bool = False) -> list[Curve]:
    """One-round cells have no rounds to count, so they are left out unless asked for."""
    keyed = _keyed(cells, x, one_round)
    groups: dict[tuple[Key, str], list[Cell]] = defaultdict(list)
    for key, cell in keyed:
        # A limit sets a cell apart only where the same settings were played further too.
        groups[key, limits_reached([cell]) if cell.is_outdone else ""].append(cell)

    names = Names([cell for _, cell in keyed], x)
    curves = [
        Curve(s, k or None, _points(members, x), names.maker(s), names.breaker(s))
        for ((s, k), _), members in groups.items()
    ]
    return sorted(curves, key=_order)


def worst_curves(cells: Sequence[Cell], x: Variable = K, one_round: bool = False) -> list[Curve]:
    """A curve for each Maker and rules, whose points hold every Breaker that she met there."""
    keyed = _keyed(longest(cells), x, one_round)
    groups: dict[Key, list[Cell]] = defaultdict(list)
    for (s, k), cell in keyed:
        groups[s._replace(breaker="", breaker_version="", until=s.ending), k].append(cell)

    names, curves = Names([cell for _, cell in keyed], x), []
    for (s, k), members in groups.items():
        points = _points(members, x)
        met = defaultdict(list)  # the values at which each Breaker played
        for value, at in points.items():
            for name in {names.breaker(x.erase(cell.settings)) for cell in at}:
                met[name].append(value.text)
        breakers = [
            name + f" (only at {x.name} = {', '.join(at)})" * (len(at) < len(points))
            for name, at in sorted(met.items())
        ]
        curves.append(Curve(s, k or None, points, names.maker(s), worst_of(breakers)))
    return sorted(curves, key=_order)


def worst_of(breakers: Sequence[str]) -> str:
    """They are named, since another Breaker may be much stronger than any of them."""
    *others, last = breakers
    return f"the worst of {', '.join(others)} and {last}" if others else last


def _keyed(cells: Iterable[Cell], x: Variable, one_round: bool) -> list[tuple[Key, Cell]]:
    return [
        ((x.erase(cell.settings), 0 if x == K else cell.k), cell)
        for cell in cells
        if cell.games and x.of(cell) and (one_round or cell.settings.kind != "one-round")
    ]


def _points(cells: list[Cell], x: Variable) -> dict[Value, list[Cell]]:
    points = group_by(cells, x.of)
    return {value: points[value] for value in sorted(filter(None, points))}


def _order(curve: Curve) -> tuple[object, ...]:
    return curve.settings.order(), curve.k or 0, min(cell.leeway() for cell in curve.cells)


def _name(strategy: str, version: str, present: set[tuple[str, str]]) -> str:
    """Arguments are ignored, since two versions may differ in the defaults that names leave out."""
    owner = strategy.partition("(")[0]
    versions = {v for name, v in present if name.partition("(")[0] == owner}
    return f"{strategy} v{version}" if len(versions) > 1 else strategy
