"""Load, plot and verify games of the Erdős–Szekeres Maker-Breaker laboratory."""

from os import PathLike
from typing import TYPE_CHECKING

from .errors import InputError

if TYPE_CHECKING:
    from .results import Results

__all__ = ["InputError", "load"]


def load(path: str | PathLike[str]) -> "Results":
    """Read a result file into pandas tables, or raise InputError saying what is wrong with it."""
    # Imported here so that the verifier runs on the standard library alone.
    from .results import read_results

    return read_results(path)
