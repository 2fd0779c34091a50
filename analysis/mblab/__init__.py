"""Load, plot and verify games of the Erdős–Szekeres Maker-Breaker laboratory."""

from collections.abc import Sequence
from os import PathLike, fspath
from typing import TYPE_CHECKING

from .errors import InputError, PartialWarning

if TYPE_CHECKING:
    from pandas import DataFrame

    from .results import Results

__all__ = ["InputError", "PartialWarning", "cell_statistics", "head_to_head", "load"]

# Each function imports what it needs, so that a small game is verified without any library.


def load(path: str | PathLike[str]) -> "Results":
    """Read a result file into pandas tables, or raise InputError saying what is wrong with it."""
    from .results import read_results

    return read_results(path)


def cell_statistics(
    *paths: str | PathLike[str], where: Sequence[str] = (), confidence: float = 0.95
) -> "DataFrame":
    """The report's cells.csv: a row for each cell, with its win rate and quantiles."""
    from .report.families import family_of
    from .report.selection import read_samples

    cells, sources = read_samples([fspath(path) for path in paths], where)
    return family_of(sources).cell_table(cells, confidence).frame()


def head_to_head(
    *paths: str | PathLike[str],
    makers: Sequence[str] | None = None,
    breakers: Sequence[str] | None = None,
    where: Sequence[str] = (),
    confidence: float = 0.95,
) -> "DataFrame":
    """Two Makers or two Breakers compared: a row for each setting in which both played.

    The second name may be "all", for each of the others in turn.
    """
    from .report.families import family_of
    from .report.selection import read_samples

    pair = makers or breakers
    if not pair or (makers and breakers) or isinstance(pair, str) or len(pair) != 2:
        raise InputError("give the names of two strategies, as either makers or breakers")
    cells, sources = read_samples([fspath(path) for path in paths], where)
    family, side = family_of(sources), "maker" if makers else "breaker"
    return family.duel_table(family.duels(cells, side, *pair), confidence).frame()
