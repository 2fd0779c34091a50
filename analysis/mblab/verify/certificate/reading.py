"""Reading a certificate. Only its form is judged here; whether it proves anything is not."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, comb
from typing import Any, NamedTuple

from ...errors import InputError
from ..bias import parse_bias
from ..fields import as_count, as_list, as_object, as_text, as_word, refusal
from .moves import Corner, Move, Near
from .position import MAX_POINTS, sign_digits

FORMAT = "mblab-certificate"
VERSION = 1
LETTERS = {"monochromatic": ".", "bichromatic": "MB"}
HEXADECIMAL = re.compile("[0-9a-fA-F]+")


class Entry(NamedTuple):
    name: str  # its place in the file, such as upper.moves[3]
    owners: str
    signs: str
    move: Move


@dataclass(frozen=True)
class Bound:
    side: str  # "lower" or "upper"
    rounds: int
    turn_starts: list[int]  # the points on the board at each turn of Maker's that matters
    entries: list[Entry]


@dataclass(frozen=True)
class Certificate:
    game: str
    k: int
    bias: str
    bounds: list[Bound]


def read_certificate(data: dict[str, Any]) -> Certificate:
    if (version := as_count(data.get("version"), "version", 1)) > VERSION:
        raise InputError(f"certificate version {version} is newer than {VERSION}; update mblab")
    game = as_word(data.get("game"), "game", tuple(LETTERS))
    k = as_count(data.get("k"), "k", 4)
    bias = parse_bias(as_text(data.get("bias"), "bias"))
    if bias.grows:
        raise refusal(bias.text, "bias", "constant in a certificate")
    sides = [side for side in ("lower", "upper") if side in data]
    if not sides:
        raise InputError('a certificate must have "lower", "upper" or both')
    bounds = [_bound(data[side], side, bias.speed(1), LETTERS[game]) for side in sides]
    return Certificate(game, k, bias.text, bounds)


def _bound(value: Any, side: str, speed: Fraction, letters: str) -> Bound:
    bound = as_object(value, side)
    rounds = as_count(bound.get("rounds"), f"{side}.rounds", 1)
    turn_starts = []
    for played in range(rounds if side == "upper" else rounds - 1):
        turn_starts.append(played + ceil(played * speed))
        if turn_starts[-1] > MAX_POINTS:
            raise InputError(f"{side}.rounds needs positions of more than {MAX_POINTS} points")
    rows = as_list(bound.get("moves"), f"{side}.moves")
    entries = [_entry(row, f"{side}.moves[{i}]", letters) for i, row in enumerate(rows)]
    return Bound(side, rounds, turn_starts, entries)


def _entry(value: Any, name: str, letters: str) -> Entry:
    if not isinstance(value, list) or len(value) < 3:
        raise refusal(value, name, "a list of owners, signs and a move")
    owners, signs, *move = value
    if not isinstance(owners, str) or not 3 <= len(owners) <= MAX_POINTS or owners.strip(letters):
        wanted = f"3 to {MAX_POINTS} letters, each " + " or ".join(f'"{x}"' for x in letters)
        raise refusal(owners, f"the owners of {name}", wanted)
    n = len(owners)
    digits = sign_digits(n)
    if not isinstance(signs, str) or len(signs) != digits or not HEXADECIMAL.fullmatch(signs):
        raise refusal(signs, f"the signs of {name}", f"{digits} hexadecimal digits")
    if int(signs, 16) % (1 << 4 * digits - comb(n, 3)):
        raise refusal(signs, f"the signs of {name}", "padded with zero bits")
    return Entry(name, owners, signs, _move(move, f"the move of {name}", n))


def _move(move: list[Any], name: str, n: int) -> Move:
    kind, *numbers = move
    if all(type(number) is int for number in numbers):
        if kind == "near" and len(numbers) == 3 and numbers[2] in (1, -1):
            if all(0 <= v < n for v in numbers[:2]):
                return Near(*numbers)
        elif kind == "corner" and len(numbers) == 4 and all(0 <= v < n for v in numbers):
            return Corner(*numbers)
    wanted = f'"near", a, b, 1 or -1, or "corner", a, b, c, d, with points from 0 to {n - 1}'
    raise refusal(move, name, wanted)
