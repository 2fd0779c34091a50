"""A sieve that leaves only a few groups of points that may be large holes at a given apex.

Any two other vertices of the hole *see* each other: they make an empty triangle with the apex. The
vertical line through the apex parts the hole in two. On either side, the vertex farthest from that
line is the *tip*. From the tip, two convex chains of the hole's edges lead back towards the line,
one in each sense round the apex. So the longest such chains bound the size of any hole with that
tip. The sieve only compares ranks, so it rounds nothing.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .geometry import Point, coordinates
from .slopes import slope_ranks

Integers = NDArray[np.int64]


class Sieve:
    def __init__(self, points: Sequence[Point], usable: Sequence[bool]) -> None:
        self.usable = np.array(usable)
        self.ranks = slope_ranks(points, usable).ravel()
        self.row_start = (np.cumsum(usable) - 1) * len(points)
        # Each point's place from left to right, and from bottom to top where x is equal.
        self.column = np.argsort(sorted(range(len(points)), key=lambda i: coordinates(points[i])))

    def groups(self, apex: int, count: int, least: int) -> Iterator[tuple[int, list[int]]]:
        """Small groups of points, each after a bound, from the highest bound down to `least`.

        Any hole that `HoleSearch.largest` may return is in a group whose bound is no smaller.
        """
        view = _View(self, apex, count)
        kinds = view.with_one_tip(least), view.with_two_tips(least)
        bounds = np.concatenate([kind.bound for kind in kinds])
        large = np.flatnonzero(bounds >= least)
        split = len(kinds[0].bound)
        for g in large[np.argsort(-bounds[large])]:
            kind, number = (kinds[0], g) if g < split else (kinds[1], g - split)
            members = view.tour[kind.place[kind.group == number]]
            yield int(bounds[g]), [apex, *set(members.tolist())]


class _Groups(NamedTuple):
    """Each group has a bound on its holes, and each member has a group's number and a place."""

    bound: Integers
    group: Integers
    place: Integers


