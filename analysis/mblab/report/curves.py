"""Curves, which are cells that differ only in k, and the words that tell them apart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from .cell import Cell, Settings

DEFAULT_MAX_ROUNDS = 1000  # for a Maker with no proved bound


@dataclass(frozen=True)
class Curve:
    settings: Settings
    limit: int | None  # max_rounds, unless it is the default, which follows k
    cells: list[Cell]  # by k
    # Names come from here, so that a version is mentioned only if the report has several.
    maker: str
    breaker: str

    def rules(self) -> list[str]:
        """The settings, other than the players and the ending, that are not the defaults."""
        limit = [] if self.limit is None else [f"max_rounds = {self.limit}"]
        return self.settings.rules() + limit

    def label(self) -> str:
        return ", ".join([f"{self.maker} vs {self.breaker}", *self.rules()])


class Names:
    """The strategies' names, with a version only for those that come in several."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        self.makers = {(c.settings.maker, c.settings.maker_version) for c in cells}
        self.breakers = {(c.settings.breaker, c.settings.breaker_version) for c in cells}

    def maker(self, s: Settings) -> str:
        return _name(s.maker, s.maker_version, self.makers)

    def breaker(self, s: Settings) -> str:
        return _name(s.breaker, s.breaker_version, self.breakers)

    def pairing(self, s: Settings) -> str:
        """The game, the players and each unusual setting but the bias."""
        rules = s._replace(game="monochromatic", bias="1:1").rules()
        return ", ".join([f"{s.game}: {self.maker(s)} vs {self.breaker(s)}", *rules])


def make_curves(cells: Sequence[Cell]) -> list[Curve]:
    """One-round cells are left out: they have no rounds to count."""
    cells = [cell for cell in cells if cell.games and cell.settings.game != "one-round"]
    chosen = {(c.settings, c.max_rounds) for c in cells if c.max_rounds != _default_limit(c)}
    groups: dict[tuple[Settings, int], list[Cell]] = defaultdict(list)
    for cell in cells:
        # A chosen limit may happen to be the default at one k, and that cell still belongs with
        # the others that have it.
        limit = cell.max_rounds if (cell.settings, cell.max_rounds) in chosen else 0
        groups[cell.settings, limit].append(cell)

    names = Names(cells)
    return [
        Curve(
            settings=s,
            limit=limit or None,
            cells=sorted(members, key=lambda cell: cell.k),
            maker=names.maker(s),
            breaker=names.breaker(s),
        )
        for (s, limit), members in sorted(groups.items(), key=lambda g: (g[0][0].order(), g[0][1]))
    ]


def _default_limit(cell: Cell) -> int:
    return DEFAULT_MAX_ROUNDS if cell.bound is None else cell.bound


def _name(strategy: str, version: str, present: set[tuple[str, str]]) -> str:
    versions = sum(name == strategy for name, _ in present)
    return f"{strategy} v{version}" if versions > 1 else strategy
