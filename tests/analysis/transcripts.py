"""Building made-up transcripts, and asking the verifier what is wrong with them."""

import json

from mblab.verify.checks import verify
from mblab.verify.fields import parse_json
from mblab.verify.transcript import read_transcript

PLAYER = {"M": "maker", "B": "breaker"}
SQUARE = [(0, 0), (8, 0), (8, 8), (0, 8)]


def move(letter, x, y):
    return {"player": PLAYER[letter], "x": str(x), "y": str(y)}


def moves(letters, points):
    return [move(letter, *p) for letter, p in zip(letters, points, strict=True)]


def edit(game, /, **fields):
    """A copy with these fields changed; None removes one."""
    return {name: value for name, value in {**game, **fields}.items() if value is not None}


def levels(*pairs):
    return [{"level": level, "round": round} for level, round in pairs]


def strips(*sets, direction=("0", "-1")):
    return {"direction": list(direction), "strips": list(sets)}


def apex_strips(apex, *lists):
    return {"apex": apex, "strips": list(lists)}


def failures(game):
    verdict = verify(read_transcript(parse_json(json.dumps(game).encode())))
    return {check.name for check in verdict.checks if not check.passed}


RULES = dict(format="mblab-transcript", version=1, game="monochromatic", t=1, bias="1:1")
