"""The settings by which cells are filtered, plotted and grouped, a strategy's parameters too."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ..errors import InputError
from ..program import ask, find_program
from .cell import Cell, Settings, bias_order

# Each with the value at which labels do not mention it.
PLAIN = {"game": "monochromatic", "bias": "1:1", "t": 1, "n": 0, "maker": "", "breaker": ""}
SETTINGS = [*PLAIN, "ending", "until", "k", "max_rounds", "cell"]
SIDES = ("maker", "breaker")
DEFAULT = "default"  # a parameter's value where a file leaves it out and the program cannot tell


class Value(NamedTuple):
    """Numbers come first, by size."""

    rank: int  # 0 for a number
    number: Fraction
    text: str


@dataclass(frozen=True)
class Variable:
    name: str  # a setting, or SIDE.PARAMETER
    strategies: frozenset[str] = field(default_factory=frozenset)  # those that have the parameter

    def of(self, cell: Cell) -> Value | None:
        """None if the cell has no such setting or parameter."""
        side, _, parameter = self.name.partition(".")
        if self.name == "n" and not cell.settings.n:
            return None
        if not parameter:
            own = {"k": cell.k, "max_rounds": cell.max_rounds, "cell": cell.key}
            return self.read(str(own[side] if side in own else getattr(cell.settings, side)))
        strategy, given = split_call(getattr(cell.settings, side))
        if parameter in given:
            return self.read(given[parameter])
        if strategy not in self.strategies:
            return None
        version = getattr(cell.settings, f"{side}_version")
        return self.read(_defaults().get((side, strategy, version, parameter), DEFAULT))

    def read(self, text: str) -> Value:
        if self.name == "bias":
            return Value(*bias_order(text))
        try:
            number = (
                Fraction(text) if self.name not in (*SIDES, "cell") and "e" not in text else None
            )
        except (ValueError, ZeroDivisionError):
            number = None
        return Value(int(number is None), number or Fraction(0), text)

    def erase(self, s: Settings) -> Settings:
        """The same settings for all cells that differ only in this variable."""
        side, _, parameter = self.name.partition(".")
        changes = {side: PLAIN[side]} if side in PLAIN else {}
        if parameter:
            strategy, given = split_call(getattr(s, side))
            listed = ", ".join(f"{p}={v}" for p, v in sorted((given | {parameter: "*"}).items()))
            changes = {side: f"{strategy}({listed})"} if strategy in self.strategies else {}
        elif side in SIDES:
            changes[f"{side}_version"] = ""
        return s._replace(**changes)  # type: ignore[arg-type]


K = Variable("k")


def find_variable(name: str, cells: Sequence[Cell]) -> Variable:
    if name in SETTINGS:
        return Variable(name)
    owners: dict[str, set[str]] = {}
    for side in SIDES:
        for strategy, given in map(split_call, {getattr(c.settings, side) for c in cells}):
            for parameter in given:
                owners.setdefault(f"{side}.{parameter}", set()).add(strategy)
    if name not in owners:
        known = ", ".join([*SETTINGS, *sorted(owners)])
        raise InputError(f"{name!r} is not a setting of these results; they have {known}")
    side, _, parameter = name.partition(".")
    # A strategy that was only played at its default does not show the parameter in any file.
    silent = {s for (x, s, _, p) in _defaults() if (x, p) == (side, parameter)}
    return Variable(name, frozenset(owners[name] | silent))


def split_call(call: str) -> tuple[str, dict[str, str]]:
    """`spoiler(bits=4)` is "spoiler" and {"bits": "4"}."""
    strategy, _, rest = call.partition("(")
    pairs = (pair.partition("=") for pair in rest.removesuffix(")").split(","))
    return strategy.strip(), {name.strip(): value.strip() for name, sign, value in pairs if sign}


@cache
def _defaults() -> dict[tuple[str, str, str, str], str]:
    """By side, strategy, version and parameter. Result files leave defaults out."""
    if not (program := find_program()):
        return {}
    return {
        (s["side"], s["name"], str(s["version"]), p["name"]): p["default"]
        for s in json.loads(ask(program, "list", "--json"))["strategies"]
        for p in s["parameters"]
    }
