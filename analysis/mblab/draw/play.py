"""What pictures of games in the plane and on boards both say: who owns what, when, and who won."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from ..errors import InputError
from ..partition import group_by
from ..style import COLOURS
from ..verify.result import SEATS, Result
from .scene import Group

PALE = "#B0B0B0"
NOW, GIVEN, EARLIER = "", ", given", ", earlier"  # when a move was made, as a legend says it
Owners = Mapping[int, tuple[str, str]]  # for a point or element, its seat and one of those


def player_groups(owners: Owners, roles: Sequence[str], markers: str) -> list[Group]:
    """`roles` and `markers` have one for each seat."""
    members = group_by(owners, owners.__getitem__)
    return [
        Group(
            f"{role}{when} ({len(part):,})",
            part,
            PALE if when == EARLIER else colour,
            marker,
            hollow=when == GIVEN,
        )
        for when in (NOW, GIVEN, EARLIER)
        for seat, role, colour, marker in zip(SEATS, roles, COLOURS, markers)
        if (part := members.get((seat, when)))
    ]


def moves_in(chosen: range | None, rounds: Sequence[int]) -> tuple[range, list[str]]:
    """The moves of the chosen rounds, given the round of each, and what a caption says of them."""
    if chosen is None:
        return range(len(rounds)), []
    moves = range(bisect_left(rounds, chosen.start), bisect_left(rounds, chosen.stop))
    if not moves:
        there = f"the moves are in rounds {rounds[0]} to {rounds[-1]}" if rounds else "no moves"
        raise InputError(f"--rounds: {there}")
    a, b = rounds[moves[0]], rounds[moves[-1]]
    return moves, [f"Round {a:,} is shown." if a == b else f"Rounds {a:,} to {b:,} are shown."]


def describe_end(game: Result) -> str:
    if game.forfeiter:
        return f"{game.role(game.forfeiter)} forfeits in round {game.rounds:,}."
    if game.outcome == "unfinished":
        return f"Unfinished after round {game.rounds:,}."
    if "score" in game.counts:
        return f"Maker scores {game.counts['score']:,}."
    result = "Drawn" if game.outcome == "draw" else f"{game.role(game.outcome)} wins"
    return f"{result} in round {game.rounds:,}."
