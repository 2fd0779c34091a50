"""A periodic pairing's bounds on an infinite grid. The grids are defined here, from their faces."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...errors import InputError
from ..fields import as_count, as_list, as_object, as_text, as_word, refusal
from ..verdict import Verdict
from .replies import End, TooWide, least_total, overlap

MOST_CELLS = 10_000  # of a period
LARGEST = 2**31  # weight or coordinate, so that sums fit in 64 bits

Site = tuple[int, int, int]  # a cell, and which of its vertices


def _faces(*faces: Iterable[tuple[int, int]]) -> list[list[Site]]:
    return [[(x, y, 0) for x, y in face] for face in faces]


# The six neighbours of a vertex of the triangular grid, in turn.
AROUND = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
# One set of each class under translation. A rhombus is the two triangles at an edge. On the
# hexagonal grid vertex 1 of a cell is next to vertex 0 of it, and of the cells right and above.
GRIDS = {
    "triangle": _faces(*([(0, 0), *AROUND[i : i + 2]] for i in range(2))),
    "square": _faces([(0, 0), (1, 0), (1, 1), (0, 1)]),
    "rhombus": _faces(*([(0, 0), *AROUND[i : i + 3]] for i in range(3))),
    "hexagon": [[(0, 0, 1), (1, 0, 0), (1, 0, 1), (1, 1, 0), (0, 1, 1), (0, 1, 0)]],
}


@dataclass(frozen=True)
class Period:
    """The lattice that (width, 0) and (shift, height) span."""

    width: int
    shift: int
    height: int

    def reduced(self, site: Site) -> Site:
        rows, y = divmod(site[1], self.height)
        return (site[0] - rows * self.shift) % self.width, y, site[2]

    def anchored(self, sites: Sequence[Site]) -> tuple[Site, ...]:
        """The translate that has the first of them in the rectangle."""
        (x, y, _), (home_x, home_y, _) = sites[0], self.reduced(sites[0])
        return tuple(_moved(site, home_x - x, home_y - y) for site in sites)

    def sets(self, grid: str) -> list[list[Site]]:
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        return [[_moved(site, *cell) for site in face] for cell in cells for face in GRIDS[grid]]


def _moved(site: Site, dx: int, dy: int) -> Site:
    return site[0] + dx, site[1] + dy, site[2]


def _wholes(value: Any, name: str, count: int) -> list[int]:
    if [type(x) is int and abs(x) < LARGEST for x in as_list(value, name)] != [True] * count:
        raise refusal(value, name, f"{count} whole numbers")
    return list(value)


def _sites(value: Any, name: str, grid: str) -> list[Site]:
    sites = []
    for i, item in enumerate(as_list(value, name)):
        x, y, vertex = _wholes(item, f"{name}[{i}]", 3)
        if vertex not in {site[2] for site in GRIDS[grid][0]}:
            raise refusal(item, f"{name}[{i}]", f"a vertex of the {grid} grid")
        sites.append((x, y, vertex))
    return sites


def _period(value: Any, name: str) -> Period:
    rows = [_wholes(row, name, 2) for row in as_list(value, name)]
    if len(rows) == 2:
        (width, zero), (shift, height) = rows
        if zero == 0 and width > 0 and 0 < width * height <= MOST_CELLS:
            return Period(width, shift, height)
    raise refusal(value, name, f"[[width, 0], [shift, height]], of 1 to {MOST_CELLS:,} cells")


def _fraction(value: Any, name: str) -> Fraction:
    if not re.fullmatch("[0-9]{1,30}(/[1-9][0-9]{0,30})?", as_text(value, name)):
        raise refusal(value, name, 'a fraction such as "3/8"')
    return Fraction(value)


class Periodic:
    def __init__(self, data: dict[str, Any]) -> None:
        self.grid = as_word(data.get("grid"), "grid", tuple(GRIDS))
        self.s = as_count(data.get("s"), "s", 1)
        self.period = _period(data.get("period"), "period")
        self.pairs = []
        for i, pair in enumerate(as_list(data.get("periodic_pairs"), "periodic_pairs")):
            self.pairs.append(_sites(pair, f"periodic_pairs[{i}]", self.grid))
            if len(pair) != 2:
                raise refusal(pair, f"periodic_pairs[{i}]", "two vertices")
        self.partners = {
            home: other
            for pair in self.pairs
            for home, other in map(self.period.anchored, (pair, pair[::-1]))
        }

    def partner(self, site: Site) -> Site | None:
        home = self.period.reduced(site)
        if home not in self.partners:
            return None
        return _moved(self.partners[home], site[0] - home[0], site[1] - home[1])

    def end_of(self, site: Site) -> End:
        other = self.partner(site)
        return None if other is None else (min(site, other), site < other)

    def check_lower(self, certificate: dict[str, Any], lower: Fraction, verdict: Verdict) -> None:
        unit = as_count(certificate.get("unit"), "certificate.unit", 1)
        sets = self.period.sets(self.grid)
        excess = Counter({(self.s, self.period.anchored(sorted(face))): -unit for face in sets})
        total = 0
        for i, window in enumerate(as_list(certificate.get("windows"), "certificate.windows")):
            name = f"certificate.windows[{i}]"
            terms = [self._term(t, f"{name}[{j}]") for j, t in enumerate(as_list(window, name))]
            for weight, need, sites in terms:
                excess[need, self.period.anchored(sorted(sites))] += weight
            try:
                total += least_total(terms, self.end_of)
            except TooWide as error:
                raise InputError(f"{name} is too wide to try all of Breaker's choices") from error
        faults = (
            f"{need} of {list(sites)} weighs {amount} too much"
            for (need, sites), amount in excess.items()
            if amount > 0
        )
        verdict.record("weights", next(faults, None), "no set counts more than once")
        proved = Fraction(total, unit * len(sets))
        fault = None if lower <= proved else f"recorded as {lower}, but the windows give {proved}"
        verdict.record("lower", fault, f"at least {lower} per set, against every reply")

    def _term(self, value: Any, name: str) -> tuple[int, int, list[Site]]:
        if len(as_list(value, name)) != 3 or not value[2]:
            raise refusal(value, name, "[weight, need, vertices]")
        weight, need = _wholes(value[:2], name, 2)
        return weight, need, _sites(value[2], f"{name}[2]", self.grid)

    def check_upper(self, reply: dict[str, Any], upper: Fraction, verdict: Verdict) -> None:
        torus = _period(reply.get("period"), "reply.period")
        left = set(map(torus.reduced, _sites(reply.get("maker"), "reply.maker", self.grid)))
        sets = [list(map(torus.reduced, face)) for face in torus.sets(self.grid)]
        scored = sum(sum(site in left for site in face) >= self.s for face in sets)
        actual = Fraction(scored, len(sets))
        fault = None if actual == upper else f"recorded as {upper}, but the reply leaves {actual}"
        for site in {site for face in sets for site in face} - left:
            if (other := self.partner(site)) and torus.reduced(other) not in left:
                fault = f"the reply takes both {site} and {other}"
        basis = [(torus.width, 0, 0), (torus.shift, torus.height, 0)]
        if any(self.period.reduced(step) != (0, 0, 0) for step in basis):
            fault = "the pairing does not repeat with the reply's period"
        verdict.record("upper", fault, f"at most {upper} per set, for this pairing")


def check_grid(data: dict[str, Any], verdict: Verdict) -> None:
    periodic = Periodic(data)
    lower, upper = (_fraction(data.get(name), name) for name in ("lower", "upper"))
    fault = overlap(periodic.period.reduced(site) for pair in periodic.pairs for site in pair)
    verdict.record("periodic_pairs", fault, f"{len(periodic.pairs)} disjoint pairs a period")
    if not fault:
        periodic.check_lower(as_object(data.get("certificate"), "certificate"), lower, verdict)
        periodic.check_upper(as_object(data.get("reply"), "reply"), upper, verdict)
