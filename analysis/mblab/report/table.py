"""The table with a row for each cell."""

import csv
from collections.abc import Sequence
from pathlib import Path

from .summary import Cell, mean

COLUMNS = (
    "ending until game bias t maker breaker k games wins cut_off forfeits min_rounds mean_rounds"
    " max_rounds bound round_limit maker_version breaker_version other_settings seeds cell"
).split()


def row(cell: Cell) -> list[str]:
    """The cell's entries under COLUMNS. Rounds are those of won games only."""
    s, won = cell.settings, cell.won
    entries = [
        *(s.ending, s.until, s.game, s.bias, s.t, s.maker, s.breaker, cell.k),
        *(cell.games, won.total(), cell.cut_off.total(), cell.forfeited.total()),
        *((min(won), f"{mean(won):.3f}", max(won)) if won else ("", "", "")),
        "" if cell.bound is None else cell.bound,
        *(cell.max_rounds, s.maker_version, s.breaker_version, s.others),
        " ".join(map(str, sorted(cell.seeds))),
        cell.key,
    ]
    return [str(entry) for entry in entries]


def write_table(path: Path, cells: Sequence[Cell]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        writer.writerows(map(_inert, row(cell)) for cell in cells)


def _inert(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from taking text for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
