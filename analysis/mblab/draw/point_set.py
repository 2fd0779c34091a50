"""A point file as a scene. The C++ program reads the file and finds the hole."""

import json
import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..partition import group_by
from ..program import NOT_FOUND, call, failure, find_program
from ..style import COLOURS
from ..verify.geometry import point
from ..words import plural
from .game import list_vertices
from .scene import Group, Scene, Witness

HOLE_LIMIT = 5000  # points, beyond which the search is not worth the wait unless asked for
MARKERS = "o^sDvP<X"  # Eight markers and seven inks pair up differently 56 times.
MOST_COLOURS = 21
REMARKS = ("warning:", "note:")  # Any other line from a failed command is part of its cause.
# A colour that the file calls red should not be drawn blue.
INKS = dict(zip(("blue", "red", "green", "orange", "purple", "cyan", "black"), COLOURS))


class Reader:
    """Runs the commands of the C++ program on one file, which messages call `name`."""

    def __init__(self, path: str, name: str, options: Sequence[str]) -> None:
        self.path, self.name, self.options = path, name, options
        self.said: set[str] = set()

    def ask(self, command: str, *options: str) -> Any:
        if not (program := find_program()):
            raise InputError(f"{self.name}: cannot run mblab, which reads point files: {NOT_FOUND}")
        done = call(program, command, self.path, "--json", *options, *self.options)
        messages = [
            line.removeprefix(f"mblab {command}: ").removeprefix("mblab: ")
            for line in done.stderr.replace(self.path, self.name).splitlines()
        ]
        remarks = [m for m in messages if not done.returncode or m.startswith(REMARKS)]
        cause = "; ".join(m for m in messages if m not in remarks)
        for message in remarks:
            if message not in self.said:  # Each command repeats the reader's warnings.
                print(f"mblab draw: {message}", file=sys.stderr)
        self.said.update(messages)
        if done.returncode:
            raise failure(done, cause)
        try:
            return json.loads(done.stdout)
        except ValueError as error:
            raise InputError(f"{program} {command} did not print JSON") from error


def point_set_scene(reader: Reader, shade: bool | None, colour: str | None) -> Scene:
    """With `shade` left at None, a hole is sought unless the set is large."""
    sys.set_int_max_str_digits(0)  # Coordinates may be longer than Python's default limit.
    answer = reader.ask("convert")
    rows = answer["points"]
    points = [point(Fraction(row["x"]), Fraction(row["y"])) for row in rows]
    numbers = [row["place"] for row in rows]

    caption, warnings, witness = [], [], None
    if answer["sets"] > 1:
        caption.append(f"One of the file's {answer['sets']:,} sets.")
    if shade is None and len(points) > HOLE_LIMIT:
        warnings.append(f"No hole was sought among over {HOLE_LIMIT:,} points; --witness does so.")
    elif shade is not False:
        only = () if colour is None else ("--colour", colour)
        kind = "" if colour is None else f" of colour {colour}"
        if largest := reader.ask("holes", "--largest", *only).get("largest"):
            index = {number: i for i, number in enumerate(numbers)}
            label = f"a largest hole{kind}: {len(largest)} vertices"
            witness = Witness(label, [[index[number] for number in largest]])
            caption.append(list_vertices(witness, "point", numbers))
        else:
            caption.append(f"The set has no hole{kind}.")

    title = f"{Path(reader.name).name}: {plural(len(points), 'point')}"
    groups = _colours([row.get("colour", "") for row in rows])
    return Scene(title, points, "point", numbers, groups, witness, caption, warnings)


def _colours(colours: Sequence[str]) -> list[Group]:
    members = group_by(range(len(colours)), colours.__getitem__)
    names = sorted(members, key=lambda name: (len(name), name))  # 9 before 10
    taken = {INKS.get(name.lower()) for name in names}
    free = cycle([ink for ink in COLOURS if ink not in taken] or COLOURS)

    groups = []
    for name, marker in zip(names[:MOST_COLOURS], cycle(MARKERS)):
        label = f"colour {name}" if name else "no colour" if len(names) > 1 else "points"
        ink = INKS.get(name.lower()) or next(free)
        groups.append(Group(f"{label} ({len(members[name]):,})", members[name], ink, marker))
    if rest := [i for name in names[MOST_COLOURS:] for i in members[name]]:
        label = f"other colours ({len(rest):,})"
        groups.append(Group(label, rest, "grey", "o", hollow=True))
    return groups
