"""Curves, which are cells that differ only in k, and the words that tell them apart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from .summary import Cell, Settings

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
        s = self.settings
        phrases = [
            (s.game != "monochromatic", s.game),
            (s.bias != "1:1", f"bias {s.bias}"),
            (s.t != 1, f"t = {s.t}"),
            (self.limit is not None, f"max_rounds = {self.limit}"),
            (s.others != "", s.others),
            (s.until != s.ending, f"until = {s.until} but Maker builds nothing"),
        ]
        return [phrase for applies, phrase in phrases if applies]

    def label(self) -> str:
        return ", ".join([f"{self.maker} vs {self.breaker}", *self.rules()])


def make_curves(cells: Sequence[Cell]) -> list[Curve]:
    cells = [cell for cell in cells if cell.games]
    chosen = {(c.settings, c.max_rounds) for c in cells if c.max_rounds != _default_limit(c)}
    groups: dict[tuple[Settings, int], list[Cell]] = defaultdict(list)
    for cell in cells:
        # A chosen limit may happen to be the default at one k, and that cell still belongs with
        # the others that have it.
        limit = cell.max_rounds if (cell.settings, cell.max_rounds) in chosen else 0
        groups[cell.settings, limit].append(cell)

    makers = {(s.maker, s.maker_version) for s, _ in groups}
    breakers = {(s.breaker, s.breaker_version) for s, _ in groups}
    return [
        Curve(
            settings=s,
            limit=limit or None,
            cells=sorted(members, key=lambda cell: cell.k),
            maker=_name(s.maker, s.maker_version, makers),
            breaker=_name(s.breaker, s.breaker_version, breakers),
        )
        for (s, limit), members in sorted(groups.items())
    ]


def _default_limit(cell: Cell) -> int:
    return DEFAULT_MAX_ROUNDS if cell.bound is None else cell.bound


def _name(strategy: str, version: str, present: set[tuple[str, str]]) -> str:
    versions = sum(name == strategy for name, _ in present)
    return f"{strategy} v{version}" if versions > 1 else strategy
