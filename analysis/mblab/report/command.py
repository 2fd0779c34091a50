"""`mblab report OUT.h5... -o DIR`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import matplotlib.style

from ..errors import InputError, Parser
from . import failures, winners
from .captions import plural
from .cell import Cell
from .curves import make_curves
from .distribution import plot_distribution
from .holes import plot_holes
from .layout import STYLE, Plate
from .levels import plot_levels
from .one_round import one_round_table
from .page import figure_section, partial, table_section, write_page
from .rounds import plot_rounds
from .summary import Source, summarise
from .table import cell_table, write_csv
from .theorems import theorem_lines, theorem_table
from .winner_grids import grids_section, plot_grids


def main(arguments: list[str]) -> int:
    parser = Parser(
        "report",
        "Turn result files into figures (PNG and PDF), tables (CSV) and index.html,\n"
        "and print a line on each theorem that the games test.",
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
        if note := partial(source):
            print(f"mblab report: {note}", file=sys.stderr)
    try:
        write_report(options.output, cells, sources)
    except OSError as error:
        raise InputError(f"{options.output}: cannot write the report: {error.strerror}") from error
    for line in theorem_lines(cells):
        print(line)
    for failure in failures.in_sources(sources):
        print(f"mblab report: {failures.describe(failure)}\n  {failure.replay}", file=sys.stderr)
    print(options.output / "index.html")
    return 0


def write_report(folder: Path, cells: Sequence[Cell], sources: Sequence[Source]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    curves, grids = make_curves(cells), winners.make_grids(cells)
    failed = failures.in_sources(sources)
    theorems, one_round, listing = theorem_table(cells), one_round_table(cells), cell_table(cells)
    for table in (theorems, failures.table(failed), winners.table(grids), one_round, listing):
        if table.rows:
            write_csv(folder, table)

    plots = (plot_rounds(curves), plot_distribution(curves), plot_levels(curves))
    with matplotlib.style.context(["default", STYLE]):
        sections = [
            table_section(theorems, "words") if theorems.rows else "",
            failures.section(failed) if failed else "",
            grids_section(grids, _save(folder, plot_grids(grids))) if grids else "",
            figure_section(_save(folder, plot_holes(cells))),
            table_section(one_round) if one_round.rows else "",
            *(figure_section(_save(folder, plates)) for plates in plots),
            table_section(listing),
        ]
    games = sum(cell.games for cell in cells)
    write_page(folder / "index.html", games, len(cells), list(filter(None, sections)), sources)


def _save(folder: Path, plates: Iterable[Plate]) -> Iterator[Plate]:
    for plate in plates:
        plate.figure.savefig(folder / f"{plate.name}.png")
        # Without a date, the same results give the same bytes.
        plate.figure.savefig(folder / f"{plate.name}.pdf", metadata={"CreationDate": None})
        yield plate
