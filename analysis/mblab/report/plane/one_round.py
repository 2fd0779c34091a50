"""The one-round game: how many points Breaker needed for each of Maker's."""

from collections.abc import Sequence

from ..table import Table
from .cell import Cell, mean
from .curves import Names

COLUMNS = (
    "maker breaker k n bias_allowed games breaker_wins least_used mean_used most_used"
    " other_settings"
).split()
NOTE = (
    "The bias used is Breaker's points divided by Maker's n, in the games that Breaker won. It is"
    " enough against that set of Maker's, but a better Breaker might need less."
)


def one_round_table(cells: Sequence[Cell]) -> Table:
    names, rows = Names(cells), []
    played = [cell for cell in cells if cell.settings.n and cell.games]
    # The sort is stable, so the biases stay in order.
    for cell in sorted(played, key=lambda c: (c.settings.maker, c.settings.breaker, c.k)):
        s, points = cell.settings, cell.breaker_points
        used = (min(points), mean(points), max(points)) if points else ()
        players = names.maker(s), names.breaker(s)
        start = [*players, cell.k, s.n, s.bias, cell.games, cell.lost.total()]
        rows.append([*start, *([count / s.n for count in used] or (None,) * 3), s.others])
    return Table("one-round", COLUMNS, rows, "The one-round game", NOTE)
