"""The holes of a position. Every point blocks them, but Breaker's are never vertices."""

from .position import Position, members

Hole = tuple[int, ...]  # counterclockwise, from the vertex with the least label


def holes(position: Position, size: int) -> list[Hole]:
    """All holes with `size` vertices, for a size of at least 3."""
    left = position.left
    found = []

    def grow(chain: Hole, candidates: int) -> None:
        """Add a triangle to the fan at the first vertex. Any candidate keeps the chain convex."""
        a, b = chain[0], chain[-1]
        missing = size - len(chain) - 1
        from_a, from_b = left[a], left[b]
        for c in members(candidates):
            rest = candidates & from_a[c] & from_b[c]
            if rest.bit_count() >= missing and not from_a[b] & from_b[c] & left[c][a]:
                if missing:
                    grow((*chain, c), rest)
                else:
                    found.append((*chain, c))

    later = sum(1 << v for v, owner in enumerate(position.owners) if owner != "B")
    for a in members(later):
        later -= 1 << a
        for b in members(later):
            if (candidates := later & left[a][b]).bit_count() >= size - 2:
                grow((a, b), candidates)
    return found
