"""The player's side of the line protocol."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from .board import Board
from .messages import Move, Plan, Strips, read_number, read_plan, read_values
from .points import Pair, Point


class Whole(NamedTuple):
    """A parameter that is a whole number."""

    default: int
    least: int
    most: int
    help: str = ""

    def words(self) -> str:
        return f"{self.default} {self.least}..{self.most} {self.help}"


class Choice(NamedTuple):
    """A parameter that is one of some words, by default the first."""

    choices: Sequence[str]
    help: str = ""

    def words(self) -> str:
        return f"{self.choices[0]} {'|'.join(self.choices)} {self.help}"


class Game:
    """All that a player knows. The protocol keeps it up to date."""

    def __init__(self, settings: Mapping[str, str], parameters: Mapping[str, Any]) -> None:
        self.side, self.game = settings["side"], settings["game"]
        self.bias, self.until = settings["bias"], settings["until"]
        self.k, self.t, self.n, self.seed = (int(settings[key]) for key in ("k", "t", "n", "seed"))
        self.parameters = parameters
        self.random = Random(self.seed)  # the only source of chance, so that games can be replayed
        self.board = Board(self.random, two_colours=self.game != "monochromatic")
        self.round = 0
        self.points_left = 0  # in this turn, counting the one that is asked for
        self.plan: Plan | None = None  # for Breaker: Maker's plan, and its tips so far
        self.tips: list[int] = []


class Player:
    """One object plays one game. The first line of a subclass's docstring is its summary."""

    sides: Sequence[str] = ("maker", "breaker")
    games: Sequence[str] = ("monochromatic", "bichromatic", "one-round")
    parameters: Mapping[str, Whole | Choice] = {}
    version = 1
    claims = False  # whether, as Maker, she shows strips or claims a hole
    repeatable = True  # whether the seed settles her moves
    files: Sequence[str | os.PathLike[str]] = ()  # data on which her moves depend

    def __init__(self, game: Game) -> None:
        self.game = game

    def move(self) -> Pair | Move | None:
        """None ends Breaker's turn in the one-round game."""
        raise NotImplementedError(f"{type(self).__name__} has no method `move`")

    def show(self) -> Strips | None:
        """If she `claims`, Maker is asked this after each round."""
        return None

    def end(self, outcome: str) -> None:
        """The game is over, and the board holds all of its points."""


def serve(kind: type[Player]) -> None:
    """Play games until mblab closes the input. From now on, `print` goes to standard error."""
    sys.set_int_max_str_digits(0)
    if sys.stdin.isatty():
        print("This is a player for mblab: see `mblab check-player --help`.", file=sys.stderr)
    with open(os.dup(1), "w", encoding="utf-8") as output:
        os.dup2(2, 1)
        for answer in _answers(kind, (line.split() for line in sys.stdin if line.strip())):
            sys.stdout.flush()
            output.write("".join(f"{line}\n" for line in answer))
            output.flush()


def _answers(kind: type[Player], lines: Iterator[list[str]]) -> Iterator[list[str]]:
    for keyword, *words in lines:
        if keyword == "mblab":
            yield _greeting(kind)
        elif keyword == "game":
            settings = read_values(words)
        elif keyword == "parameters":
            parameters = {
                name: int(text) if isinstance(kind.parameters[name], Whole) else text
                for name, text in read_values(words).items()
            }
        elif keyword == "begin":
            game = Game(settings, parameters)
            player = kind(game)
            yield ["ready"]
        elif keyword == "point":
            game.board.add(Point(read_number(words[0]), read_number(words[1])), words[2])
        elif keyword == "plan":
            game.plan, game.tips = read_plan(words) if words else None, []
        elif keyword == "tip":
            game.tips.append(int(words[0]))
        elif keyword == "move":
            game.round, game.points_left = int(words[0]), int(words[1])
            if (move := player.move()) is None:
                yield ["pass"]
            else:
                yield (move if isinstance(move, Move) else Move(move)).lines()
        elif keyword == "show":
            strips = player.show()
            yield [f"strips {strips.words()}" if strips else "pass"]
        elif keyword == "end":
            player.end(words[0])


def _greeting(kind: type[Player]) -> list[str]:
    return [
        *(f"summary {line}" for line in (kind.__doc__ or "").strip().splitlines()[:1]),
        f"version {kind.version}",
        f"sides {' '.join(kind.sides)}",
        f"games {' '.join(kind.games)}",
        *(f"parameter {name} {values.words()}" for name, values in kind.parameters.items()),
        *(["claims"] if kind.claims else []),
        *([] if kind.repeatable else ["unrepeatable"]),
        *(f"file {os.path.abspath(path)}" for path in [*_source_files(), *kind.files]),
        "ready",
    ]


def _source_files() -> Iterator[str]:
    """Of this package, and of every module imported so far that is not Python's or installed."""
    library = os.path.dirname(os.__file__) + os.sep
    for name, module in sorted(sys.modules.items()):
        path = vars(module).get("__file__") if hasattr(module, "__dict__") else None
        if not path or not os.path.isfile(path):
            continue
        if name.partition(".")[0] == "mblab":
            if name.startswith(__package__):
                yield path
        elif name == "__main__" or not (
            path.startswith(library) or "-packages" + os.sep in path or name == "sitecustomize"
        ):
            yield path
