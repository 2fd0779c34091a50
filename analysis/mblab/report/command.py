"""`mblab report OUT.h5... -o DIR`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import matplotlib.style

from ..errors import InputError, Parser
from .captions import plural
from .curves import make_curves
from .distribution import plot_distribution
from .layout import STYLE
from .levels import plot_levels
from .page import figure_section, write_page
from .rounds import plot_rounds
from .summary import Cell, Source, summarise
from .table import write_table

PLOTS = (plot_rounds, plot_distribution, plot_levels)


def main(arguments: list[str]) -> int:
    parser = Parser(
        "report",
        "Turn result files into figures (PNG and PDF), a table (cells.csv) and index.html.",
        "mblab report results/demo/demo.h5 -o results/demo",
    )
    parser.add_argument("files", metavar="OUT.h5", nargs="+", help="result files of mblab run")
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=Path, required=True, help="made if it does not exist"
    )
    options = parser.parse_intermixed_args(arguments)

    cells, sources = summarise(options.files)
    if not any(source.games for source in sources):
        raise InputError(f"{', '.join(options.files)}: no games to report on")
    for source in sources:
        if source.repeats:
            note = f"{plural(source.repeats, 'game')} already seen in an earlier file, counted once"
            print(f"mblab report: {source.provenance.path}: {note}", file=sys.stderr)
    try:
        write_report(options.output, cells, sources)
    except OSError as error:
        raise InputError(f"{options.output}: cannot write the report: {error.strerror}") from error
    print(options.output / "index.html")
    return 0


def write_report(folder: Path, cells: Sequence[Cell], sources: Sequence[Source]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_table(folder / "cells.csv", cells)
    curves, sections = make_curves(cells), []
    with matplotlib.style.context(["default", STYLE]):
        for plot in PLOTS:
            for plate in plot(curves):
                plate.figure.savefig(folder / f"{plate.name}.png")
                # Without a date, the same results give the same bytes.
                plate.figure.savefig(folder / f"{plate.name}.pdf", metadata={"CreationDate": None})
                sections.append(figure_section(plate))
    write_page(folder / "index.html", sections, cells, sources)
