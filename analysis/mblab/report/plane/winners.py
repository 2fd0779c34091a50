"""Who wins at each k and bias, for each pairing that was played at several biases."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...partition import group_by
from ...words import plural
from ..table import Entry, Table
from .cell import Cell, bias_order
from .curves import Names

COLUMNS = (
    "game ending maker breaker k n bias winner games maker_wins breaker_wins held round_limit"
    " stopped forfeits t other_settings"
).split()


@dataclass(frozen=True)
class Grid:
    title: str
    biases: list[str]
    rows: dict[str, dict[str, Cell]]  # by the row's label, and then by bias
    maker: str
    breaker: str

    @property
    def one_sided(self) -> bool:
        """Whether Maker won every game."""
        return all(c.won.total() == c.games for row in self.rows.values() for c in row.values())


def make_grids(cells: Sequence[Cell]) -> list[Grid]:
    played = [cell for cell in cells if cell.games]
    pairings = group_by(played, lambda cell: cell.settings._replace(bias="", n=0))
    names, grids = Names(cells), []
    for s, members in sorted(pairings.items()):
        biases = sorted({cell.settings.bias for cell in members}, key=bias_order)
        if len(biases) > 1:
            title = names.pairing(s) + ("" if s.game == "one-round" else f", {s.ending} ending")
            grids.append(Grid(title, biases, _rows(members), names.maker(s), names.breaker(s)))
    return sorted(grids, key=lambda grid: grid.one_sided)


def _rows(cells: list[Cell]) -> dict[str, dict[str, Cell]]:
    rows: dict[str, dict[str, Cell]] = defaultdict(dict)
    for cell in sorted(cells, key=lambda c: (c.k, c.settings.n, c.max_rounds)):
        name = label = f"k = {cell.k}" + (f", n = {cell.settings.n}" if cell.settings.n else "")
        # Cells that differ only in max_rounds may hold the same games, so they are not added up.
        repeat = 1
        while cell.settings.bias in rows[label]:
            repeat += 1
            label = f"{name} ({repeat})"
        rows[label][cell.settings.bias] = cell
    return rows


def winner(cell: Cell) -> str:
    """Forfeits, and games that a size limit stopped, count for nobody."""
    breaker = cell.lost or cell.cut_off
    if cell.won:
        return "mixed" if breaker else "maker"
    return "breaker" if breaker else "undecided"


def describe(cell: Cell) -> list[str]:
    """The cell's entry, in short lines."""

    def count(games: int) -> str:
        return f"all {games:,}" if games == cell.games > 1 else f"{games:,}"

    lines = []
    if cell.won:
        lines.append(f"Maker won {count(cell.won.total())}")
    if cell.lost:
        lines.append(f"Breaker won {count(cell.lost.total())}")
    if cell.cut_off:
        lines.append(f"Breaker held {count(cell.cut_off.total())}")
        lines.append(f"for {plural(min(cell.cut_off), 'round')}")
    if cell.stopped:
        lines.append(f"[{cell.stopped.total():,} at a size limit]")
    if cell.forfeited:
        lines.append(f"[{cell.forfeited.total():,} forfeited]")
    return lines


def table(grids: Sequence[Grid]) -> Table:
    rows = [
        _table_row(grid, row[bias])
        for grid in grids
        for row in grid.rows.values()
        for bias in grid.biases
        if bias in row
    ]
    return Table("winners", COLUMNS, rows, "Who wins, by k and bias")


def _table_row(grid: Grid, cell: Cell) -> list[Entry]:
    s = cell.settings
    return [
        *(s.game, s.ending, grid.maker, grid.breaker, cell.k, s.n or None, s.bias, winner(cell)),
        *(cell.games, cell.won.total(), cell.lost.total(), cell.cut_off.total(), cell.max_rounds),
        *(cell.stopped.total(), cell.forfeited.total(), s.t, s.others),
    ]
