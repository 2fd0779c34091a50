"""`mblab draw FILE -o PICTURE`."""

import sys
import tempfile
import warnings
from argparse import BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path

from ..errors import InputError, Parser
from .game import game_scene
from .page import METADATA, render
from .point_set import HOLE_LIMIT, Reader, point_set_scene
from .scene import Scene
from .straight import zoom_views
from .views import NAMES, default_views, named_views

MOST_ZOOMS = 24


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    output: Path = options.output
    kind = output.suffix[1:].lower()
    if kind not in METADATA:
        raise InputError(f"{output}: the picture's name must end in .svg, .png or .pdf")

    scene = _load(options)
    if options.title is not None:
        scene = replace(scene, title=options.title)
    centres = _find(scene, options.zoom)
    views = named_views(scene, options.view) if options.view else default_views(scene)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        picture = render(scene, views, zoom_views(scene, centres), kind)
    try:
        output.write_bytes(picture)
    except OSError as error:
        raise InputError(f"{output}: cannot write the picture: {error.strerror}") from error

    notes = list(scene.warnings)
    if kind != "svg" and any("Glyph" in str(warning.message) for warning in caught):
        notes.append("The font lacks some characters of the text; an SVG file keeps them.")
    for note in notes:
        print(f"mblab draw: {note}", file=sys.stderr)
    print(output)
    return 0


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser(
        "draw",
        "Draw a transcript or a point set, with its witness shaded: the game's hole or strips,\n"
        "or a largest hole of the set. FILE may be - for standard input. Options not listed\n"
        "here say how to read a point file: see mblab convert --help.",
        "mblab play -k 5 --until claim | mblab draw - -o strips.svg --zoom 0",
    )
    parser.usage = "%(prog)s FILE -o PICTURE [OPTIONS]"
    parser.allow_abbrev = False  # A reader's option must not be taken for one of these.
    add = parser.add_argument
    add("-o", "--output", metavar="PICTURE", type=Path, required=True, help=".svg, .png or .pdf")
    add(
        "--view",
        choices=NAMES,
        action="append",
        help="true: to scale; witness: cropped to it; ranked: only the order of the columns and"
        " depths is kept. Repeat it for several panels. By default, one that shows the witness",
    )
    add(
        "--zoom",
        metavar="MOVE",
        type=int,
        action="append",
        default=[],
        help="add a panel that magnifies this move or point, counted from 0; may be repeated",
    )
    add(
        "--witness",
        action=BooleanOptionalAction,
        help=f"shade the witness; by default yes, except in sets of over {HOLE_LIMIT:,} points",
    )
    add("--colour", "--color", metavar="C", help="in a point set, shade a hole of this colour")
    add("--title", metavar="TEXT", help="replace the title; '' leaves it out")
    options, rest = parser.parse_known_args(arguments)

    # The reader's options are unknown here, so FILE is the word that cannot be the value of one,
    # or else the last word that may be.
    words = [i for i, word in enumerate(rest) if word == "-" or not word.startswith("-")]
    if not words:
        parser.error("FILE is missing")
    free = (i for i in words if i == 0 or i - 1 in words or "=" in rest[i - 1])
    options.file = rest.pop(next(free, words[-1]))
    options.reader = rest
    return options


def _load(options: Namespace) -> Scene:
    piped = options.file == "-"
    name = "standard input" if piped else options.file
    try:
        with open(0 if piped else name, "rb", closefd=not piped) as file:
            once = piped or not file.seekable()
            document = file.read(4096)
            # The reader opens a point file itself, and it may be huge.
            if once or document.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
                document += file.read()
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from error

    if b'"mblab-transcript"' in document:
        if unknown := options.reader + ["--colour"] * (options.colour is not None):
            raise InputError(f"{name} is a transcript, to which {unknown[0]} does not apply")
        try:
            scene = game_scene(document, shade=options.witness is not False)
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
    else:
        with tempfile.NamedTemporaryFile() as copy:
            if once:  # A pipe can be read only once.
                copy.write(document)
                copy.flush()
            reader = Reader(copy.name if once else name, name, options.reader)
            scene = point_set_scene(reader, options.witness, options.colour)
    if not scene.points:
        raise InputError(f"{name}: there are no points to draw")
    return scene


def _find(scene: Scene, numbers: list[int]) -> list[int]:
    numbers = list(dict.fromkeys(numbers))
    if len(numbers) > MOST_ZOOMS:
        raise InputError(f"--zoom: a picture holds at most {MOST_ZOOMS} zooms")
    for number in numbers:
        if number not in scene.numbers:
            raise InputError(
                f"--zoom {number}: there is no such {scene.noun};"
                f" they run from {min(scene.numbers)} to {max(scene.numbers)}"
            )
    return [scene.numbers.index(number) for number in numbers]
