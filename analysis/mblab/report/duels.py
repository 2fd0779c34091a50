"""Head to head: two strategies of one side, in each setting in which both played."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ..errors import InputError
from ..statistics import Estimate, horizon, quantile, ratio, superiority, win_rate
from ..statistics.estimate import jointly
from .cell import Cell, longest
from .curves import Names
from .measure import percent
from .table import Entry, Table
from .variables import Variable, split_call

COLUMNS = (
    "side a b ending rules opponent k better effect median_ratio median_a median_b win_rate_a"
    " win_rate_b horizon games_a games_b"
).split()
ESTIMATES = COLUMNS[8:14]


class Duel(NamedTuple):
    side: str
    names: tuple[str, str]
    opponent: str
    a: Cell
    b: Cell


def all_duels(cells: Sequence[Cell], side: str) -> Iterator[Duel]:
    for opponent, field in _fields(cells, side):
        for a, b in combinations(sorted(field), 2):
            yield Duel(side, (a, b), opponent, field[a], field[b])


def named_duels(cells: Sequence[Cell], side: str, first: str, second: str) -> list[Duel]:
    fields = _fields(cells, side)
    known = sorted({name for _, field in fields for name in field})
    a, b = (_find(name, known, side) for name in (first, second))
    if a == b:
        raise InputError(f"{a} cannot be compared with itself")
    duels = [Duel(side, (a, b), other, f[a], f[b]) for other, f in fields if a in f and b in f]
    if not duels:
        raise InputError(f"{a} and {b} never played the same opponent, ending, rules and k")
    return duels


def _find(name: str, known: list[str], side: str) -> str:
    if name in known:
        return name
    # Spaces and the order of parameters make no difference.
    if len(alike := [other for other in known if split_call(other) == split_call(name)]) != 1:
        raise InputError(f"no games of the {side.title()} {name}; there are {'; '.join(known)}")
    return alike[0]


def _fields(cells: Sequence[Cell], side: str) -> list[tuple[str, dict[str, Cell]]]:
    """For each setting, the opponent and this side's cells by name."""
    names = Names(cells)
    own, other = (names.maker, names.breaker) if side == "maker" else (names.breaker, names.maker)
    fields: dict[tuple[object, int, str], dict[str, Cell]] = defaultdict(dict)
    for cell in longest(cells):
        s = cell.settings
        shared = Variable(side).erase(s._replace(until=s.ending))
        fields[shared.order(), cell.k, other(s)][own(s)] = cell
    return [(opponent, field) for (_, _, opponent), field in sorted(fields.items())]


def duel_table(duels: Sequence[Duel], confidence: float) -> Table:
    note = (
        "The effect is the chance that a does better than b in one game each, with ties counting"
        " half: a better Maker wins sooner, and a better Breaker loses later. Where games were cut"
        " off, the effect and win rates look only as far as the horizon, the shorter limit."
        f" Brackets are {percent(confidence)} confidence intervals, and “better” names a strategy"
        " if the effect's excludes 1/2. Each row is judged alone, so of many rows between equals,"
        f" up to {percent(1 - confidence)} name one by chance."
    )
    rows = [_row(duel, confidence) for duel in sorted(duels, key=lambda d: (d.side, d.names))]
    unprinted = ("side", "win_rate_a", "win_rate_b")
    return Table("head-to-head", COLUMNS, rows, "Head to head", note, ESTIMATES, unprinted)


def _row(duel: Duel, confidence: float) -> list[Entry]:
    a, b, s = duel.a.sample, duel.b.sample, duel.a.settings
    last = horizon(a, b)
    effect = superiority(*((a, b) if duel.side == "maker" else (b, a)), confidence=confidence)
    better = duel.names[0] if effect.low > 0.5 else duel.names[1] if effect.high < 0.5 else None
    medians: list[Estimate | None] = [None] * 3
    if s.kind != "one-round":
        quotient = ratio(*(quantile(side, jointly(confidence, 2)) for side in (a, b)))
        medians = [quotient, quantile(a, confidence), quantile(b, confidence)]
    rules = ", ".join(s._replace(until=s.ending).rules())
    setting: list[Entry] = [s.kind, rules, duel.opponent, duel.a.k]
    return [
        *(duel.side, *duel.names),
        *setting,
        *(better, effect),
        *medians,
        *(win_rate(side, confidence, last) for side in (a, b)),
        *(last, a.games, b.games),
    ]
