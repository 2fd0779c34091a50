"""Tables, how they are written as CSV, and the one with a row for each cell."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .cell import Cell, mean

COLUMNS = (
    "ending until game bias t maker breaker k n games wins breaker_wins cut_off stopped forfeits"
    " min_rounds mean_rounds max_rounds bound surviving_hole hole_bound round_limit maker_version"
    " breaker_version other_settings seeds cell"
).split()


@dataclass(frozen=True)
class Table:
    name: str  # of its CSV file
    columns: list[str]
    rows: list[list[str]]
    title: str = ""  # These two are for the page.
    note: str = ""


def texts(*entries: object) -> list[str]:
    return ["" if entry is None else str(entry) for entry in entries]


def write_csv(folder: Path, table: Table) -> None:
    path = folder / f"{table.name}.csv"
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(table.columns)
        writer.writerows(map(_inert, row) for row in table.rows)


def _inert(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from taking text for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def cell_table(cells: Sequence[Cell]) -> Table:
    note = (
        "The least, mean and most rounds are observed, over won games only. Games cut off reached"
        " max_rounds, and stopped ones max_bits or max_points. The two bounds are proved."
    )
    return Table("cells", COLUMNS, list(map(_cell_row, cells)), "Cells", note)


def _cell_row(cell: Cell) -> list[str]:
    s, won = cell.settings, cell.won
    holes = [record.surviving_hole for record in cell.records if record.surviving_hole >= 0]
    return texts(
        *(s.ending, s.until, s.game, s.bias, s.t, s.maker, s.breaker, cell.k, s.n or None),
        cell.games,
        *(tally.total() for tally in (won, cell.lost, cell.cut_off, cell.stopped, cell.forfeited)),
        *((min(won), f"{mean(won):.3f}", max(won)) if won else (None, None, None)),
        *(cell.bound, max(holes, default=None), cell.hole_bound),
        *(cell.max_rounds, s.maker_version, s.breaker_version, s.others),
        " ".join(map(str, sorted(cell.seeds))),
        cell.key,
    )
