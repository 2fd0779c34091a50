"""The player's side of the line protocol."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .messages import read_values

_QUESTIONS = ("begin", "move", "show", "offer", "choose")
# These stand for this package in a player's fingerprint, so that an update of mblab leaves its
# stored games valid. They are the digests of the package's files in release 0.1. Change one only
# when an edit changes the games of players who use the package.
_OWN_DIGESTS = (
    "054edc334bf42f2d d1b523de1c036d98 bf9cb93adac81d79 33fa0ee3402a9ca7 530cea9caa45fa55 "
    "0ffa70a3daaf0779 a48deef026bf0c7b 31f5096c4a088cde c37e8241d1f5b7dd"
)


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


class Opening(NamedTuple):
    """What mblab says of a game before it begins."""

    settings: dict[str, str]
    parameters: dict[str, Any]
    lines: list[list[str]]  # the remaining lines, each split into words


class Speaker:
    """What the players of every family share. These attributes make the greeting."""

    sides: Sequence[str] = ("maker", "breaker")
    games: Sequence[str] = ()
    parameters: Mapping[str, Whole | Choice] = {}
    version = 1
    claims = False  # whether, as Maker in the plane, it shows strips or claims a hole
    repeatable = True  # whether the seed settles its moves
    files: Sequence[str | os.PathLike[str]] = ()  # data on which its moves depend

    def __init__(self, game: Any) -> None:
        self.game = game

    def end(self, outcome: str) -> None:
        """The game is over, and the player has heard all of its moves."""

    @staticmethod
    def _new_game(opening: Opening) -> Any:
        raise NotImplementedError

    def _answer(self, keyword: str, words: list[str]) -> list[str]:
        """Takes one line from mblab, and returns the lines of its answer if it is a question."""
        raise NotImplementedError


def serve(kind: type[Speaker]) -> None:
    """Play games until mblab closes the input. From now on, `print` goes to standard error."""
    sys.set_int_max_str_digits(0)
    if sys.stdin.isatty():
        print("This is a player for mblab: see `mblab check-player --help`.", file=sys.stderr)
    with open(os.dup(1), "w", encoding="utf-8", errors="surrogateescape", newline="\n") as output:
        os.dup2(2, 1)
        for answer in _answers(kind, (line.split() for line in sys.stdin if line.strip())):
            sys.stdout.flush()
            sys.stderr.flush()
            output.write("".join(f"{line}\n" for line in answer))
            output.flush()


def _answers(kind: type[Speaker], lines: Iterator[list[str]]) -> Iterator[list[str]]:
    opening, player = Opening({}, {}, []), None
    for keyword, *words in lines:
        if keyword == "mblab":
            yield _greeting(kind)
        elif keyword == "game":
            opening, player = Opening(read_values(words), {}, []), None
        elif keyword == "parameters":
            for name, text in read_values(words).items():
                is_whole = isinstance(kind.parameters[name], Whole)
                opening.parameters[name] = int(text) if is_whole else text
        elif player is None and keyword != "begin":
            opening.lines.append([keyword, *words])
        elif player is not None and keyword == "end":
            player.end(words[0])
        else:
            try:
                if player is None:
                    player, answer = kind(game := kind._new_game(opening)), ["ready"]
                    player.game = game  # A subclass's constructor need not keep it.
                else:
                    answer = player._answer(keyword, words)
            except Exception:
                if keyword not in _QUESTIONS:
                    raise
                # Give up only this game: starting a new process takes far longer than a game.
                sys.stdout.flush()
                sys.excepthook(*sys.exc_info())
                player, answer = None, ["crash"]
            if answer:
                yield answer


def _greeting(kind: type[Speaker]) -> list[str]:
    return [
        *(f"summary {line}" for line in (kind.__doc__ or "").strip().splitlines()[:1]),
        f"version {kind.version}",
        f"sides {' '.join(kind.sides)}",
        f"games {' '.join(kind.games)}",
        *(f"parameter {name} {values.words()}" for name, values in kind.parameters.items()),
        *(["claims"] if kind.claims else []),
        *([] if kind.repeatable else ["unrepeatable"]),
        *_source_lines(),
        *map(_file_line, kind.files),
        "ready",
    ]


def _file_line(path: str | os.PathLike[str]) -> str:
    """Keeps the exact bytes of the file's name, whatever the locale's encoding is."""
    return "file " + os.fsencode(os.path.abspath(path)).decode(errors="surrogateescape")


def _source_lines() -> Iterator[str]:
    """The lines of the fingerprint: this package, and the imported modules that are the user's."""
    library = os.path.dirname(os.__file__) + os.sep
    for name, module in sorted(sys.modules.items()):
        path = vars(module).get("__file__") if hasattr(module, "__dict__") else None
        if not path or not os.path.isfile(path):
            continue
        if name.partition(".")[0] == "mblab":
            if name == __package__:
                yield from (f"digest {digest}" for digest in _OWN_DIGESTS.split())
        elif name == "__main__" or not (
            path.startswith(library) or "-packages" + os.sep in path or name == "sitecustomize"
        ):
            yield _file_line(path)
