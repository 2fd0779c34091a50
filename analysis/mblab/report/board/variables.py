"""The boards' settings, as variables."""

from .. import variables
from ..cell import SIDES
from .cell import Cell
from .settings import LEADING, Settings, without

# On an axis, `bias` and `p` stand for their values and not for their formulas.
VALUES = {"bias": "b", "p": "density"}
# What is no longer held fixed when a variable varies, where that is not just its own setting.
ERASED = {"bias": ["b"], "density": ["p"], **{side: [side, f"{side}_version"] for side in SIDES}}


class Variable(variables.Variable):
    FAMILY = "board"
    SETTINGS = [*LEADING, *"n p density bias a b coin maker breaker max_rounds budget cell".split()]
    CALLS = (*SIDES, "board", "target")

    def number(self, cell: Cell) -> float | None:
        """The cell's place on this axis, if it has one."""
        value = Variable(VALUES.get(self.name, self.name), self.owners).of(cell)
        return float(value.number) if value and not value.rank else None

    def erase(self, settings: Settings) -> Settings:
        """The same settings for all cells that differ only in this variable."""
        call, _, parameter = self.name.partition(".")
        if parameter and call in settings:
            return {**settings, call: self.starred(settings[call])}
        return without(settings, ERASED.get(call, [call]))


BIAS, A, P, COIN, N, S = map(Variable, ("bias", "a", "p", "coin", "n", "s"))
MAKER, BREAKER = map(Variable, SIDES)
# The settings that give one side more of the board, so that there is a threshold to look for.
LEVERS = [BIAS, A, P, COIN]
