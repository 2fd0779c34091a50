"""Every abstract way to add a point to a position.

The lines through a point u cut the plane into 2(n − 1) sectors. An extension chooses a sector at
each point, such that the sectors at u and v are on the same side of the line uv.

Sector v at u begins at the ray from u through v and opens counterclockwise. Sector n + v is
opposite to it. Sets of sectors are bit masks.
"""

from collections.abc import Iterator
from operator import and_

from .position import Extension, Position


def sector_sides(position: Position, u: int, sector: int) -> int:
    """The set of v such that this sector at u is left of the line from u to v."""
    n = len(position.owners)
    return position.left[sector][u] | 1 << sector if sector < n else position.left[u][sector - n]


class Region:
    """A set of extensions: all of them at first, and fewer with each condition."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.n = n = len(position.owners)
        # At each point: the sectors still open, and rules (A, v, B) that rule out B at v given A.
        self.open = [(1 << 2 * n) - 1 - (1 << u) - (1 << n + u) for u in range(n)]
        self.rules: list[list[tuple[int, int, int]]] = [[] for _ in range(n)]

    def left_of(self, u: int, v: int) -> int:
        """The sectors at u that are left of the line from u to v."""
        left = self.position.left
        return left[u][v] | 1 << v | left[v][u] << self.n

    def keep_left_of(self, u: int, v: int) -> None:
        self.open[u] &= self.left_of(u, v)
        self.open[v] &= ~self.left_of(v, u)

    def keep_off_ear(self, t: int, u: int, v: int, w: int) -> None:
        """Rule out the cell beyond the edge uv of a convex chain, between the lines tu and vw."""
        if at_u := self.open[u] & ~self.left_of(u, v) & ~self.left_of(u, t):
            if at_v := self.open[v] & self.left_of(v, u) & self.left_of(v, w):
                self.rules[u].append((at_u, v, at_v))
                self.rules[v].append((at_v, u, at_u))

    def __iter__(self) -> Iterator[Extension]:
        if not all(self.open):
            return
        n, position = self.n, self.position
        order = sorted(range(n), key=lambda u: self.open[u].bit_count())
        chosen = [0] * n
        effects: list[dict[int, tuple[int, list[int]]]] = [{} for _ in range(n)]

        def choose(depth: int, sectors: list[int]) -> Iterator[Extension]:
            """`sectors` has those still open at order[depth], order[depth + 1] and so on."""
            u, (choices, *rest) = order[depth], sectors
            known = effects[u]
            while choices:
                choice = choices & -choices
                choices -= choice
                if choice not in known:
                    known[choice] = self._effect(u, choice.bit_length() - 1, order[depth + 1 :])
                chosen[u], allowed = known[choice]
                if not rest:
                    yield tuple(chosen)
                elif all(remaining := list(map(and_, rest, allowed))):
                    yield from choose(depth + 1, remaining)

        hull: list[tuple[int, int]] = []
        for extension in choose(0, [self.open[u] for u in order]):
            hull = hull or _hull_edges(position)
            # No point of the plane is beyond every edge of the hull: that would not be acyclic.
            if any(extension[u] >> v & 1 for u, v in hull):
                yield extension

    def _effect(self, u: int, sector: int, later: list[int]) -> tuple[int, list[int]]:
        """The sides of a sector at u, and the sectors that it allows at each of `later`."""
        sides = sector_sides(self.position, u, sector)
        allowed = {v: ~self.left_of(v, u) if sides >> v & 1 else self.left_of(v, u) for v in later}
        for at_u, v, at_v in self.rules[u]:
            if at_u >> sector & 1 and v in allowed:
                allowed[v] &= ~at_v
        return sides, list(allowed.values())


def _hull_edges(position: Position) -> list[tuple[int, int]]:
    """Counterclockwise, so with no point on their right."""
    points = range(len(position.owners))
    return [(u, v) for u in points for v in points if u != v and not position.left[v][u]]