class _View:
    """The points as the apex sees them, named by their places on a tour.

    The tour takes each side anticlockwise, and then all that backwards, with the apex before and
    after each side. So each point has two places, which mirror each other, and chains of either
    sense run forwards along the tour. An *aim* is a slope, negated on the way back: the higher it
    is, the closer the line passes to the apex.
    """

    def __init__(self, sieve: Sieve, apex: int, count: int) -> None:
        self.ranks, across = sieve.ranks, sieve.column - sieve.column[apex]
        slopes = sieve.ranks[sieve.row_start[apex] :][:count]
        ring = np.argsort(slopes, kind="stable")[1:]
        is_right = across[ring] > 0
        half = np.concatenate([[apex], ring[is_right], [apex], ring[~is_right], [apex]])
        self.tour = np.concatenate([half, half[::-1]])
        self.slope_at_apex = slopes[self.tour]
        self.right_end = 1 + np.count_nonzero(is_right)
        self.sense = np.repeat([1, -1], len(half))
        self.row_start = sieve.row_start[self.tour]
        self.is_vertex = sieve.usable[self.tour] & (self.tour < apex)

        self.lowest = np.full(len(self.tour), -len(across))  # is below every aim
        self.horizon = self.lowest.copy()  # for each vertex, its highest aim at a nearer point
        self.tail, self.head = self.find_edges(abs(across[self.tour]))
        # A line from a vertex to the other side must have a slope between these two.
        outward = np.minimum(np.arange(len(self.tour)), self.mirror(np.arange(len(self.tour))))
        self.floor, self.ceiling = self.horizon[outward], -self.horizon[self.mirror(outward)]
        self.chain = self.longest_chains()
        # For the places on the way out, this bounds the vertices on a tip's side.
        size = np.where(self.is_vertex, 1 + self.chain + self.chain[::-1], -count)
        self.side_size = size[: len(half)]

    def find_edges(self, distance: Integers) -> tuple[Integers, Integers]:
        """Each vertex with each later, nearer vertex that it sees. The pairs are in rising order.

        Each vertex looks in turn at the ever nearer points of its side, since the points that it
        skips are hidden and hide nothing. It sees one if it aims higher there than before.
        """
        nearer = _next_smaller(distance)
        tail = head = np.flatnonzero(self.is_vertex)
        tails, heads = [tail[:0]], [head[:0]]
        while len(tail):
            head = nearer[head]
            on_side = (distance[head] > 0).nonzero()[0]
            tail, head = tail[on_side], head[on_side]
            aim = self.sense[tail] * self.slope(tail, head)
            seen = (aim > self.horizon[tail]).nonzero()[0]
            tails.append(tail[seen])
            heads.append(head[seen])
            self.horizon[tails[-1]] = aim[seen]
        tail, head = np.concatenate(tails), np.concatenate(heads)
        edges = np.flatnonzero(self.is_vertex[head])
        edges = edges[np.argsort(tail[edges], kind="stable")]
        return tail[edges], head[edges]

    def longest_chains(self) -> Integers:
        """For each place, the most edges of a convex chain that starts there."""
        tail, head, sense = self.tail, self.head, self.sense[self.tail]
        aim, arrival = sense * self.slope(tail, head), sense * self.slope(head, tail)
        longest, length = np.zeros(len(self.tour), np.int64), 0
        while len(tail):  # Each of these edges starts a chain that is longer than `length`.
            length += 1
            longest[tail] = length
            last = np.append(tail[1:] != tail[:-1], True).nonzero()[0]
            highest = self.lowest.copy()
            highest[tail[last]] = aim[last]
            turns = (highest[head] > arrival).nonzero()[0]
            tail, head, aim, arrival = tail[turns], head[turns], aim[turns], arrival[turns]
        return longest

    def slope(self, vertex: Integers, place: Integers) -> Integers:
        """The ranks of the lines' slopes. Only those at one vertex can be compared."""
        return np.asarray(self.ranks[self.row_start[vertex] + self.tour[place]], np.int64)

    def mirror(self, place: Integers) -> Integers:
        return len(self.tour) - 1 - place

    def edges_from(self, tails: Integers) -> tuple[Integers, Integers]:
        """For each edge from one of these, its tail's index in `tails`, and the edge's number."""
        first, end = np.searchsorted(self.tail, [tails, tails + 1])
        which = np.repeat(np.arange(len(tails)), end - first)
        return which, np.arange(len(which)) + (end - np.cumsum(end - first))[which]

    def see_across(self, a: Integers, b: Integers) -> Integers:
        """The indices of the pairs, from opposite sides, that are within each other's horizons."""
        pairs = np.arange(len(a))
        for _ in range(2):
            slope = self.slope(a, b)
            clear = ((self.floor[a] < slope) & (slope < self.ceiling[a])).nonzero()[0]
            pairs, a, b = pairs[clear], b[clear], a[clear]
        return pairs

    def with_one_tip(self, least: int) -> _Groups:
        """A hole on one side consists of its tip, the apex, and vertices that the tip sees."""
        a = np.flatnonzero(1 + self.side_size >= least)
        tip = np.concatenate([a, self.mirror(a)])
        chain, edge = self.edges_from(tip)
        group = np.append(np.arange(len(a)), chain % len(a))
        return _Groups(1 + self.side_size[a], group, np.append(a, self.head[edge]))

    def with_two_tips(self, least: int) -> _Groups:
        """A hole that reaches both sides has two tips, which see each other."""
        size = self.side_size.copy()
        right, left = np.arange(self.right_end), np.arange(self.right_end, len(size))
        pairs = []
        for one, other in (right, left), (left, right):
            # One tip has at least half of the vertices on its side, and few points have so many.
            large = one[size[one] >= least // 2]
            other = other[size[other] + size[large].max(initial=0) + 1 >= least]
            fits = size[other] >= (least - 1 - size[large])[:, None]
            i, j = np.divmod(np.flatnonzero(fits), len(other))
            pairs.append([large[i], other[j]])
            size[large] = -len(size)  # All their pairs are listed.
        a, b = np.concatenate(pairs, axis=1)
        clear = self.see_across(a, b)
        a, b = a[clear], b[clear]

        # A chain may only use what the other tip sees too, on the hole's side of that tip's line
        # to the apex. Each pair has four chains.
        tip = np.concatenate([a, self.mirror(a), b, self.mirror(b)])
        opposite = np.concatenate([b, b, a, a])
        chain, edge = self.edges_from(tip)
        seen = self.see_across(self.head[edge], opposite[chain])
        chain, head = chain[seen], self.head[edge[seen]]
        limit = self.slope_at_apex[opposite[chain]]
        fits = (self.slope_at_apex[head] > limit) == (self.slope_at_apex[tip[chain]] > limit)
        lengths = np.minimum(np.bincount(chain[fits], minlength=len(tip)), self.chain[tip])
        group = np.append(np.arange(len(tip)), chain[fits]) % len(a)
        return _Groups(3 + lengths.reshape(4, -1).sum(axis=0), group, np.append(tip, head[fits]))


def _next_smaller(values: Integers) -> Integers:
    """For each positive value, the place of the next that is smaller. The last value must be 0."""
    pointer = np.arange(1, len(values) + 1)
    open_places = np.flatnonzero(values)
    while len(open_places):
        target = pointer[open_places]
        larger = (values[target] > values[open_places]).nonzero()[0]
        open_places = open_places[larger]
        pointer[open_places] = pointer[target[larger]]
    return pointer
