"""Whose move each is, and in which round it falls, by the rules alone."""

from collections.abc import Iterator
from itertools import count

from ..result import OTHER
from .transcript import Transcript


def turns(game: Transcript) -> Iterator[tuple[str | None, int]]:
    """The seat and round of every move. The seat is None where a coin decides.

    Only a schedule comes to an end.
    """
    schedule = game.layout.opening.schedule
    if schedule is not None:
        number, last = 0, None
        for seat in schedule:
            number += seat == schedule[0] and seat != last
            last = seat
            yield seat, number
    elif game.client or game.game == "random-turn":
        certain = "maker" if game.coin == 1 else "breaker" if game.coin == 0 else None
        for number in count(1):
            yield game.client or certain, number
    else:
        for number in count(1):
            for seat in (game.first, OTHER[game.first]):
                for _ in range(game.bias[seat]):
                    yield seat, number
