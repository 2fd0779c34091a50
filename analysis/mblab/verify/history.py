"""The holes that stood during a game, against what its transcript says of them."""

from collections.abc import Iterator, Sequence
from heapq import heappush, heapreplace

from .holes import HoleSearch, largest_hole, points_inside
from .transcript import Transcript
from .verdict import Verdict


def check_final_holes(game: Transcript, verdict: Verdict) -> None:
    """The one-round game, in which only the last position counts."""
    verdict.compare("levels", game.levels, [])
    if game.outcome not in ("maker", "breaker"):
        verdict.not_checked["hole sizes"] = "the round was not played to its end"
        return
    largest = largest_hole(game.points, game.usable)
    if game.outcome == "breaker":
        fault = f"Maker has a hole of size {largest}" if largest >= game.k else None
        verdict.record("no hole", fault, f"Maker has no {game.k}-hole")
    verdict.compare("largest_hole", game.counts.get("largest_hole"), largest)
    _check_survivors(game, verdict, [largest])


def check_hole_history(game: Transcript, verdict: Verdict, round_of: Sequence[int]) -> None:
    """Follow the largest hole through the game, which must stop when that reaches k."""
    first_round: dict[int, int] = {}  # by the size of the hole
    after_round: dict[int, int] = {}
    largest = 0
    for i, size in _sizes(game, round_of):
        after_round[round_of[i]] = size
        largest = max(largest, size)
        for level in range(3, largest + 1):
            first_round.setdefault(level, round_of[i])
        if largest >= game.k and (i + 1 < len(game.moves) or game.outcome != "maker"):
            when = "in the start position" if i < game.start else f"after move {i}"
            fault = f"a hole of size {game.k} stood {when}, which ends the game"
            verdict.record("first hole", fault, "")
            verdict.not_checked["hole sizes"] = "the game should have ended sooner"
            return
    when = "before the last move" if game.outcome == "maker" else "at any time"
    verdict.record("first hole", None, f"no {game.k}-hole stood {when}")
    verdict.compare("largest_hole", game.counts.get("largest_hole"), largest)
    verdict.compare("levels", game.levels, list(first_round.items()))
    if game.game == "bichromatic":
        # Only max_rounds lets Breaker complete her turn in the round that ends the game.
        last = game.rounds if game.reason == "max_rounds" else game.rounds - 1
        _check_survivors(game, verdict, [size for r, size in after_round.items() if 1 <= r <= last])


def _sizes(game: Transcript, round_of: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Moves, each with the size of the largest hole after it. A given position is one step.

    In the monochromatic game nothing needs to survive, so it is the largest that there has been.
    """
    points, usable, start = game.points, game.usable, game.start
    size = largest_hole(points[:start], usable[:start])
    if start:
        yield start - 1, size
    search = HoleSearch(points, usable)
    if game.game == "monochromatic":
        for i in range(start, len(points)):
            size = max(size, len(search.largest(i, i + 1, size + 1)))
            yield i, size
        return

    # The holes with a given last vertex can only be lost. So each vertex keeps a bound on their
    # size, with a hole that met it among so many points, if one is known. Only the highest bound is
    # ever brought up to date. The entries are (-bound, -count, hole, vertex).
    def entry(apex: int, count: int, least: int) -> tuple[int, int, list[int], int]:
        hole = search.largest(apex, count, least)
        bound = len(hole) if hole or least <= 3 else least - 1  # No hole has 1 or 2 vertices.
        return -bound, -count, hole, apex

    heap: list[tuple[int, int, list[int], int]] = [(-size, 0, [], i) for i in range(start)]
    for i in range(start, len(points)):
        if usable[i]:
            heappush(heap, entry(i, i + 1, size))
        elif i + 1 < len(points) and round_of[i + 1] == round_of[i]:
            continue  # Breaker's turn goes on.
        while size := -heap[0][0] if heap else 0:
            _, since, hole, apex = heap[0]
            if hole and not points_inside([points[v] for v in hole], points[-since : i + 1]):
                heapreplace(heap, (-size, -i - 1, hole, apex))
                break
            heapreplace(heap, entry(apex, i + 1, size))
        yield i, size


def _check_survivors(game: Transcript, verdict: Verdict, sizes: list[int]) -> None:
    """`sizes` has the largest hole after each of Breaker's completed turns."""
    steps = enumerate(zip([0, *sizes], sizes), 1)
    verdict.compare(
        "survivors", game.survivors, [(r, new) for r, (old, new) in steps if new != old]
    )
    surviving = max(sizes, default=0)
    verdict.compare("surviving_hole", game.counts.get("surviving_hole"), surviving)
    if (bound := game.counts.get("hole_bound")) is not None:
        fault = f"a hole of size {surviving} survived, but the bound is {bound}"
        verdict.record(
            "hole_bound", fault if surviving > bound else None, f"{surviving} <= {bound}"
        )
