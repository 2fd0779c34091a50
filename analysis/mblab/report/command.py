"""`mblab report OUT.h5... -o DIR`."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from ..errors import InputError, Parser
from . import failures, selection
from .cell import Cell, samples
from .contents import Choices, write_report
from .curves import make_curves
from .duels import Duel, all_duels, named_duels
from .measure import Measure, parse_measure
from .pictures import default_workers
from .theorems import theorem_lines
from .variables import SIDES, Variable, find_variable

MOST_DUELS = 5000  # unless they are asked for by name


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    y = parse_measure(options.y, options.confidence)
    cells, sources = selection.read_cells(options.files, options.where)
    choices = Choices(
        xs=_axes(options.x, samples(cells), y),
        y=y,
        group=[_variable("--group", name, cells, "game", *SIDES) for name in options.group],
        duels=_duels(options, samples(cells)),
        where=options.where,
        command=shlex.join(["mblab", "report", *arguments]),
        workers=options.threads,
    )
    try:
        write_report(options.output, cells, sources, choices)
    except OSError as error:
        raise InputError(f"{options.output}: cannot write the report: {error.strerror}") from error
    for line in theorem_lines(cells):
        print(line)
    for failure in failures.in_sources(sources):
        print(f"mblab report: {failures.describe(failure)}\n  {failure.replay}", file=sys.stderr)
    print(options.output / "index.html")
    return 0


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser(
        "report",
        "Turn result files into figures (PNG and PDF), tables (CSV and LaTeX) and index.html,\n"
        "and print a line on each theorem that the games test. A run may still be going.",
        "mblab report results/demo/demo.h5 -o plots --where 'k>=5' --y q90",
    )
    add = parser.add_argument
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="made if it does not exist")
    selection.add_options(parser)
    add(
        "--x",
        metavar="SETTING",
        action="append",
        default=[],
        help="plot against k, bias, t, n or a parameter such as breaker.bits; repeatable."
        " By default k, and bias if it is swept",
    )
    add("--y", default="median", help="median (the default), q1 to q99, mean, max or win_rate")
    add(
        "--group",
        metavar="SETTING",
        action="append",
        default=[],
        help="a panel's curves differ only in this: maker, breaker, game or any --x; repeatable",
    )
    for side in SIDES:
        add(
            f"--{side}s",
            nargs=2,
            metavar=("A", "B"),
            action="append",
            default=[],
            help="compare these head to head, instead of every two Makers; repeatable",
        )
    add("--threads", metavar="N", type=int, default=default_workers(), help="figures drawn at once")
    options = parser.parse_intermixed_args(arguments)
    selection.check_confidence(options.confidence)
    if options.threads < 1:
        parser.error("--threads must be at least 1")
    return options


def _variable(option: str, name: str, cells: Sequence[Cell], *others: str) -> Variable:
    if name not in (allowed := ["k", "bias", "t", "n", *others]) and "." not in name:
        words = ", ".join(allowed)
        raise InputError(f"{option} {name}: expected {words}, maker.PARAMETER or breaker.PARAMETER")
    return find_variable(name, cells)


def _axes(names: list[str], cells: Sequence[Cell], y: Measure) -> list[Variable]:
    xs = [_variable("--x", name, cells) for name in dict.fromkeys(names)]
    for x in xs:
        if not make_curves(cells, x, y.is_rate):
            hint = "" if y.is_rate else "; one-round games need --y win_rate"
            raise InputError(f"--x {x.name}: there are no games to plot against it{hint}")
    return xs


def _duels(options: Namespace, cells: Sequence[Cell]) -> list[Duel]:
    pairs = [(side, *pair) for side in SIDES for pair in getattr(options, f"{side}s")]
    if pairs:
        return [duel for pair in pairs for duel in named_duels(cells, *pair)]
    duels = list(islice(all_duels(cells, "maker"), MOST_DUELS + 1))
    if len(duels) > MOST_DUELS:
        print("mblab report: too many Makers to compare; name two with --makers", file=sys.stderr)
        return []
    return duels
