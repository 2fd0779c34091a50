"""What a report holds, and in which order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from . import failures, page, winners
from .captions import plural
from .cell import Cell, samples
from .cell_table import cell_table
from .curves import make_curves, worst_curves
from .distribution import plot_distribution
from .duels import Duel, duel_table
from .growth import growth_table, make_series, ratio_table
from .growth_plot import plot_growth
from .holes import plot_holes
from .latex import write_document, write_latex
from .layout import Page
from .leaves import histogram_table, leaves_table, plot_leaves
from .levels import plot_levels
from .matrix import matrix_tables
from .measure import Measure
from .one_round import one_round_table
from .pictures import Picture, save_all
from .rounds import Chart, plot_rounds
from .summary import Source
from .survival import plot_survival
from .table import write_csv
from .theorems import theorem_table
from .variables import K, Variable
from .winner_grids import grids_section, plot_grids


@dataclass(frozen=True)
class Choices:
    xs: list[Variable]  # none for the default
    y: Measure
    group: list[Variable]
    duels: list[Duel]
    where: list[str]
    command: str
    workers: int


def write_report(
    folder: Path, all_cells: Sequence[Cell], sources: Sequence[Source], choices: Choices
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    cells, searches = samples(all_cells), [cell for cell in all_cells if cell.tested]
    y, confidence = choices.y, choices.y.confidence
    partial = [f"{note}." for source in sources if (note := source.partial())]
    notices = partial + (
        [f"Only cells with {' and '.join(choices.where)}."] if choices.where else []
    )
    curves, grids = make_curves(cells), winners.make_grids(cells)
    failed = failures.in_sources(sources)
    series = [] if y.is_rate else make_series(cells, y)

    matrices, matrix = matrix_tables(cells, y)
    theorems, one_round = theorem_table(all_cells), one_round_table(cells)
    growth, ratios = growth_table(series, y), ratio_table(series, y)
    duels, listing = duel_table(choices.duels, confidence), cell_table(cells, confidence)
    leaves, leaf_counts = leaves_table(searches), histogram_table(searches)
    tables = [theorems, failures.table(failed), leaves, leaf_counts, matrix, growth, ratios, duels]
    tables = [t for t in (*tables, winners.table(grids), one_round, listing) if t.rows]
    for table in tables:
        write_csv(folder, table)
        write_latex(folder, table, matrices if table is matrix else ())
    write_document(folder, [table.name for table in tables], notices)

    figures = [
        plot_leaves(searches),
        plot_grids(grids),
        plot_holes(cells),
        plot_growth(series, y),
        plot_survival(curves, confidence),
        plot_distribution(curves),
        plot_levels(curves),
        *_charts(cells, choices),
    ]
    saved = _save(folder, figures, "Partial results" if partial else "", choices.workers)
    histograms, who_wins, holes, fits, survival, distribution, levels, *charts = saved
    sections = [
        failures.section(failed) if failed else "",
        page.table_section(theorems, "words"),
        page.table_section(leaves, "live"),
        page.figure_section(histograms),
        page.table_section(leaf_counts, "live"),
        page.matrix_section(matrix, matrices) if cells else "",
        *map(page.figure_section, [*charts, fits]),
        *(page.table_section(table, "live") for table in (growth, ratios, duels)),
        grids_section(grids, who_wins) if grids else "",
        *map(page.figure_section, (survival, distribution, holes, levels)),
        page.table_section(one_round),
        page.table_section(listing, "live"),
        page.provenance_section(sources, choices.command),
    ]
    games = sum(cell.games for cell in all_cells)
    summary = f"{plural(games, 'game')} in {plural(len(all_cells), 'cell')}."
    page.write_page(folder / "index.html", summary, notices, sections)


def _charts(cells: Sequence[Cell], choices: Choices) -> list[Iterable[Page]]:
    y = choices.y
    charts: list[Iterable[Page]] = []
    for x in choices.xs or [K, Variable("bias")]:
        # Unasked, bias gets one figure, of the curves along which it was swept.
        asked = x == K or bool(choices.xs)
        worst = [c for c in worst_curves(cells, x, y.is_rate) if asked or len(c.points) > 1]
        # Against one Breaker, the worst case would only repeat the other figure.
        if several := any(len({x.erase(c.settings).breaker for c in w.cells}) > 1 for w in worst):
            charts.append(plot_rounds(worst, Chart(x, y, choices.group, worst=True)))
        if asked or not several:
            each = make_curves(cells, x, y.is_rate) if asked else worst
            charts.append(plot_rounds(each, Chart(x, y, choices.group)))
    return charts


def _save(
    folder: Path, figures: Sequence[Iterable[Page]], notice: str, workers: int
) -> list[list[Picture]]:
    """The pictures of each figure. All pages are drawn together, to keep every worker busy."""
    pages = [list(figure) for figure in figures]
    pictures = iter(save_all(folder, [p for figure in pages for p in figure], notice, workers))
    return [list(islice(pictures, len(figure))) for figure in pages]
