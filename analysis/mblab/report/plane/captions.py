"""Sentences that several figures need."""

from collections.abc import Sequence

from ...words import count_range
from .cell import Cell
from .curves import Curve

ENDINGS = {
    "claim": "Claim ending: play goes on until Maker shows what her strategy was building, whatever"
    " holes appear on the way. This is what the theorems count.",
    "first-hole": "First-hole ending: the real game, over the moment any winning k-hole exists,"
    " whoever completed it and whether or not Maker planned it.",
}
STANDING = (
    "The bounds of Theorem 3 and Proposition 7 are the paper's, and that of book is certified by"
    " search. The others are this project's: a model wrote their proofs, and no person has checked"
    " them."
)


def explain_endings(curves: Sequence[Curve]) -> list[str]:
    present = {curve.settings.kind for curve in curves}
    return [sentence for ending, sentence in ENDINGS.items() if ending in present]


def explain_foresight(cells: Sequence[Cell]) -> list[str]:
    breakers = {
        "in an exhaustive search" if cell.tested else cell.settings.breaker.partition("(")[0]
        for cell in cells
        if cell.has_foresight
    }
    return [
        f"Breaker {breaker} knows Maker's moves in advance. Its longest game is a lower bound on"
        " that Maker's worst case, and its results are no fair comparison with other Breakers'."
        for breaker in sorted(breakers)
    ]


def describe_sample(curves: Sequence[Curve]) -> str:
    cells = [cell for curve in curves for cell in curve.cells]
    games = count_range([cell.games for cell in cells], "game")
    return (
        f"Labels read Maker vs Breaker; {games} in each cell. The game is monochromatic"
        " with bias 1:1 and t = 1 unless a label or axis says otherwise."
    ) + "".join(f" {sentence}" for sentence in explain_foresight(cells))
