"""A key that two positions share exactly if they are isomorphic.

The numbers of points left of each line determine an order type (Goodman and Pollack). A corner of
the convex hull and a sense of rotation determine a labelling: the corner, then the others by angle.
The key is the least table of those numbers, over all such labellings.
"""

from itertools import chain
from operator import itemgetter

from .position import Position


def canonical_key(position: Position) -> bytes:
    n = len(position.owners)
    counts = [tuple(map(int.bit_count, row)) for row in position.left]
    mirrored = list(zip(*counts))
    labellings = []
    for corner, row in enumerate(counts):
        if n - 2 in row:
            # Seen from a corner, the count of a line is its rank by angle.
            others = sorted(range(n), key=row.__getitem__)
            others.remove(corner)
            for table, order in (counts, others), (mirrored, others[::-1]):
                relabel = itemgetter(corner, *order)
                labellings.append((relabel(table[order[0]]), relabel, table))

    # One row rules out most labellings, and saves building their tables.
    least = min(row for row, _, _ in labellings)
    owners = position.owners.encode()
    return min(
        bytes(chain(relabel(owners), *map(relabel, relabel(table))))
        for row, relabel, table in labellings
        if row == least
    )
