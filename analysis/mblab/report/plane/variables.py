"""The plane's settings, as variables."""

from .. import variables
from ..cell import SIDES
from ..variables import Value
from .cell import Settings, bias_order

# Each with the value at which labels do not mention it.
PLAIN = {"game": "monochromatic", "bias": "1:1", "t": 1, "n": 0, "maker": "", "breaker": ""}


class Variable(variables.Variable):
    FAMILY = "plane"
    SETTINGS = [*PLAIN, "ending", "until", "k", "max_rounds", "cell"]

    def read(self, text: str) -> Value:
        return Value(*bias_order(text)) if self.name == "bias" else super().read(text)

    def erase(self, s: Settings) -> Settings:
        """The same settings for all cells that differ only in this variable."""
        side, _, parameter = self.name.partition(".")
        changes = {side: PLAIN[side]} if side in PLAIN else {}
        if parameter:
            changes = {side: self.starred(getattr(s, side))}
        elif side in SIDES:
            changes[f"{side}_version"] = ""
        return s._replace(**changes)  # type: ignore[arg-type]


K, BIAS = Variable("k"), Variable("bias")
