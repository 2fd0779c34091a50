"""The settings by which cells are filtered, plotted and grouped, a strategy's parameters too."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import ClassVar, NamedTuple, TypeVar

from ..errors import InputError
from ..program import ask, find_program
from .cell import SIDES, Cell

DEFAULT = "default"  # a parameter's value where a file leaves it out and the program cannot tell
V = TypeVar("V", bound="Variable")


class Value(NamedTuple):
    """Numbers come first, by size."""

    rank: int  # 0 for a number
    number: Fraction
    text: str


@dataclass(frozen=True)
class Variable:
    """Each family has a subclass that lists its settings."""

    FAMILY: ClassVar[str] = ""
    SETTINGS: ClassVar[Sequence[str]] = ()
    CALLS: ClassVar[Sequence[str]] = SIDES  # the settings that have parameters

    name: str  # a setting, or CALL.PARAMETER
    owners: frozenset[str] = field(default_factory=frozenset)  # the strategies with the parameter

    @classmethod
    def find(cls: type[V], name: str, cells: Sequence[Cell]) -> V:
        if name in cls.SETTINGS:
            return cls(name)
        owners: dict[str, set[str]] = {}
        for call in cls.CALLS:
            for owner, given in map(split_call, {cell.setting(call) or "" for cell in cells}):
                for parameter in given:
                    owners.setdefault(f"{call}.{parameter}", set()).add(owner)
        if name not in owners:
            known = ", ".join([*cls.SETTINGS, *sorted(owners)])
            raise InputError(f"{name!r} is not a setting of these results; they have {known}")
        call, _, parameter = name.partition(".")
        # A strategy that was only played at its default does not show the parameter in any file.
        silent = {s for (x, s, _, p) in _defaults(cls.FAMILY) if (x, p) == (call, parameter)}
        return cls(name, frozenset(owners[name] | silent))

    def of(self, cell: Cell) -> Value | None:
        """None if the cell has no such setting or parameter."""
        call, _, parameter = self.name.partition(".")
        if (text := cell.setting(call)) is None:
            return None
        if not parameter:
            return self.read(text)
        owner, given = split_call(text)
        if parameter in given:
            return self.read(given[parameter])
        if owner not in self.owners:
            return None
        version = cell.setting(f"{call}_version") or ""
        return self.read(_defaults(self.FAMILY).get((call, owner, version, parameter), DEFAULT))

    def read(self, text: str) -> Value:
        try:
            is_name = self.name in (*self.CALLS, "cell") or "e" in text
            number = None if is_name else Fraction(text)
        except (ValueError, ZeroDivisionError):
            number = None
        return Value(int(number is None), number or Fraction(0), text)

    def starred(self, call: str) -> str:
        """The call with * for this parameter's value, if it has the parameter."""
        owner, given = split_call(call)
        given[self.name.partition(".")[2]] = "*"
        listed = ", ".join(f"{p}={v}" for p, v in sorted(given.items()))
        return f"{owner}({listed})" if owner in self.owners else call


def split_call(call: str) -> tuple[str, dict[str, str]]:
    """`spoiler(bits=4)` is "spoiler" and {"bits": "4"}."""
    strategy, _, rest = call.partition("(")
    pairs = (pair.partition("=") for pair in rest.removesuffix(")").split(","))
    return strategy.strip(), {name.strip(): value.strip() for name, sign, value in pairs if sign}


def _defaults(family: str) -> dict[tuple[str, str, str, str], str]:
    """By setting, owner, version and parameter. Result files leave defaults out."""
    program = find_program()
    return _ask_defaults(program, family) if program else {}


@cache
def _ask_defaults(program: str, family: str) -> dict[tuple[str, str, str, str], str]:
    listed = json.loads(ask(program, "list", "--json"))
    listed = listed.get(family, listed)  # The plane's are at the top.
    owners = [(s["side"], str(s["version"]), s) for s in listed["strategies"]]
    owners += [
        (call, "", one) for call in ("board", "target") for one in listed.get(f"{call}s", [])
    ]
    return {
        (call, owner["name"], version, p["name"]): p["default"]
        for call, version, owner in owners
        for p in owner["parameters"]
    }
