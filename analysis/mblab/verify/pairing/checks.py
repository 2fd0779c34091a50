"""A pairing's score on its finite board."""

from typing import Any

from ...errors import InputError
from ..board.layout import as_elements, as_pairs, read_layout
from ..fields import as_count, as_word, check_format, optional
from ..result import SEATS
from ..verdict import Verdict
from . import FORMAT
from .periodic import check_grid
from .replies import TooWide, least_total, overlap


def verify_pairing(data: dict[str, Any]) -> Verdict:
    check_format(data, "pairing", FORMAT, 1)
    verdict = Verdict()
    _check_board(data, optional(data, "s", as_count, 1), verdict)
    if {"grid", "lower", "certificate"} & set(data):
        check_grid(data, verdict)
        verdict.not_checked["layout"] = "that it is a part of the grid: it serves only the picture"
    else:
        verdict.not_checked["best"] = "that no other pairing scores more"
    return verdict


def _check_board(data: dict[str, Any], s: int | None, verdict: Verdict) -> None:
    layout = read_layout(data.get("layout"))
    if layout.sets is None:
        raise InputError("layout.sets must be given")
    pairs = as_pairs(data.get("pairs"), "pairs", layout.size)
    score = as_count(data.get("score"), "score")
    fault = overlap(element for pair in pairs for element in pair)
    verdict.record("pairs", fault, f"{len(pairs)} disjoint pairs")
    if fault:
        return

    terms = [(1, s or len(members), members) for members in layout.sets]
    ends = {element: (pair, element == pair[1]) for pair in pairs for element in pair}
    try:
        least = least_total(terms, ends.get)
    except TooWide as error:
        raise InputError("the board is too wide to try all of Breaker's replies") from error
    fault = None if least == score else f"recorded as {score}, but the best reply leaves {least}"
    verdict.record("score", fault, f"{score} against Breaker's best reply")

    if "worst" in data:
        left = set(as_elements(data["worst"], "worst", layout.size))
        scored = sum(len(left.intersection(members)) >= need for _, need, members in terms)
        fault = None if scored == score else f"it scores {scored}, not {score}"
        if len(left) != len(pairs) or any((a in left) == (b in left) for a, b in pairs):
            fault = "it is not one element of each pair"
        verdict.record("worst", fault, f"one element of each pair, which scores {score}")
    if data.get("winner") is not None:
        winner = as_word(data["winner"], "winner", SEATS)
        fault = None if (winner == "maker") == (least > 0) else f"the pairing scores {least}"
        verdict.record("winner", fault, f"{winner}, with this pairing")
