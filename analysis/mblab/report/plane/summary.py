"""The plane's games, counted. Levels and survivors are read a slice at a time."""

import zlib
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from ...results import read_slices
from .. import summary
from ..cell import mark_outdone
from ..summary import File, add_games, count, slices, take_outside_players
from .cell import Cell, Record, Settings


class Pool(summary.Pool[Cell]):
    def __init__(self) -> None:
        super().__init__()
        self.files: dict[str, str] = {}

    def ordered(self) -> list[Cell]:
        for alike in self.alike.values():
            mark_outdone(alike)
        return sorted(self.cells, key=lambda c: (c.settings.order(), c.k, c.max_rounds))

    def count_games(self, file: File, cells: list[Cell], new: Any) -> None:
        provenance, _, games, whole = file
        held = new & (games["reason"] == "max_rounds").to_numpy()
        cell_of = games["cell"].to_numpy()

        for part in slices(games):
            part = part[new[part.index]]
            add_games(provenance.path, cells, part, Record)
            for (c, points), n in count(part[part["outcome"] == "breaker"], ["cell", "points"]):
                cells[c].breaker_points[points - cells[c].settings.n] += n
        for part in read_slices(whole, "levels"):
            row, claim = part["row"].to_numpy(), part["strips"].notna().to_numpy()
            part = part.assign(cell=cell_of[row])
            _add_strips(cells, part[new[row] & claim])
            for (c, r, size), n in count(part[held[row] & ~claim], ["cell", "round", "level"]):
                cells[c].stood.add(r, size - 1 if size > 3 else 0, size, n)
        for part in _with_previous_hole(read_slices(whole, "survivors")):
            row = part["row"].to_numpy()
            part = part.assign(cell=cell_of[row])[held[row]]
            for (c, r, old, size), n in count(part, ["cell", "round", "previous", "hole"]):
                cells[c].survived.add(r, old, size, n)

    def make_cell(self, row: dict[str, Any], limits: dict[str, int]) -> tuple[Hashable, Cell]:
        own = "key k bound hole_bound maker_theorem breaker_theorem"
        fields = {name: row.pop(name) for name in own.split()}
        fields["has_foresight"] = bool(row.pop("foresight", ""))
        key = fields["key"]
        del row["games"], row["expect"]
        tested = {"maker": "breaker", "breaker": "maker"}.get(row.get("side", ""), "")
        outside = take_outside_players(row)
        # A strategy has another file for each k, so only a second one for the same cell is named.
        files = " and ".join(
            filter(None, (row.pop(f"{s}_source", "") for s in ("maker", "breaker")))
        )
        if self.files.setdefault(key, files) != files:
            row["source"] = files
        search = _search(row) if tested else ""
        if points := row.pop("start_points"):
            # Two files of one name may hold different positions, which must not share a curve.
            row["start"] += f" #{zlib.crc32(points.encode()):08x}"

        t, n = row.pop("t"), row.pop("n") or 0
        words = {name: str(row.pop(name)) for name in Settings._fields if name in row}
        phrases = [f"{name} = {v}" for name, v in row.items() if v not in (None, "")]
        others = ", ".join(filter(None, [*phrases, search]))
        settings = Settings(t=t, n=n if words["game"] == "one-round" else 0, others=others, **words)
        cell = Cell(settings=settings, tested=tested, outside=outside, limits=limits, **fields)
        return (key, settings), cell  # The key leaves out the versions.


def _search(row: dict[str, Any]) -> str:
    """Takes the settings of an exhaustive search out of the row, and puts them in words."""
    side, depth, after, trunk = (row.pop(name) for name in ("side", "depth", "after", "trunk"))
    finisher, version = row.pop("finisher"), row.pop("finisher_version")
    words = f"{side.title()} branches to depth = {depth}"
    words += f" after {after} points" if after else ""
    words += f", trunk = {trunk}" if trunk else ""
    words += f", finisher = {finisher} v{version}" if finisher != row[side] else ""
    return words + (f", tree v{tree}" if (tree := row.pop("tree_version")) != 1 else "")


def _add_strips(cells: list[Cell], levels: pd.DataFrame) -> None:
    for (c, level, strips, least), n in count(levels, ["cell", "level", "strips", "guaranteed"]):
        cell = cells[c]
        cell.strips.setdefault(level, Counter())[strips] += n
        if least >= 0:
            cell.guaranteed[level] = min(least, cell.guaranteed.get(level, least))
        if least > 0:
            cell.margins.add(strips - least)


def _with_previous_hole(parts: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    """Adds the size before each change. A game's rows may lie in two parts."""
    last_row, last_hole = -1, 0
    for part in parts:
        rows, holes = np.append(last_row, part["row"]), np.append(last_hole, part["hole"])
        yield part.assign(previous=np.where(rows[1:] == rows[:-1], holes[:-1], 0))
        last_row, last_hole = rows[-1], holes[-1]
