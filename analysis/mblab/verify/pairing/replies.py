"""Breaker's best reply to a pairing, in which she chooses an end of each pair."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

WIDEST = 24  # pairs in one table

Vertex = TypeVar("Vertex", bound=Hashable)
# A vertex's pair, and whether it is the end that Maker gets by choice 1. None if it is unpaired.
End = tuple[Hashable, bool] | None


class TooWide(Exception):
    pass


def least_total(
    terms: Iterable[tuple[int, int, Sequence[Vertex]]], end_of: Callable[[Vertex], End]
) -> int:
    """Over all of Breaker's choices. A term (weight, need, vertices) counts its weight if Maker
    has that many of its vertices. The pairs are minimised out one by one."""
    numbers: dict[Hashable, int] = {}
    tables: list[tuple[list[int], Any]] = []  # each with an axis for each of its pairs, in order
    for weight, need, vertices in terms:
        factors: Counter[int] = Counter()
        for pair, is_one in filter(None, map(end_of, vertices)):
            factors[numbers.setdefault(pair, len(numbers))] += 1 if is_one else -1
            need -= not is_one
        pairs = sorted(pair for pair in factors if factors[pair])
        if len(pairs) > WIDEST:
            raise TooWide
        count = np.zeros((), np.int64)
        for number in pairs:
            count = np.add.outer(count, [0, factors[number]])
        table = np.where(count >= need, np.int64(weight), 0)
        tables.append((pairs, table) if table.min() < table.max() else ([], table.min()))

    near: dict[int, set[int]] = {}
    for pairs, _ in tables:
        for number in pairs:
            near.setdefault(number, set()).update(pairs)
    front: set[int] = set()
    while near:
        gone = min(front or near, key=lambda pair: (len(near[pair] - front), pair))
        axes = sorted(near.pop(gone))
        if len(axes) > WIDEST:
            raise TooWide
        total = np.zeros([2] * len(axes), np.int64)
        for pairs, table in tables:
            if gone in pairs:
                total += table.reshape([2 if pair in pairs else 1 for pair in axes])
        rest = [pair for pair in axes if pair != gone]
        tables = [entry for entry in tables if gone not in entry[0]]
        tables.append((rest, total.min(axis=axes.index(gone))))
        front = (front | set(rest)) - {gone}
        for number in rest:
            near[number] = (near[number] | set(rest)) - {gone}
    return sum(int(table) for _, table in tables)


def overlap(ends: Iterable[Hashable]) -> str | None:
    twice = [end for end, count in Counter(ends).items() if count > 1]
    return f"{twice[0]} is in two pairs" if twice else None
